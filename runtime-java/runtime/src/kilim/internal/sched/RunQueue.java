package kilim.internal.sched;

import java.util.Arrays;

/**
 * Runnable jobs, first in and first out. Any thread may call any method, and none of them fails.
 *
 * <p>Usually it is one small ring, and allocates nothing. A burst adds more rings behind that, which go when they are
 * empty. One large array would be copied as it grew, and would cost the collector work for every job stored in it.
 * If there is no memory for a ring, jobs spill into a list that is linked through them, until that is empty again.
 */
class RunQueue extends SpinLock {
    private Ring head = new Ring();
    private Ring tail = head;
    private Job firstSpilled;
    private Job lastSpilled;
    private int size;

    /** Returns the new size. */
    final int push(Job job) {
        latch();
        if (makeRoom(1)) {
            tail.put(job);
        } else {
            spill(job);
        }
        int count = ++size;
        unlatch();
        return count;
    }

    /** Moves {@code batch[from..to)} to the end of this queue. */
    final void pushAll(Object[] batch, int from, int to) {
        latch();
        if (makeRoom(to - from)) {
            tail.putAll(batch, from, to - from);
        } else {
            for (int i = from; i < to; i++) {
                spill((Job) batch[i]);
                batch[i] = null;
            }
        }
        size += to - from;
        unlatch();
    }

    final Job poll() {
        if (!mayHaveJobs()) {
            return null;
        }
        Object job = null;
        latch();
        if (size > 0) {
            job = head.size > 0 ? head.get() : takeSpilled();
            taken(1);
        }
        unlatch();
        return (Job) job; // the cast reads the job, which may miss the cache, so it is outside the lock
    }

    /** Moves up to the older half into {@code batch}, and returns how many. */
    final int pollHalf(Object[] batch) {
        if (!mayHaveJobs()) {
            return 0;
        }
        latch();
        int count = Math.min(Math.min(batch.length, head.size), (size + 1) / 2);
        if (count > 0) {
            head.getAll(batch, count);
        } else if (size > 0) {
            batch[count++] = takeSpilled();
        }
        taken(count);
        unlatch();
        return count;
    }

    /**
     * Looks without the lock. A push under way counts. So if the pusher reads a volatile flag after its push, and the
     * caller wrote that flag before this call, at least one of them sees the other.
     */
    final boolean mayHaveJobs() {
        return isLatched() || size > 0;
    }

    /** Looks without the lock, so it is only a hint. */
    final int sizeHint() {
        return size;
    }

    private boolean makeRoom(int count) {
        return firstSpilled == null && (tail.size + count <= Ring.SIZE || addRing());
    }

    private boolean addRing() {
        try {
            tail.next = new Ring();
        } catch (OutOfMemoryError full) {
            return false;
        }
        tail = tail.next;
        return true;
    }

    private void spill(Job job) {
        if (firstSpilled == null) {
            firstSpilled = job;
        } else {
            lastSpilled.nextSpilled = job;
        }
        lastSpilled = job;
    }

    private Job takeSpilled() {
        Job job = firstSpilled;
        firstSpilled = job.nextSpilled;
        job.nextSpilled = null;
        if (firstSpilled == null) {
            lastSpilled = null;
        }
        return job;
    }

    private void taken(int count) {
        size -= count;
        if (head.size == 0 && head != tail) {
            Ring empty = head;
            head = empty.next;
            empty.next = null; // a dead ring in the old generation must not keep the young ones alive
        }
    }

    private static final class Ring {
        static final int SIZE = 512;

        final Object[] jobs = new Object[SIZE];
        int first;
        int size;
        Ring next;

        void put(Object job) {
            jobs[first + size++ & SIZE - 1] = job;
        }

        Object get() {
            Object job = jobs[first];
            jobs[first] = null;
            first = first + 1 & SIZE - 1;
            size--;
            return job;
        }

        void putAll(Object[] source, int from, int count) {
            int start = first + size & SIZE - 1;
            int beforeWrap = Math.min(count, SIZE - start);
            move(source, from, jobs, start, beforeWrap);
            move(source, from + beforeWrap, jobs, 0, count - beforeWrap);
            size += count;
        }

        void getAll(Object[] target, int count) {
            int beforeWrap = Math.min(count, SIZE - first);
            move(jobs, first, target, 0, beforeWrap);
            move(jobs, 0, target, beforeWrap, count - beforeWrap);
            first = first + count & SIZE - 1;
            size -= count;
        }

        private static void move(Object[] source, int from, Object[] target, int to, int count) {
            System.arraycopy(source, from, target, to, count);
            Arrays.fill(source, from, from + count, null);
        }
    }
}
