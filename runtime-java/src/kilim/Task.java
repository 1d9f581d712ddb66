package kilim;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/**
 * A computation that a scheduler runs.
 *
 * @param <T> the result's type
 */
public abstract class Task<T> implements Fiber.Worker {
    /** Calls a pausable method by reflection. */
    public static Object invoke(Method method, Object receiver, Object... arguments)
            throws Pausable, IllegalAccessException, IllegalArgumentException, InvocationTargetException {
        return new ReflectiveCall(method, receiver, arguments).call();
    }

    /** Lets others run. */
    public static void yield() throws Pausable {
        throw Fiber.notWoven();
    }

    /** The woven form of {@link #yield()}. */
    public static void yield(Fiber fiber) {
        fiber.togglePause();
    }

    @Override
    public void execute() throws Pausable, Exception {
        throw Fiber.notWoven();
    }

    @Override
    public void execute(Fiber fiber) throws Exception {
        Overrides.executePlain(this);
    }
}
