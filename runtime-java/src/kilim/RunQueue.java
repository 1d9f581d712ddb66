package kilim;

/**
 * Runnable tasks, first in and first out. Any thread may call any method.
 *
 * <p>Usually it is one small ring, and allocates nothing. A burst adds more rings behind that, which go when they are
 * empty. One large array would be copied as it grew, and would cost the collector work for every task stored in it.
 */
class RunQueue extends SpinLock {
    private Ring head = new Ring();
    private Ring tail = head;
    private int size;

    /** Returns the new size. */
    final int push(Task<?> task) {
        latch();
        try {
            tailWithRoom(1).put(task);
            return ++size;
        } finally {
            unlatch();
        }
    }

    /** Moves {@code batch[from..to)} to the end of this queue. */
    final void pushAll(Object[] batch, int from, int to) {
        latch();
        try {
            tailWithRoom(to - from).putAll(batch, from, to - from);
            size += to - from;
        } finally {
            unlatch();
        }
    }

    final Task<?> poll() {
        if (!mayHaveTasks()) {
            return null;
        }
        Object task = null;
        latch();
        try {
            if (size > 0) {
                task = head.get();
                taken(1);
            }
        } finally {
            unlatch();
        }
        return (Task<?>) task; // the cast reads the task, which may miss the cache, so it is outside the lock
    }

    /** Moves up to the older half into {@code batch}, and returns how many. */
    final int pollHalf(Object[] batch) {
        if (!mayHaveTasks()) {
            return 0;
        }
        latch();
        try {
            int count = Math.min(Math.min(batch.length, head.size()), (size + 1) / 2);
            head.getAll(batch, count);
            taken(count);
            return count;
        } finally {
            unlatch();
        }
    }

    /**
     * Looks without the lock. A push under way counts. So if the pusher reads a volatile flag after its push, and the
     * caller wrote that flag before this call, at least one of them sees the other.
     */
    final boolean mayHaveTasks() {
        return isLatched() || size > 0;
    }

    private Ring tailWithRoom(int count) {
        if (tail.size() + count > Ring.SIZE) {
            tail.next = new Ring();
            tail = tail.next;
        }
        return tail;
    }

    private void taken(int count) {
        size -= count;
        if (head.size() == 0 && head != tail) {
            Ring empty = head;
            head = empty.next;
            empty.next = null; // a dead ring in the old generation must not keep the young ones alive
        }
    }

    private static final class Ring extends RingQueue<Object> {
        static final int SIZE = 512;

        Ring next;

        Ring() {
            super(SIZE, SIZE);
        }
    }
}
