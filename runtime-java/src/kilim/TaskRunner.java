package kilim;

import java.util.concurrent.CancellationException;

/** Runs one slice of a task, and then queues it, leaves it paused or ends it. */
final class TaskRunner {
    private TaskRunner() {}

    /** The caller has the duty for the task (see {@link Handshake}), and has given it up when this returns. */
    static void runSlice(Task<?> task) {
        try {
            if (!task.hasStarted) {
                begin(task);
            }
            Fiber fiber = task.fiber;
            task.pauseKind = Pauses.YIELD;
            task.execute(fiber.begin());
            if (fiber.end()) {
                task.pauseKind = Pauses.EXIT;
            }
        } catch (Throwable thrown) {
            fail(task, thrown);
        }
        byte kind = task.pauseKind;
        if (kind == Pauses.WAIT) {
            if (!task.tryWait()) {
                task.requeue();
            }
        } else if (kind == Pauses.YIELD) {
            task.requeue();
        } else if (kind == Pauses.EXIT) {
            finish(task);
        } else {
            settleUserPause(task, kind);
        }
    }

    private static void begin(Task<?> task) {
        task.hasStarted = true;
        if (task.fiber == null) {
            task.fiber = new Fiber(task);
        } else {
            Overrides.check(task);
        }
        task.throwIfCancelled();
    }

    private static void settleUserPause(Task<?> task, byte kind) {
        PauseReason reason = task.pauseReason;
        if (kind == Pauses.PAUSE) {
            task.markPaused();
        } else if (!task.tryWait()) {
            task.requeue();
            return;
        }
        boolean stays = false;
        try {
            stays = !task.hasPendingCancel() && (reason == null || reason.isValid(task));
        } catch (Throwable failure) {
            task.reportProblem(failure);
        }
        if (!stays && task.claim()) {
            task.requeue();
        }
    }

    private static void fail(Task<?> task, Throwable thrown) {
        Throwable failure = thrown instanceof Error ? WeavingErrors.explain((Error) thrown) : thrown;
        task.pauseKind = Pauses.EXIT;
        task.setResult(Task.FAILURE, failure);
        if (!(failure instanceof CancellationException && task.isCancelRequested())) {
            task.reportProblem(failure);
        }
    }

    private static void finish(Task<?> task) {
        if (task.resultKind == Task.NO_RESULT) {
            Object assigned = task.exitResult;
            task.setResult(assigned == null ? Task.NO_RESULT : Task.VALUE, assigned == null ? "OK" : assigned);
        }
        task.fiber.reset();
        task.pauseReason = null;
        try {
            task.onTaskExit();
        } catch (Throwable failure) {
            task.reportProblem(failure);
        }
        if (task.ties != null) {
            task.ties.release(task);
        }
        if (task.scheduler != null) {
            task.scheduler.untrack(task);
        }
        task.publishEnd();
        Ties ties = task.ties; // read after the end is published, as a joiner writes it before it looks for the end
        if (ties != null) {
            ties.announce(task);
        }
    }
}
