package kilim.nio;

/**
 * Decides how many ready channels a polling worker takes at once. Only the polling thread uses it.
 *
 * <p>A worker that is given several tasks wakes another worker to help, and that costs more than a few small requests
 * do. So a worker takes one event at a time, unless all of them together promise enough work to be worth sharing.
 */
final class Pacer {
    private static final long WORTH_SHARING_NANOS = 200_000;

    /** How many samples the average follows. */
    private static final int SMOOTHING = 8;

    private long nanosPerEvent;
    private long takenAt;
    private int taken;

    /** A worker has come back for more, so the time since the last portion tells what its events cost. */
    void workerReturned(long now) {
        if (taken > 0) {
            long sample = Math.min((now - takenAt) / taken, WORTH_SHARING_NANOS);
            nanosPerEvent += (sample - nanosPerEvent) / SMOOTHING;
        }
    }

    /** How many of the ready events to take now. */
    int portion(int ready, long now) {
        taken = ready * nanosPerEvent >= WORTH_SHARING_NANOS ? ready : Math.min(ready, 1);
        takenAt = now;
        return taken;
    }
}
