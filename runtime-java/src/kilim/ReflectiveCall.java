package kilim;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;

/** One reflective call of a pausable method, which is repeated to resume it. */
final class ReflectiveCall {
    private final Method twin;
    private final Object receiver;
    private final Object[] arguments;

    /** Takes the plain method or its twin, and the arguments without the fiber. */
    ReflectiveCall(Method method, Object receiver, Object[] arguments) {
        this.twin = twinOf(method);
        this.receiver = receiver;
        int count = arguments == null ? 0 : arguments.length;
        this.arguments = count == 0 ? new Object[1] : Arrays.copyOf(arguments, count + 1, Object[].class);
    }

    Object call() throws Pausable, IllegalAccessException, InvocationTargetException {
        throw Fiber.notWoven();
    }

    /** A twin ignores its arguments when it resumes, so the first ones serve again. */
    Object call(Fiber fiber) throws IllegalAccessException, InvocationTargetException {
        arguments[arguments.length - 1] = fiber;
        return twin.invoke(receiver, arguments);
    }

    @SuppressWarnings("deprecation") // isAccessible() has no replacement in Java 8
    private static Method twinOf(Method method) {
        Class<?>[] parameters = method.getParameterTypes();
        int count = parameters.length;
        if (count > 0 && parameters[count - 1] == Fiber.class) {
            return method;
        }
        parameters = Arrays.copyOf(parameters, count + 1);
        parameters[count] = Fiber.class;
        Class<?> owner = method.getDeclaringClass();
        try {
            Method twin = owner.getDeclaredMethod(method.getName(), parameters);
            if (method.isAccessible()) {
                twin.setAccessible(true);
            }
            return twin;
        } catch (NoSuchMethodException absent) {
            boolean pausable = Arrays.asList(method.getExceptionTypes()).contains(Pausable.class);
            String cause = pausable ? WeavingErrors.notWoven(owner).getMessage() : "it is not pausable";
            throw new IllegalArgumentException("cannot invoke " + method + ": " + cause, absent);
        }
    }
}
