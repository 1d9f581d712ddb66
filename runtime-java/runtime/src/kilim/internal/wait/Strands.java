package kilim.internal.wait;

import kilim.Continuation;
import kilim.Fiber;
import kilim.Generator;
import kilim.KilimException;
import kilim.Pausable;
import kilim.Task;
import kilim.internal.frames.Fibers;
import kilim.internal.reflect.Trace;
import kilim.internal.reflect.WeavingErrors;
import kilim.internal.sched.Seat;

/**
 * The one answer to "who is waiting, and how?" The fiber that a twin was given decides.
 *
 * <pre>
 *     fiber                        who                          how
 *     a task's                     that task                    it unwinds, unless it has a JDK lock
 *     a plain form's               the task of the thread,      it holds the thread
 *     a generator's                  or the thread's stand-in   it holds the thread
 *     a continuation's, by hand    no one                       it pauses for its driver and looks again, or is refused
 * </pre>
 */
public final class Strands {
    private Strands() {}

    /** The task whose code the calling thread is running, or null. A task's listeners are not its code. */
    public static Strand task() {
        Strand strand = (Strand) Seat.runningJob();
        return strand == null || strand.done ? null : strand;
    }

    /** That task, or else the thread's stand-in. */
    public static Strand current() {
        Strand task = task();
        return task != null ? task : standIn(false);
    }

    /** Who waits on a fiber, or null. */
    public static Strand of(Fiber fiber) {
        byte driver = Fibers.driverOf(fiber);
        return driver >= Fibers.TASK ? fiber.task : driver == Fibers.GENERATOR ? current() : null;
    }

    /** As {@link #of}, for a user's code. */
    public static Strand expose(Fiber fiber) {
        Strand strand = of(fiber);
        if (strand instanceof StandIn) {
            ((StandIn) strand).exposed = true;
        }
        return strand;
    }

    /** As {@link #of}, for an operation that cannot do without. */
    public static Strand require(Object operation, Fiber fiber) {
        Strand strand = of(fiber);
        if (strand == null) {
            throw needsTask(operation);
        }
        return strand;
    }

    /** Whether the caller's pause would free its thread. */
    public static boolean unwinds() throws Pausable {
        return false;
    }

    /** The woven form of {@link #unwinds()}. */
    public static boolean unwinds(Fiber fiber) {
        return Fibers.driverOf(fiber) == Fibers.TASK && !JdkLocks.holdsAny(fiber.task);
    }

    /** The fiber for a plain form, which calls this first. Each pause on it holds the thread. */
    public static Fiber plainFiber() {
        Strand task = task();
        Strand strand = task != null ? task : standIn(true);
        Extras extras = strand.ownExtras();
        if (extras.plainFiber == null) {
            extras.plainFiber = Fibers.drivenBy(Fibers.PLAIN, new Fiber((Task<?>) strand));
        }
        return extras.plainFiber;
    }

    /** The same for the runtime's own plain forms. A direct call from an unwoven class is a forgotten weaving step. */
    public static Fiber guardedFiber() {
        WeavingErrors.refuseUnwovenCaller(Strands.class);
        return plainFiber();
    }

    /** Who owns the locks that the caller takes. A thread's outlast its stand-in. */
    static Object lockOwner() {
        Strand task = task();
        return task != null ? task : Thread.currentThread();
    }

    /**
     * Whether a pause that names nothing to wait for is meant for the fiber's driver. It is in a continuation, which
     * it cannot reach from a plain form; and so is a generator's pause, if no one could resume its thread.
     */
    static boolean isForDriver(Fiber fiber, boolean yields) {
        if (Fibers.driverOf(fiber) == Fibers.GENERATOR) {
            return !yields && task() == null && !standIn(false).exposed;
        }
        Trace trace = new Trace();
        int driver = trace.indexOf(Continuation.class, 0);
        int outside = trace.indexOfRuntime(true, driver + 1);
        return driver < trace.indexOf(Strand.host.getClass(), 0) && !trace.isIn(outside, Generator.class);
    }

    static KilimException needsTask(Object operation) {
        return new KilimException(operation + " needs a task, and this code runs in a Continuation or on a "
                                  + "fiber that is driven by hand. Run it in a Task, or pause with Fiber.yield().");
    }

    /** A stand-in that users have seen serves only until the outermost plain call returns. */
    private static StandIn standIn(boolean beginsCall) {
        StandIn standIn = (StandIn) Seat.standIn();
        if (standIn == null
                || beginsCall && standIn.exposed && !standIn.servesBlockingCall
                           && !new Trace().isInOuterPlainCall(Strands.class)) {
            standIn = new StandIn(false);
            Seat.swapStandIn(standIn);
        }
        return standIn;
    }
}
