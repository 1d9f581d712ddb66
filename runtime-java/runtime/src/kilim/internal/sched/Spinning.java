package kilim.internal.sched;

/**
 * Decides how long to spin before sleeping. A spin that succeeds saves a sleep and a wake-up, which take microseconds.
 * When events are sparse or the processors are all busy it only fails, so a run of failures turns it down, and an
 * occasional full spin finds out whether that is still right. The caller keeps the count of failures.
 */
public final class Spinning {
    /** Spinning helps only if whoever we wait for can run meanwhile. */
    public static final boolean HELPS = Runtime.getRuntime().availableProcessors() > 1;

    private static final long FULL_NANOS = 50_000;
    private static final long BRIEF_NANOS = 200;
    private static final long YIELD_AFTER_NANOS = 2_000;
    private static final int PATIENCE = 3;
    private static final int PROBE_INTERVAL = 256;

    private Spinning() {}

    /** How long to spin after this many failures in a row. */
    public static long budget(int failures) {
        if (!HELPS) {
            return 0;
        }
        return failures < PATIENCE || failures == PROBE_INTERVAL ? FULL_NANOS : BRIEF_NANOS;
    }

    /** The count after one more spin. One that overran its budget was descheduled, and proves nothing. */
    public static int count(int failures, boolean succeeded, long spunNanos) {
        if (succeeded && spunNanos <= budget(failures)) {
            return 0;
        }
        return failures == PROBE_INTERVAL ? PATIENCE : failures + 1;
    }

    /**
     * One step of a spin for an answer. Returns the time since its start. Two threads that take turns to sleep can stay
     * on one core, where neither's spin ever succeeds. A yield lets the other run, and shows the system two runnable
     * threads, which it then moves apart.
     */
    public static long step(long start) {
        long spun = System.nanoTime() - start;
        if (spun > YIELD_AFTER_NANOS) {
            Thread.yield();
            return System.nanoTime() - start;
        }
        return spun;
    }

    /** Keeps the processor for a while without touching shared memory, and returns the time. */
    public static long pause(long nanos) {
        long start = System.nanoTime();
        long now = start;
        while (now - start < nanos) {
            now = System.nanoTime();
        }
        return now;
    }
}
