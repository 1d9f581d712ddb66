package kilim.internal.wait;

import kilim.Fiber;
import kilim.Pausable;
import kilim.PauseReason;
import kilim.YieldReason;
import kilim.internal.frames.Bodies;
import kilim.internal.frames.Fibers;
import kilim.internal.frames.StackRoom;
import kilim.internal.reflect.Failures;

/**
 * The one way to wait: register, wait and clean up, with the timeout, the deadline and the cancellation in it. Each way
 * in first makes sure of its {@link StackRoom}, so a {@link Wait} need not.
 *
 * <p>These twins save no frame, since what they need on resuming is in the strand. Each serves a strand that unwinds
 * and one that holds its thread alike: {@link #suspend} returns true for the first, which goes on when the twin is
 * called again, and false for the second once it has been woken. They run users' code only while the fiber is not in
 * transit.
 */
public final class Waits {
    /** The timeout of a wait that has none. */
    public static final long FOREVER = Long.MAX_VALUE;
    /** A timeout that never comes, but whose timer makes every scheduler's {@code idledown()} wait. */
    static final long ALMOST_FOREVER = FOREVER - 1;

    /** In place of a timeout: the wait goes on after a pause. */
    private static final long RESUMED = -1;
    private static final PauseReason YIELDING = new YieldReason();
    private static final Wait SLEEP = new Sleep();

    private Waits() {}

    /** Returns the result if there is no need to wait, or else null. */
    public static Object attempt(Wait wait, Object item) {
        StackRoom.require();
        return wait.enter(null, item);
    }

    /** Waits, and returns the result; or null if the time ran out. A timeout of 0 or less does not wait. */
    public static Object await(Wait wait, Object item, long nanos) throws Pausable {
        return await(wait, item, nanos, Strands.plainFiber());
    }

    /** The woven form of {@link #await(Wait, Object, long)}. */
    public static Object await(Wait wait, Object item, long nanos, Fiber fiber) {
        if (Fibers.inTransit(fiber)) {
            return resume(fiber);
        }
        Strand strand = Strands.of(fiber);
        if (strand == null) {
            return poll(wait, item, nanos, fiber);
        }
        begin(strand);
        Cancellation.throwIfPending(strand);
        Object result = wait.enter(nanos > 0 ? strand.ownWaiter() : null, item);
        return result != null || nanos <= 0 ? result : untilOver(strand, wait, true, nanos, fiber);
    }

    /** The same for a wait that nothing cuts short. A cancellation only makes it look again, and stays pending. */
    public static Object awaitQuietly(Wait wait, long nanos) throws Pausable {
        return awaitQuietly(wait, nanos, Strands.plainFiber());
    }

    /** The woven form of {@link #awaitQuietly(Wait, long)}. */
    public static Object awaitQuietly(Wait wait, long nanos, Fiber fiber) {
        if (Fibers.inTransit(fiber)) {
            return resume(fiber);
        }
        Strand strand = strandFor(wait, fiber);
        begin(strand);
        Object result = wait.enter(strand.ownWaiter(), null);
        return result != null ? result : untilOver(strand, wait, false, nanos, fiber);
    }

    /**
     * As {@link #await}, for a method that is not pausable. It blocks the thread, by the real clock. Neither a
     * cancellation nor an interrupt ends it, but for the one that stops a blocking call.
     */
    public static Object block(Wait wait, Object item, long nanos) {
        Object result = HeldThread.forWait(wait, false).await(wait, item, nanos, ThreadWaiter.STOP, false);
        if (result == null) {
            ThreadWaiter.throwIfStopped();
        }
        return result;
    }

    /** The twin of {@code Task.sleep}. */
    public static void sleep(long nanos, Fiber fiber) {
        Strand strand = Fibers.inTransit(fiber) ? fiber.task : Strands.require("Task.sleep", fiber);
        if (Fibers.inTransit(fiber) ? !strand.inWait : nanos <= 0) {
            Waits.yield(fiber);
        } else if (Fibers.inTransit(fiber)) {
            resume(fiber);
        } else {
            begin(strand);
            Cancellation.throwIfPending(strand);
            untilOver(strand, SLEEP, true, Math.min(nanos, ALMOST_FOREVER), fiber);
        }
    }

    /** The twin of {@code Task.yield()}. */
    public static void yield(Fiber fiber) {
        once(Phases.YIELD, YIELDING, FOREVER, fiber);
    }

    /** The twin of {@code Task.pause(PauseReason)}. */
    public static void pause(PauseReason reason, Fiber fiber) {
        once(Phases.PAUSE, reason, FOREVER, fiber);
    }

    /** The twin of {@code Task.pause(PauseReason, long)}. */
    public static boolean pause(PauseReason reason, long nanos, Fiber fiber) {
        if (!Fibers.inTransit(fiber)) {
            Strands.require("a pause with a timeout", fiber);
        }
        return once(Phases.TIMED_PAUSE, reason, nanos, fiber);
    }

    /** Yields without unwinding, if the thread is running a task. */
    public static void letOthersRun() {
        Strand task = Strands.task();
        if (task != null) {
            enterPause(task);
            hold(task, Phases.YIELD, YIELDING, null);
        }
    }

    /**
     * An error while frames are saved or rewound skips the twin that would end a wait. This ends it at the strand's
     * next wait or its end, and passes on what the strand was given meanwhile. It does the same for a deadline.
     */
    static void dropBroken(Strand strand) {
        if (strand.inWait) {
            abandon(strand, strand.wait);
        }
        if (strand.extras != null) {
            Deadline.closeAbandoned(strand.extras);
        }
    }

    /**
     * The first half of {@link #await}, for a task and a wait with no timeout that it calls directly, which the JIT
     * then inlines. Returns the waiter to enter, or null if the caller must use {@code await} after all.
     */
    static Waiter beginInTask(Fiber fiber) {
        if (Fibers.driverOf(fiber) != Fibers.TASK || Fibers.inTransit(fiber)) {
            return null;
        }
        Strand strand = fiber.task;
        begin(strand);
        Cancellation.throwIfPending(strand);
        return strand.ownWaiter();
    }

    /** The second half, once that waiter has been entered. */
    static Object finishInTask(Wait wait, Fiber fiber) {
        return untilOver(fiber.task, wait, true, FOREVER, fiber);
    }

    static void begin(Strand strand) {
        StackRoom.require();
        dropBroken(strand);
    }

    static Strand strandFor(Wait wait, Fiber fiber) {
        Strand strand = Strands.of(fiber);
        if (strand == null) {
            throw Strands.needsTask("a wait for " + wait);
        }
        return strand;
    }

    static Object resume(Fiber fiber) {
        if (Fibers.driverOf(fiber) != Fibers.TASK) {
            return Polling.run(null, fiber);
        }
        Fibers.togglePause(fiber);
        StackRoom.requireToRelease();
        Strand strand = fiber.task;
        strand.inWait = false;
        return untilOver(strand, strand.wait, strand.cancellable, RESUMED, fiber);
    }

    private static Object untilOver(Strand strand, Wait wait, boolean cancellable, long nanos, Fiber fiber) {
        Waiter waiter = strand.waiter;
        boolean woken = nanos == RESUMED;
        try {
            if (cancellable) {
                strand.checkKill();
            }
            if (!woken) {
                strand.startTimeout(wait.linger(strand, waiter) ? FOREVER : nanos);
            }
            while (!wait.isOver(waiter) && !(cancellable && Cancellation.isPending(strand))
                    && !(woken && strand.hasTimedOut())) {
                if (suspend(strand, Phases.WAIT, wait.reason(), wait, fiber)) {
                    if (strand.wait != wait) { // the same one is not stored again, which would cost a GC barrier
                        strand.wait = wait;
                    }
                    strand.cancellable = cancellable;
                    strand.inWait = true;
                    return null;
                }
                woken = true;
                if (cancellable) {
                    strand.checkKill();
                }
            }
        } catch (Throwable failure) {
            abandon(strand, wait);
            throw failure;
        }
        strand.stopTimeout();
        Object result = wait.leave(waiter);
        if (result == null) {
            Cancellation.throwIfPending(strand); // had it been served, the cancellation would be for the next wait
        }
        return result;
    }

    private static void abandon(Strand strand, Wait wait) {
        strand.wait = wait;
        strand.inWait = true;
        strand.stopTimeout();
        wait.abandon(strand.waiter);
        strand.inWait = false;
    }

    /** One pause, with nothing to register. Returns false if the time ran out. */
    private static boolean once(byte kind, PauseReason reason, long nanos, Fiber fiber) {
        if (Fibers.driverOf(fiber) != Fibers.TASK && isForDriver(kind, reason, fiber)) {
            Fibers.togglePause(fiber);
            return true;
        }
        Strand strand = Strands.of(fiber);
        boolean unwinding = false;
        boolean expired;
        try {
            if (Fibers.inTransit(fiber)) {
                Fibers.togglePause(fiber);
            } else {
                enterPause(strand);
                if (nanos <= 0) {
                    return false;
                }
                strand.startTimeout(nanos);
                unwinding = suspend(strand, kind, reason, null, fiber);
                if (unwinding) {
                    return false;
                }
            }
            expired = strand.armedTimeout() != null && strand.armedTimeout().hasExpired();
        } finally {
            if (!unwinding && kind == Phases.TIMED_PAUSE) {
                StackRoom.requireToRelease();
                strand.stopTimeout();
            }
        }
        strand.checkKill();
        Cancellation.throwIfPending(strand);
        return !expired;
    }

    private static void enterPause(Strand strand) {
        begin(strand);
        strand.checkKill();
        Cancellation.throwIfPending(strand);
    }

    private static boolean isForDriver(byte kind, PauseReason reason, Fiber fiber) {
        return Fibers.driverOf(fiber) < Fibers.GENERATOR || Fibers.inTransit(fiber)
                || (kind == Phases.YIELD || kind == Phases.PAUSE && reason == null)
                           && Strands.isForDriver(fiber, kind == Phases.YIELD);
    }

    /** Starts to unwind the stack and returns true, or blocks the thread until the strand is woken. */
    private static boolean suspend(Strand strand, byte kind, PauseReason reason, Wait wait, Fiber fiber) {
        if (!Strands.unwinds(fiber)) {
            hold(strand, kind, reason, wait);
            return false;
        }
        setPause(strand, kind, reason);
        return Fibers.togglePause(fiber);
    }

    private static void hold(Strand strand, byte kind, PauseReason reason, Wait wait) {
        setPause(strand, kind, reason);
        HeldThread.pause(strand, wait);
    }

    private static void setPause(Strand strand, byte kind, PauseReason reason) {
        strand.pauseKind = kind;
        if (strand.pauseReason != reason) {
            strand.pauseReason = reason;
            strand.wait = null;
        }
    }

    private static Object poll(Wait wait, Object item, long nanos, Fiber fiber) {
        if (!wait.canBePolled()) {
            throw Strands.needsTask("a wait for " + wait);
        }
        Object result = attempt(wait, item);
        if (result != null || nanos <= 0) {
            return result;
        }
        if (nanos != FOREVER) {
            throw Strands.needsTask("a wait with a timeout");
        }
        return Polling.run(new Polling(wait, item), fiber);
    }

    /** The wait of a continuation, which tries again each time that its driver runs it. */
    private static final class Polling implements Pausable.Spawn<Object> {
        private final Wait wait;
        private final Object item;

        Polling(Wait wait, Object item) {
            this.wait = wait;
            this.item = item;
        }

        static Object run(Polling polling, Fiber fiber) {
            try {
                return Bodies.executeInFrame(polling, fiber);
            } catch (Exception failure) {
                throw Failures.rethrow(failure);
            }
        }

        @Override
        public Object execute() throws Pausable {
            Object result;
            do {
                Fiber.yield();
                result = attempt(wait, item);
            } while (result == null);
            return result;
        }
    }

    /** Only the timeout ends it, so it has no use for a waiter. */
    private static final class Sleep extends Wait {
        @Override
        protected Object enter(Waiter waiter, Object item) {
            return null;
        }

        @Override
        protected boolean isOver(Waiter waiter) {
            return false;
        }

        @Override
        protected Object leave(Waiter waiter) {
            return null;
        }

        @Override
        protected boolean needsTasks(int depth) {
            return false;
        }

        @Override
        public String toString() {
            return "the end of a sleep";
        }
    }
}
