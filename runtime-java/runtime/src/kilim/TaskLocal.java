package kilim;

import java.util.Arrays;
import kilim.internal.wait.Context;

/**
 * A variable of which each task has its own value and which, unlike a {@code ThreadLocal}, it inherits.
 * A task starts with the values of the task or thread that starts it, and a call made by
 * {@link Task#callBlocking} starts with its task's. What either sets afterwards, the other does not see.
 *
 * <p>The methods are not pausable, so plain code can use them. Outside a task, the value belongs to the thread.
 *
 * @param <T> the value's type
 */
public final class TaskLocal<T> {
    /** Creates a variable that is null everywhere. */
    public TaskLocal() {}

    /** Returns the caller's value, or null if it has none. */
    @SuppressWarnings("unchecked")
    public T get() {
        Object[] locals = Context.taskLocals();
        int index = indexIn(locals);
        return index < locals.length ? (T) locals[index + 1] : null;
    }

    /** Sets the caller's value. */
    public void set(T value) {
        Object[] locals = Context.taskLocals();
        int index = indexIn(locals);
        Object[] changed = Arrays.copyOf(locals, Math.max(locals.length, index + 2));
        changed[index] = this;
        changed[index + 1] = value;
        Context.setTaskLocals(changed);
    }

    /** Forgets the caller's value. */
    public void remove() {
        Object[] locals = Context.taskLocals();
        int index = indexIn(locals);
        if (index < locals.length) {
            Object[] rest = Arrays.copyOf(locals, locals.length - 2);
            System.arraycopy(locals, index + 2, rest, index, rest.length - index);
            Context.setTaskLocals(rest);
        }
    }

    /** Returns the length if this variable is not there. */
    private int indexIn(Object[] locals) {
        int index = 0;
        while (index < locals.length && locals[index] != this) {
            index += 2;
        }
        return index;
    }
}
