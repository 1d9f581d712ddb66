package kilim;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** One reflective call of a pausable method, which is repeated to resume it. */
final class ReflectiveCall {
    /** The twin, or the plain form if the receiver's class overrides only that. */
    private final Method target;
    private final boolean takesFiber;
    private final Object receiver;
    private final Object[] arguments;

    /** Takes the plain method or its twin, and the arguments without the fiber. */
    ReflectiveCall(Method method, Object receiver, Object[] arguments) {
        Method twin = isTwin(method) ? method : otherForm(method);
        Method plain = isTwin(method) ? otherForm(method) : method;
        if (twin == null && !Arrays.asList(method.getExceptionTypes()).contains(Pausable.class)) {
            throw new IllegalArgumentException("cannot invoke " + method + ": it is not pausable");
        }
        boolean isVirtual = (method.getModifiers() & (Modifier.STATIC | Modifier.PRIVATE)) == 0;
        this.takesFiber = twin != null && !(plain != null && isVirtual && Receivers.needsPlainCall(receiver, plain));
        this.target = takesFiber ? twin : plain;
        this.receiver = receiver;
        this.arguments = new Object[(arguments == null ? 0 : arguments.length) + (takesFiber ? 1 : 0)];
        if (arguments != null) {
            System.arraycopy(arguments, 0, this.arguments, 0, arguments.length);
        }
    }

    Object call() throws Pausable, IllegalAccessException, InvocationTargetException {
        return call(PlainCalls.fiber());
    }

    /** A twin ignores its arguments when it resumes, so the first ones serve again. */
    Object call(Fiber fiber) throws IllegalAccessException, InvocationTargetException {
        if (takesFiber) {
            arguments[arguments.length - 1] = fiber;
        }
        return target.invoke(receiver, arguments);
    }

    private static boolean isTwin(Method method) {
        Class<?>[] parameters = method.getParameterTypes();
        return parameters.length > 0 && parameters[parameters.length - 1] == Fiber.class;
    }

    /** The twin of a plain form or the reverse, or null if the class has none. */
    @SuppressWarnings("deprecation") // isAccessible() has no replacement in Java 8
    private static Method otherForm(Method method) {
        int count = method.getParameterCount();
        Class<?>[] parameters = Arrays.copyOf(method.getParameterTypes(), isTwin(method) ? count - 1 : count + 1);
        if (parameters.length > count) {
            parameters[count] = Fiber.class;
        }
        try {
            Method other = method.getDeclaringClass().getDeclaredMethod(method.getName(), parameters);
            if (method.isAccessible()) {
                other.setAccessible(true);
            }
            return other;
        } catch (NoSuchMethodException absent) {
            return null;
        }
    }
}
