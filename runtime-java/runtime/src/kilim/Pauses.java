package kilim;

import kilim.internal.StackRoom;

/**
 * The innermost step of each kind of pause. These twins save no frame: what they need on resuming is in the task.
 * They run user code ({@link Task#checkKill()}) only while the fiber is not in transit.
 *
 * <p>Each serves a task that unwinds and one that keeps its thread alike. {@link #suspend} returns true for the first,
 * which goes on when the twin is called again, and returns false for the second once it has been woken.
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

    private Pauses() {}

    /** The fiber on which code waits as a task, or null in a continuation or on a fiber that is driven by hand. */
    static Fiber forWaiting(Fiber fiber) {
        if (fiber.isTask() || fiber.isBlocking()) {
            return fiber;
        }
        return fiber.isGenerator() && !fiber.inTransit() ? PlainCalls.currentFiber() : null;
    }

    static KilimException needsTask(String operation) {
        return new KilimException(operation + " needs a task, and this code runs in a Continuation or on a "
                                  + "fiber that is driven by hand. Run it in a Task, or pause with Fiber.yield().");
    }

    /** Pauses until the task's waiter is woken, or for no reason. Outside a task it just yields. */
    static void await(PauseReason reason) throws Pausable {
        await(reason, PlainCalls.fiber());
    }

    static void await(PauseReason reason, Fiber fiber) {
        Fiber waiting = forWaiting(fiber);
        once(WAIT, reason, waiting == null ? fiber : waiting);
    }

    /** As {@link #await}, but a cancellation only wakes the task, and stays pending. */
    static void awaitQuietly(PauseReason reason) throws Pausable {
        awaitQuietly(reason, PlainCalls.fiber());
    }

    static void awaitQuietly(PauseReason reason, Fiber fiber) {
        Fiber waiting = forWaiting(fiber);
        if (waiting == null || waiting.inTransit()) {
            fiber.togglePause();
        } else {
            dropBrokenWait(waiting.task);
            suspend(WAIT, reason, waiting);
        }
    }

    /** One pause with no timeout. */
    static void once(byte kind, PauseReason reason, Fiber fiber) {
        if (!fiber.isTask() && !waitsOnThread(kind, reason, fiber)) {
            fiber.togglePause();
            return;
        }
        Task<?> task = fiber.task;
        if (fiber.inTransit()) {
            fiber.togglePause();
        } else {
            if (reason != task.pauseReason || !task.hasOpenWait()) {
                dropBrokenWait(task);
            }
            checkKillAndCancel(task);
            if (suspend(kind, reason, fiber)) {
                return;
            }
        }
        checkKillAndCancel(task);
    }

    /** One pause with a timeout. Returns false if the time ran out. */
    static boolean timed(PauseReason reason, long nanos, Fiber given) {
        Fiber fiber = forWaiting(given);
        if (fiber == null) {
            refuse(given, "a pause with a timeout");
            return false;
        }
        Task<?> task = fiber.task;
        boolean resumed = enter(task, fiber);
        boolean unwinding = false;
        boolean expired;
        try {
            if (!resumed) {
                if (nanos <= 0) {
                    return false;
                }
                task.startTimeout(nanos);
                unwinding = suspend(TIMED_PAUSE, reason, fiber);
                if (unwinding) {
                    return false;
                }
            }
            expired = task.armedTimeout() != null && task.armedTimeout().hasExpired();
        } finally {
            if (!unwinding) {
                task.stopTimeout();
            }
        }
        checkKillAndCancel(task);
        return !expired;
    }

    static void sleep(long nanos, Fiber given) {
        Fiber fiber = forWaiting(given);
        if (fiber == null) {
            refuse(given, "Task.sleep");
            return;
        }
        Task<?> task = fiber.task;
        boolean resumed = enter(task, fiber);
        boolean unwinding = false;
        try {
            if (!resumed) {
                task.startTimeout(nanos > 0 ? Math.min(nanos, Waiter.FOREVER - 1) : Waiter.FOREVER);
                unwinding = suspend(nanos > 0 ? WAIT : YIELD, task.armedTimeout(), fiber);
            }
            while (!unwinding) {
                checkKillAndCancel(task);
                if (task.armedTimeout() == null || task.hasTimedOut()) {
                    return;
                }
                unwinding = suspend(WAIT, task.armedTimeout(), fiber);
            }
        } finally {
            if (!unwinding) {
                task.stopTimeout();
            }
        }
    }

    /** Starts to unwind the stack and returns true, or blocks the thread until the task is woken. */
    static boolean suspend(byte kind, PauseReason reason, Fiber fiber) {
        Task<?> task = fiber.task;
        task.setPause(kind, reason);
        if (fiber.isBlocking() || JdkLocks.holdsAny(task)) {
            HeldThread.pause(task, kind);
            return false;
        }
        return fiber.togglePause();
    }

    /**
     * An error while frames are saved or rewound skips the twin that would end a wait. This ends it at the task's next
     * wait or its end, and passes on what the task was given meanwhile. It does the same for a deadline.
     */
    static void dropBrokenWait(Task<?> task) {
        if (task.hasOpenWait()) {
            StackRoom.requireToRelease();
            if (task.pauseReason instanceof WaitQueue) {
                ((WaitQueue) task.pauseReason).abandon(task);
            } else if (task.pauseReason instanceof Selection) {
                ((Selection) task.pauseReason).leave();
            }
            task.closeWait();
        }
        if (task.extras() != null) {
            Deadline.closeAbandoned(task.extras());
        }
    }

    /** Returns true if the call ends a pause, and false if it may begin one. */
    private static boolean enter(Task<?> task, Fiber fiber) {
        if (fiber.inTransit()) {
            fiber.togglePause();
            StackRoom.requireToRelease();
            return true;
        }
        StackRoom.require();
        dropBrokenWait(task);
        checkKillAndCancel(task);
        return false;
    }

    /** In a continuation a bare yield or pause is meant for the driver, which it cannot reach from a plain call. */
    private static boolean waitsOnThread(byte kind, PauseReason reason, Fiber fiber) {
        return fiber.isBlocking() && (kind != YIELD && reason != null || !Callers.isInContinuation());
    }

    private static void checkKillAndCancel(Task<?> task) {
        task.checkKill();
        task.throwIfCancelled();
    }

    /** Throws, unless a task's stack is only being looked at. */
    private static void refuse(Fiber fiber, String operation) {
        if (!fiber.isProbe()) {
            throw needsTask(operation);
        }
        fiber.togglePause();
    }
}
