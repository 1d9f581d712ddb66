package kilim;

import java.lang.ref.WeakReference;

/**
 * Gives the plain form of a pausable method its <em>blocking fiber</em>, on which each pause blocks the thread. The
 * fiber's task is the one that the thread is running, or else a stand-in for the thread.
 */
final class PlainCalls {
    /** Weak, and of a JDK class, so that a thread keeps neither the stand-in nor this class's loader alive. */
    private static final ThreadLocal<WeakReference<StandIn>> STAND_INS = new ThreadLocal<>();

    /** The task of plain calls on a thread that runs none. It is always in a slice, or holds that thread. */
    static final class StandIn extends Task<Object> {
        /** Whether users' code has seen it, and so might cancel it after the call has returned. */
        boolean exposed;

        StandIn() {
            tryBeginSlice();
            markStarted();
        }

        @Override
        public String toString() {
            return "the stand-in for a thread, task " + id;
        }
    }

    private PlainCalls() {}

    /** The fiber for a plain form, which calls this first. */
    static Fiber fiber() {
        Task<?> task = TaskRunner.currentTask();
        if (task == null) {
            StandIn known = standIn();
            task = known == null || known.exposed && !Callers.isInOuterPlainCall() ? newStandIn() : known;
        }
        return blockingFiber(task);
    }

    /** The same for the runtime's own plain forms. A direct call from an unwoven class is a forgotten weaving step. */
    static Fiber fiberForRuntime() {
        Callers.refuseUnwoven();
        return fiber();
    }

    /** Runs a body as its plain form would, but from any caller. */
    @SuppressWarnings("unchecked")
    static <T> T run(Pausable.Spawn<T> body) {
        try {
            return (T) Segments.IN_PLACE.apply(body, fiber());
        } catch (Exception failure) {
            throw Futures.unchecked(failure);
        }
    }

    /** The blocking fiber for code that is woven but must not unwind, as in a generator. */
    static Fiber currentFiber() {
        Task<?> task = currentTask();
        return blockingFiber(task != null ? task : newStandIn());
    }

    /** The calling task or stand-in, or null. */
    static Task<?> currentTask() {
        Task<?> task = TaskRunner.currentTask();
        return task != null ? task : standIn();
    }

    private static StandIn standIn() {
        WeakReference<StandIn> reference = STAND_INS.get();
        return reference == null ? null : reference.get();
    }

    private static StandIn newStandIn() {
        StandIn made = new StandIn();
        STAND_INS.set(new WeakReference<>(made));
        return made;
    }

    private static Fiber blockingFiber(Task<?> task) {
        TaskExtras extras = task.ownExtras();
        if (extras.blockingFiber == null) {
            extras.blockingFiber = Fiber.blocking(task);
        }
        return extras.blockingFiber;
    }
}
