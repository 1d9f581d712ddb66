package kilim;

/** Unwinds a task that has called {@link Task#exit}. As an error it passes {@code catch (Exception e)}. */
final class TaskExit extends Error {
    private static final long serialVersionUID = 1L;
    private static final int MAX_WRAPPINGS = 16;

    private final transient Task<?> task;

    private TaskExit(Task<?> task) {
        super("the task is exiting: let this error pass", null, true, false);
        this.task = task;
    }

    /** Fixes the calling task's result, and returns what to throw. */
    static TaskExit begin(Fiber fiber, String operation, boolean failed, Object result) {
        Fiber own = Pauses.forWaiting(fiber);
        if (own == null) {
            throw Pauses.needsTask(operation);
        }
        if (own.task instanceof PlainCalls.StandIn) {
            throw new KilimException(operation + " needs a task, and this code was called outside any. Just return.");
        }
        TaskExit exit = new TaskExit(own.task);
        own.task.setExit(failed, result);
        return exit;
    }

    /** Returns the task's exit if that is what was thrown, even wrapped by reflection or a framework; or null. */
    static TaskExit find(Throwable thrown, Task<?> task) {
        Throwable cause = thrown;
        for (int i = 0; cause != null && i < MAX_WRAPPINGS; i++) {
            if (cause instanceof TaskExit && ((TaskExit) cause).task == task) {
                return (TaskExit) cause;
            }
            cause = cause.getCause();
        }
        return null;
    }
}
