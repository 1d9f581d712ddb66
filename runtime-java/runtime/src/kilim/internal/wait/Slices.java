package kilim.internal.wait;

import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import kilim.Event;
import kilim.EventPublisher;
import kilim.Fiber;
import kilim.PauseReason;
import kilim.internal.frames.Bodies;
import kilim.internal.frames.Fibers;
import kilim.internal.frames.Segments;
import kilim.internal.frames.StackRoom;
import kilim.internal.reflect.Failures;
import kilim.internal.reflect.Trace;
import kilim.internal.reflect.WeavingErrors;
import kilim.internal.sched.Backlog;
import kilim.internal.sched.BlockingPool;
import kilim.internal.sched.Locals;
import kilim.internal.sched.Recovery;
import kilim.internal.sched.Seat;
import kilim.internal.sched.Spinning;
import kilim.internal.sched.Threads;
import kilim.internal.sched.Worker;
import kilim.timerservice.Timer;

/** Takes a strand from the end of one slice to the start of its next, or to its end. A waker sees no failure. */
public final class Slices {
    private Slices() {}

    /** Connects this layer to the one above, and initialises what must not be left to a shortage. */
    public static void prepare(Host host) {
        Strand.host = host;
        Recovery.loadClasses(Arrays.class, CancellationException.class, Error.class, ForkJoinTask.class,
                LockSupport.class, Math.class, NoSuchFieldError.class, OutOfMemoryError.class,
                RejectedExecutionException.class, System.class, Thread.class, Thread.State.class, Throwable.class,
                TimeUnit.class, Backlog.class, BlockingPool.class, Bodies.class, Cancellation.class, Carried.class,
                Channel.class, Context.class, Deadline.class, Ending.class, Extras.class, Failures.class, Fiber.class,
                Fibers.class, Futures.class, HeldThread.class, Hold.class, Inspection.class, JdkLocks.class,
                Listeners.class, Mutex.class, Phases.class, Pins.class, Locals.class, Scope.class, Seat.class,
                Segments.class, Selection.class, Spinning.class, StackRoom.class, Strands.class, TaskExit.class,
                Threads.class, Timeout.class, Trace.class, Waits.class, WeavingErrors.class, Worker.class);
        Recovery.loadHiddenClasses();
    }

    /** Ends a slice of a strand that has paused. */
    public static void settle(Strand strand) {
        byte kind = strand.pauseKind;
        PauseReason reason = strand.pauseReason;
        boolean hookedYield = kind == Phases.YIELD && Phases.has(strand, Phases.HOOKED);
        if (!Phases.endSlice(strand, hookedYield ? Phases.PAUSE : kind)) {
            requeue(strand);
        } else if (hookedYield || kind != Phases.WAIT && !staysPaused(strand, reason)) {
            resumeByHook(strand, null, null);
        }
    }

    /**
     * {@link Fiber#yield()} unwinds without asking. If the strand may not leave its thread, this yields on that thread
     * and returns true.
     */
    public static boolean yieldsInPlace(Strand strand) {
        boolean mustStay = strand.pauseKind == Phases.YIELD && JdkLocks.holdsAny(strand);
        if (mustStay) {
            HeldThread.pause(strand, null);
        }
        return mustStay;
    }

    /** An event has come to the strand itself, which makes one of the library's waits look again. */
    public static void onEvent(Strand strand, Event event) {
        StackRoom.requireToRelease();
        if (event == Timer.timedOut) { // it may be late, so it spares a user's pause
            wake(strand, null, null);
        } else if (Phases.signal(strand, 0)) {
            requeue(strand);
        } else {
            strand.resume();
        }
    }

    /** Passes a started strand that has become runnable to its scheduler, or to the thread that it holds. */
    public static void requeue(Strand strand) {
        if (Phases.has(strand, Phases.HOLDS_THREAD)) {
            strand.extras.heldThread.release();
        } else {
            Strand.host.queue(strand);
        }
    }

    /** Gives up all that a strand which is ending still has. If that fails, it can be tried again. */
    public static void giveUpAll(Strand strand) {
        Waits.dropBroken(strand);
        strand.stopTimeout();
        strand.wait = null;
        if (strand.extras != null) {
            strand.extras.release(strand);
        }
    }

    /** Makes a strand that is in one of the library's waits look at its condition again. */
    static void wake(Strand strand, EventPublisher publisher, Event event) {
        if (Phases.signal(strand, 0)) {
            requeue(strand);
        } else if (Phases.has(strand, Phases.HOOKED) && !Phases.isInUsersPause(strand) && !strand.done) {
            resumeByHook(strand, publisher, event);
        }
    }

    /** Calls {@code onEvent} if there is an event, or else {@code resume}. */
    private static void resumeByHook(Strand strand, EventPublisher publisher, Event event) {
        try {
            if (event != null) {
                strand.onEvent(publisher, event);
                return;
            }
            if (Phases.has(strand, Phases.HOOKED)) {
                strand.resume();
                return;
            }
        } catch (Throwable failure) {
            Strand.host.report(strand, failure);
        }
        if (Phases.claim(strand)) {
            requeue(strand);
        }
    }

    private static boolean staysPaused(Strand strand, PauseReason reason) {
        try {
            return reason == null || Strand.host.staysPaused(strand, reason);
        } catch (Throwable failure) {
            Strand.host.report(strand, failure);
            return false;
        }
    }
}
