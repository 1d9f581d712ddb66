package kilim.internal.wait;

import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.locks.LockSupport;

/**
 * The state of a strand, and every change to it. Whoever moves it to QUEUED must pass it on, and whoever moves it to
 * RUNNING runs it. So it runs on one thread at a time, and each slice happens before the next.
 *
 * <pre>
 *           | claim()  | signal()  | cancel    | tryBeginSlice() | endSlice()
 *   --------+----------+-----------+-----------+-----------------+--------------------------
 *   NEW     | QUEUED   |           |           | RUNNING         |
 *   QUEUED  |          |           |           | RUNNING         |
 *   RUNNING |          | SIGNALLED | SIGNALLED |                 | WAITING, PAUSED or QUEUED
 *   WAITING | QUEUED   | QUEUED    | QUEUED    | RUNNING         |
 *   PAUSED  | QUEUED   |           | QUEUED    | RUNNING         |
 * </pre>
 *
 * <p>Any thread may claim, signal, cancel or inspect; the rest is for the thread that runs the strand. The library's
 * waits use WAITING. They look at their condition again after each wake-up, so a signal that comes early is remembered
 * in the flag SIGNALLED, and one that comes late is harmless. A user's pause uses PAUSED, which a late signal cannot
 * cut short. DONE is final.
 */
public final class Phases {
    // How a slice ends.
    /** Queue the strand again. {@code Fiber.yield()} sets no kind, so this is the default. */
    static final byte YIELD = 0;
    /** A wait of the library, which a signal ends. */
    static final byte WAIT = 1;
    /** A user's pause, which lasts while its reason is valid. */
    static final byte PAUSE = 2;
    /** A user's pause that a signal ends too, so that a timer can. */
    static final byte TIMED_PAUSE = 3;

    /** It has paused without leaving its thread, which alone may go on with it: see {@link HeldThread}. */
    static final int HOLDS_THREAD = 1 << 5;
    static final int CANCEL_REQUESTED = 1 << 6;
    /** A request has not been thrown yet. */
    static final int CANCEL_PENDING = 1 << 7;
    /** A {@link Deadline} has passed and has not been thrown yet. It changes under the monitor of the extras. */
    static final int DEADLINE_PENDING = 1 << 8;
    /** Its class overrides {@code onEvent} or {@code resume}, so those do what a signal would. */
    static final int HOOKED = 1 << 9;
    /** A child's failure is owed to it: see {@link Scope}. It changes under the monitor of the extras. */
    static final int FAILURE_PENDING = 1 << 10;
    /** It is within {@code Task.uncancellable}, where a request stays pending. */
    static final int SHIELDED = 1 << 11;

    private static final int NEW = 0;
    private static final int WAITING = 1;
    private static final int PAUSED = 2;
    private static final int QUEUED = 3;
    private static final int RUNNING = 4;
    private static final int DONE = 5;
    private static final int PHASE = 7;
    private static final int SIGNALLED = 1 << 3;
    /** Another thread reads the saved frames, so no slice may begin. */
    private static final int INSPECTED = 1 << 4;

    private static final long INSPECTION_POLL_NANOS = 20_000;
    private static final AtomicIntegerFieldUpdater<Strand> STATE =
            AtomicIntegerFieldUpdater.newUpdater(Strand.class, "state");

    private Phases() {}

    /** Wakes a strand that is new, waiting or paused. After true, the caller must queue it. */
    public static boolean claim(Strand strand) {
        for (int seen = strand.state; (seen & PHASE) < QUEUED; seen = strand.state) {
            if (STATE.compareAndSet(strand, seen, seen & ~PHASE | QUEUED)) {
                return true;
            }
        }
        return false;
    }

    /** Undoes a claim, for a strand that a scheduler refused. */
    public static void markRefused(Strand strand) {
        change(strand, PHASE, strand.started ? WAITING : NEW);
    }

    /** Returns false if the strand is running, holds a thread or is done. */
    public static boolean tryBeginSlice(Strand strand) {
        boolean begun = changeAtRest(strand, PHASE | SIGNALLED, RUNNING);
        if (begun) {
            strand.pauseKind = YIELD;
        }
        return begun;
    }

    /** Prepares for the first slice. A strand is hooked if its class overrides how it is woken. */
    public static void markStarted(Strand strand, boolean hooked) {
        strand.started = true;
        if (hooked) {
            change(strand, 0, HOOKED);
        }
    }

    /** Whether it has begun its first slice. */
    public static boolean hasStarted(Strand strand) {
        return strand.started;
    }

    /** Whether it is neither at rest nor done. */
    public static boolean isQueuedOrRunning(Strand strand) {
        int phase = strand.state & PHASE;
        return phase == QUEUED || phase == RUNNING;
    }

    /** Whether it is in a slice. */
    public static boolean isRunning(Strand strand) {
        return (strand.state & PHASE) == RUNNING;
    }

    /** Whether anyone has ever asked to cancel it. */
    public static boolean wasCancelRequested(Strand strand) {
        return has(strand, CANCEL_REQUESTED);
    }

    /** Publishes the end. */
    public static void markDone(Strand strand) {
        strand.pauseReason = null;
        STATE.lazySet(strand, strand.state & CANCEL_REQUESTED | DONE);
        strand.done = true;
    }

    static boolean has(Strand strand, int flags) {
        return (strand.state & flags) != 0;
    }

    /** Whether the next wait of a strand in this state throws. Once so, only the strand itself changes that. */
    static boolean isPending(int state) {
        return (state & (DEADLINE_PENDING | FAILURE_PENDING)) != 0
                || (state & (CANCEL_PENDING | SHIELDED)) == CANCEL_PENDING;
    }

    static boolean isInUsersPause(Strand strand) {
        return (strand.state & PHASE) == PAUSED;
    }

    /**
     * Wakes a waiting strand, or makes a running one's next wait look again. Either way it publishes earlier writes.
     * Flags, which only a cancellation has, wake a user's pause too. After true, the caller must queue it.
     */
    static boolean signal(Strand strand, int flags) {
        while (true) {
            int seen = strand.state;
            int phase = seen & PHASE;
            boolean wakes = flags != 0 ? (phase == WAITING || phase == PAUSED) && isPending(seen | flags)
                                       : phase == WAITING && (seen & HOOKED) == 0;
            int next = wakes ? seen & ~PHASE | QUEUED : phase == RUNNING ? seen | SIGNALLED : seen;
            if (STATE.compareAndSet(strand, seen, next | flags)) {
                return wakes;
            }
        }
    }

    /** Returns true if the strand is at rest, and false if the caller must queue it. */
    static boolean endSlice(Strand strand, byte kind) {
        while (true) {
            int seen = strand.state;
            int phase;
            if (kind == PAUSE) {
                phase = !isPending(seen) ? PAUSED : QUEUED;
            } else {
                phase = kind != YIELD && (seen & SIGNALLED) == 0 ? WAITING : QUEUED;
            }
            if (STATE.compareAndSet(strand, seen, seen & ~(PHASE | SIGNALLED) | phase)) {
                return phase != QUEUED;
            }
        }
    }

    /** Begins the next slice of a strand that kept its thread and has been woken. */
    static void continueOnHeldThread(Strand strand) {
        change(strand, PHASE | SIGNALLED | HOLDS_THREAD, RUNNING);
        strand.pauseKind = YIELD;
    }

    /** Keeps a strand that is at rest or queued from running. Returns false if it is on a thread, or is done. */
    static boolean tryBeginInspection(Strand strand) {
        return changeAtRest(strand, 0, INSPECTED);
    }

    static void endInspection(Strand strand) {
        change(strand, INSPECTED, 0);
    }

    /** Returns the state before. */
    static int change(Strand strand, int cleared, int set) {
        int seen = strand.state;
        while (!STATE.compareAndSet(strand, seen, seen & ~cleared | set)) {
            seen = strand.state;
        }
        return seen;
    }

    private static boolean changeAtRest(Strand strand, int cleared, int set) {
        for (int seen = strand.state; (seen & PHASE) < RUNNING && (seen & HOLDS_THREAD) == 0; seen = strand.state) {
            if ((seen & INSPECTED) != 0) {
                LockSupport.parkNanos(strand, INSPECTION_POLL_NANOS);
            } else if (STATE.compareAndSet(strand, seen, seen & ~cleared | set)) {
                return true;
            }
        }
        return false;
    }
}
