package kilim;

import java.util.concurrent.CancellationException;
import java.util.concurrent.RejectedExecutionException;
import kilim.internal.StackRoom;
import kilim.internal.Worker;

/** Runs one slice of a task, and then queues it, leaves it paused or ends it. No step here lets a failure out. */
final class TaskRunner {
    private TaskRunner() {}

    /** The task whose code the calling thread is running, or null. A task's listeners are not its code. */
    static Task<?> currentTask() {
        Task<?> task = Scheduler.getCurrentTask();
        return task == null || task.done ? null : task;
    }

    static void runSlice(Task<?> task) {
        if (!task.tryBeginSlice()) {
            return;
        }
        Context context = null;
        boolean ended = true;
        try {
            context = Context.enter(task);
            ended = execute(task);
        } catch (Throwable thrown) {
            fail(task, thrown);
        }
        if (ended) {
            cleanUp(task);
        }
        if (context != null) {
            context.leave(task);
        }
        if (ended) {
            publishEnd(task);
        } else {
            settle(task, task.pauseKind());
        }
    }

    /** Ends a slice of a task that has paused. */
    static void settle(Task<?> task, byte kind) {
        PauseReason reason = task.pauseReason;
        boolean hookedYield = kind == Pauses.YIELD && task.isHooked();
        if (!task.endSlice(hookedYield ? Pauses.PAUSE : kind)) {
            requeue(task);
        } else if (hookedYield || kind != Pauses.WAIT && !staysPaused(task, reason)) {
            resumeByHook(task, null, null);
        }
    }

    /** What {@link Task#resume()} does. A task that is refused its first slice is as it was. */
    static boolean wakeOrStart(Task<?> task) {
        Scheduler scheduler = task.scheduler;
        if (scheduler == null || !task.claim()) {
            return false;
        }
        if (task.hasStarted()) {
            requeue(task);
            return true;
        }
        try {
            Context.inherit(task);
            scheduler.admit(task);
        } catch (Throwable refusal) {
            scheduler.untrack(task);
            task.markRefused();
            throw refusal;
        }
        return true;
    }

    /** Makes a task that is in one of the library's waits look at its condition again. */
    static void wake(Task<?> task, EventPublisher publisher, Event event) {
        if (task.signal()) {
            requeue(task);
        } else if (task.isHooked() && !task.isInUsersPause() && !task.done) {
            resumeByHook(task, publisher, event);
        }
    }

    /** A timer's event has come through {@link Task#onEvent}. It may be late, so it spares a user's pause. */
    static void timeOut(Task<?> task) {
        wake(task, null, null);
    }

    /** Calls {@link Task#onEvent} if there is an event, or else {@link Task#resume}. The waker sees no failure. */
    private static void resumeByHook(Task<?> task, EventPublisher publisher, Event event) {
        try {
            if (event != null) {
                task.onEvent(publisher, event);
                return;
            }
            if (task.isHooked()) {
                task.resume();
                return;
            }
        } catch (Throwable failure) {
            task.reportProblem(failure);
        }
        if (task.claim()) {
            requeue(task);
        }
    }

    /** Passes a started task that has become runnable to its scheduler, or to the thread that it holds. */
    static void requeue(Task<?> task) {
        if (task.holdsThread()) {
            task.extras().heldThread.wake();
            return;
        }
        if (task.scheduler == null) {
            task.markRefused();
            return;
        }
        try {
            schedule(task);
        } catch (Throwable failure) {
            scheduleAgain(task, failure);
        }
    }

    private static void schedule(Task<?> task) {
        if (task.isPinned()) {
            task.scheduler.schedule(task.workerIndex(), task);
        } else {
            task.scheduler.schedule(task);
        }
    }

    /** Only a custom scheduler fails. The waker never sees that: the task can be resumed later, or it ends. */
    private static void scheduleAgain(Task<?> task, Throwable first) {
        Throwable failure = first;
        for (int attempt = 0; Recovery.shouldRetry(failure, attempt); attempt++) {
            try {
                schedule(task);
                return;
            } catch (Throwable again) {
                failure = again;
            }
        }
        if (failure instanceof RejectedExecutionException) {
            task.markRefused();
            task.reportProblem(failure);
        } else if (task.tryBeginSlice()) {
            fail(task, failure);
            cleanUp(task);
            publishEnd(task);
        }
    }

    /** Returns true if the task has ended. */
    private static boolean execute(Task<?> task) throws Exception {
        if (!task.hasStarted()) {
            task.markStarted();
            task.throwIfCancelled();
            if (!task.isOwnClass() && runIfPlain(task)) {
                return true;
            }
        }
        while (!task.fiber.drive(task)) {
            if (task.pauseKind() != Pauses.YIELD || !JdkLocks.holdsAny(task)) {
                return false;
            }
            HeldThread.pause(task, Pauses.YIELD); // Fiber.yield() unwinds without asking
        }
        return true;
    }

    /** Looks at what a subclass overrides. If its {@code execute()} has no twin to match, this runs it to its end. */
    private static boolean runIfPlain(Task<?> task) throws Exception {
        if (Overrides.hooksWaking(task)) {
            task.markHooked();
        }
        boolean plain = Overrides.needsPlainCall(task);
        if (plain) {
            Overrides.executeBlocking(task);
        }
        return plain;
    }

    private static boolean staysPaused(Task<?> task, PauseReason reason) {
        try {
            return reason == null || reason.isValid(task);
        } catch (Throwable failure) {
            task.reportProblem(failure);
            return false;
        }
    }

    private static void fail(Task<?> task, Throwable thrown) {
        Throwable failure = thrown;
        try {
            TaskExit exit = TaskExit.find(thrown, task);
            if (exit != null) {
                for (Throwable closeFailure : exit.getSuppressed()) {
                    task.reportProblem(closeFailure);
                }
                return;
            }
            failure = thrown instanceof Error ? WeavingErrors.explain((Error) thrown) : thrown;
        } catch (Throwable ignored) {
            // The failure stands as it was thrown.
        }
        task.setFailure(failure);
        if (task.logsFailure() && !(failure instanceof CancellationException && task.wasCancelRequested())) {
            task.reportProblem(failure);
        }
    }

    private static void cleanUp(Task<?> task) {
        task.markEnding();
        try {
            task.onTaskExit();
        } catch (Throwable failure) {
            task.reportProblem(failure);
        }
        for (int attempt = 0;; attempt++) {
            try {
                task.stopTimeout();
                if (task.extras() != null) {
                    task.extras().release(task);
                }
                Pauses.dropBrokenWait(task);
                return;
            } catch (Throwable failure) {
                if (!Recovery.shouldRetry(failure, attempt)) {
                    task.reportProblem(failure);
                    return;
                }
            }
        }
    }

    private static void publishEnd(Task<?> task) {
        if (task.scheduler != null) {
            task.scheduler.untrack(task);
        }
        task.markDone();
        task.afterEnd();
        TaskExtras extras = task.extras(); // read after the end is published, as a joiner writes it before it looks
        if (extras != null) {
            extras.context = null;
            extras.announce(task);
        }
    }

    /** Runs a slice on any thread, and has that thread know the task meanwhile. */
    static void runHere(Task<?> task) {
        Worker worker = Worker.current();
        if (worker != null && worker.runningJob() == task) {
            task.ranOn(worker.processorIndex());
            runSlice(task);
            return;
        }
        StackRoom.require();
        Task<?> outer = Scheduler.swapGuestTask(task);
        try {
            runSlice(task);
        } finally {
            Scheduler.swapGuestTask(outer);
        }
    }
}
