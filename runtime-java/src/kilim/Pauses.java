package kilim;

/**
 * The innermost step of each kind of pause. These twins save no frame: what they need on resuming is in the task.
 * They run user code ({@link Task#checkKill()}) only while the fiber is not in transit.
 */
final class Pauses {
    /** Queue the task again. {@link Fiber#yield()} sets no kind, so this is the default. */
    static final byte YIELD = 0;
    /** A wait of the library, which a signal ends. */
    static final byte WAIT = 1;
    /** A user's pause, which lasts while its reason is valid. */
    static final byte PAUSE = 2;
    /** A user's pause that a signal ends too, so that a timer can. */
    static final byte TIMED_PAUSE = 3;
    /** The task ends without unwinding. */
    static final byte EXIT = 4;

    private Pauses() {}

    /** The task whose own fiber this is, or null for a continuation or a fiber that is driven by hand. */
    static Task<?> taskOf(Fiber fiber) {
        Task<?> task = fiber.task;
        return task != null && task.fiber == fiber && task.hasStarted ? task : null;
    }

    static Task<?> requireTask(Fiber fiber, String operation) {
        Task<?> task = taskOf(fiber);
        if (task == null) {
            throw needsTask(operation);
        }
        return task;
    }

    static KilimException needsTask(String operation) {
        return new KilimException(operation + " needs a task, and this code runs in a Continuation, a Generator or a "
                                  + "fiber that is driven by hand. Run it in a Task, or pause with Fiber.yield().");
    }

    /** Pauses until the task's waiter is woken, or for no reason. Outside a task it just yields. */
    static void await(PauseReason reason) throws Pausable {
        throw Fiber.notWoven();
    }

    static void await(PauseReason reason, Fiber fiber) {
        once(WAIT, reason, fiber);
    }

    /** One pause with no timeout. */
    static void once(byte kind, PauseReason reason, Fiber fiber) {
        Task<?> task = taskOf(fiber);
        if (task == null) {
            fiber.togglePause();
        } else if (fiber.inTransit()) {
            fiber.togglePause();
            task.checkKillAndCancel();
        } else {
            task.checkKillAndCancel();
            task.suspend(kind, reason, fiber);
        }
    }

    /** One pause with a timeout. Returns false if the time ran out. */
    static boolean timed(PauseReason reason, long nanos, Fiber fiber) {
        Task<?> task = requireTask(fiber, "a pause with a timeout");
        if (!fiber.inTransit()) {
            task.checkKillAndCancel();
            if (nanos > 0) {
                task.startTimeout(nanos);
                task.suspend(TIMED_PAUSE, reason, fiber);
            }
            return false;
        }
        fiber.togglePause();
        boolean expired = task.timeout != null && task.timeout.isArmed() && task.timeout.hasExpired();
        task.stopTimeout();
        task.checkKillAndCancel();
        return !expired;
    }

    static void sleep(long nanos, Fiber fiber) {
        Task<?> task = requireTask(fiber, "Task.sleep");
        if (!fiber.inTransit()) {
            task.checkKillAndCancel();
            if (nanos <= 0) {
                task.suspend(YIELD, null, fiber);
                return;
            }
            task.startTimeout(Math.min(nanos, Waiter.FOREVER - 1));
        } else {
            fiber.togglePause();
            boolean over = true;
            try {
                task.checkKillAndCancel();
                over = task.timeout == null || !task.timeout.isArmed() || task.timeout.isUp();
            } finally {
                if (over) {
                    task.stopTimeout();
                }
            }
            if (over) {
                return;
            }
        }
        task.suspend(WAIT, task.timeout, fiber);
    }
}
