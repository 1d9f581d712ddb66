package kilim;

import java.util.Objects;

/**
 * How a task ended.
 *
 * @param <T> the result's type
 */
public class ExitMsg<T> {
    /** The task. */
    public final Task<T> task;

    /** Its {@link Task#exitResult}, which is not a {@code T} if the task failed or gave no result. */
    public final T result;

    /** Pairs a task with its result. */
    public ExitMsg(Task<T> task, T result) {
        this.task = task;
        this.result = result;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof ExitMsg && task == ((ExitMsg<?>) other).task
                && Objects.equals(result, ((ExitMsg<?>) other).result);
    }

    @Override
    public int hashCode() {
        return Objects.hashCode(task);
    }

    @Override
    public String toString() {
        return "exit of task " + (task == null ? null : task.id) + ": " + result;
    }
}
