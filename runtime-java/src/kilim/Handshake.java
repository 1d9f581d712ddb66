package kilim;

import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

/**
 * The pause and wake handshake of a task. Whoever moves the state to ACTIVE has the duty to run the task or to queue
 * it, so it runs on one thread at a time, and each slice happens before the next.
 *
 * <pre>
 *            | claim()  | signal()  | tryWait()         | markPaused()
 *   ---------+----------+-----------+-------------------+-------------
 *   NEW      | ACTIVE * |           |                   |
 *   ACTIVE   |          | SIGNALLED | WAITING           | PAUSED
 *   SIGNALLED|          |           | ACTIVE, and fails | PAUSED
 *   WAITING  | ACTIVE * | ACTIVE *  |                   |
 *   PAUSED   | ACTIVE * |           |                   |                 * the caller takes the duty
 * </pre>
 *
 * <p>Any thread may claim or signal; the rest is for the thread that has the duty. The library's waits use WAITING.
 * They look at their condition again after each wake-up, so a signal that comes early is remembered and one that comes
 * late is harmless. A user's pause uses PAUSED, which a late signal cannot cut short. DONE is final.
 */
abstract class Handshake {
    private static final int NEW = 0;
    private static final int WAITING = 1;
    private static final int PAUSED = 2;
    private static final int ACTIVE = 3;
    private static final int SIGNALLED = 4;
    private static final int DONE = 5;
    private static final AtomicIntegerFieldUpdater<Handshake> PHASE =
            AtomicIntegerFieldUpdater.newUpdater(Handshake.class, "phase");

    private volatile int phase;

    /** Takes the duty for a task that is new, waiting or paused. */
    final boolean claim() {
        for (int seen = phase; seen < ACTIVE; seen = phase) {
            if (PHASE.compareAndSet(this, seen, ACTIVE)) {
                return true;
            }
        }
        return false;
    }

    /** Takes the duty for a task in a user's pause. */
    final boolean claimPaused() {
        return PHASE.compareAndSet(this, PAUSED, ACTIVE);
    }

    /** Takes the duty for a waiting task, or else makes its next wait fail. Either way it publishes earlier writes. */
    final boolean signal() {
        while (true) {
            int seen = phase;
            if (seen == WAITING) {
                if (PHASE.compareAndSet(this, WAITING, ACTIVE)) {
                    return true;
                }
            } else if (seen != ACTIVE && seen != SIGNALLED || PHASE.compareAndSet(this, seen, SIGNALLED)) {
                return false;
            }
        }
    }

    /** Gives up the duty, unless a signal has come. */
    final boolean tryWait() {
        if (PHASE.compareAndSet(this, ACTIVE, WAITING)) {
            return true;
        }
        PHASE.getAndSet(this, ACTIVE); // also a read, to see the writes of a signal that has only just come
        return false;
    }

    /** Gives up the duty. The caller must then look for a reason to take it back. */
    final void markPaused() {
        phase = PAUSED;
    }

    /** Gives up the duty for a task that a scheduler refused. */
    final void markRefused(boolean started) {
        phase = started ? WAITING : NEW;
    }

    final void markDone() {
        PHASE.lazySet(this, DONE);
    }

    final boolean isQueuedOrRunning() {
        int seen = phase;
        return seen == ACTIVE || seen == SIGNALLED;
    }
}
