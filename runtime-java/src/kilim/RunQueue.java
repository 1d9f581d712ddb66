package kilim;

/** Runnable tasks, first in and first out. Any thread may call any method. */
class RunQueue extends SpinLock {
    private static final int INITIAL_SIZE = 64;
    private static final int KEPT_SIZE = 4096;

    private final RingQueue<Task<?>> tasks = new RingQueue<>(INITIAL_SIZE);

    /** Returns the new size. */
    final int push(Task<?> task) {
        latch();
        try {
            tasks.put(task);
            return tasks.size();
        } finally {
            unlatch();
        }
    }

    /** Moves {@code batch[from..to)} to the end of this queue. */
    final void pushAll(Task<?>[] batch, int from, int to) {
        latch();
        try {
            for (int i = from; i < to; i++) {
                tasks.put(batch[i]);
                batch[i] = null;
            }
        } finally {
            unlatch();
        }
    }

    final Task<?> poll() {
        if (!mayHaveTasks()) {
            return null;
        }
        latch();
        try {
            return tasks.get();
        } finally {
            unlatch();
        }
    }

    /** Moves the older half into {@code batch}, as far as it fits, and returns how many. */
    final int pollHalf(Task<?>[] batch) {
        if (!mayHaveTasks()) {
            return 0;
        }
        latch();
        try {
            int count = Math.min(batch.length, (tasks.size() + 1) / 2);
            for (int i = 0; i < count; i++) {
                batch[i] = tasks.get();
            }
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
        return isLatched() || tasks.size() > 0;
    }

    /** Lets go of the array that a burst has left behind. */
    final void trim() {
        if (tasks.capacity() > KEPT_SIZE) {
            latch();
            if (tasks.size() == 0) {
                tasks.reset();
            }
            unlatch();
        }
    }
}
