package kilim.internal.wait;

import kilim.Fiber;
import kilim.KilimException;
import kilim.internal.frames.Unwinding;

/** Unwinds a task that has called {@code Task.exit}. */
public final class TaskExit extends Unwinding {
    private static final long serialVersionUID = 1L;
    private static final int MAX_WRAPPINGS = 16;

    /** What the task is failing with, or null. */
    final Throwable failure;

    private final transient Strand task;

    private TaskExit(Strand task, Throwable failure) {
        super("the task is exiting");
        this.task = task;
        this.failure = failure;
    }

    /** Returns what the calling task is to throw. The failure is null if it exits with a value. */
    public static TaskExit of(String operation, Throwable failure, Fiber fiber) {
        Strand strand = Strands.require(operation, fiber);
        if (strand instanceof StandIn) {
            throw new KilimException(operation + " needs a task, and this code was called outside any. Just return.");
        }
        return new TaskExit(strand, failure);
    }

    /** Returns the task's exit if that is what was thrown, even wrapped by reflection or a framework; or null. */
    public static TaskExit find(Throwable thrown, Strand task) {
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
