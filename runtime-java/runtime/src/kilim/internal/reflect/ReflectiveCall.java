package kilim.internal.reflect;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import kilim.Fiber;
import kilim.Pausable;

/** One reflective call of a pausable method, which is repeated to resume it. */
public final class ReflectiveCall {
    /** The twin, or the plain form if the receiver's class overrides only that. */
    private final Method target;
    private final boolean takesFiber;
    private final Object receiver;
    private final Object[] arguments;

    /** Takes the plain method or its twin, and the arguments without the fiber. */
    public ReflectiveCall(Method method, Object receiver, Object[] arguments) {
        Method twin = Receivers.isTwin(method) ? method : otherForm(method);
        Method plain = Receivers.isTwin(method) ? otherForm(method) : method;
        if (twin == null && !Receivers.isPausable(method)) {
            throw new IllegalArgumentException("cannot invoke " + method + ": it is not pausable");
        }
        boolean isVirtual = Receivers.isVirtual(method.getModifiers());
        this.takesFiber = twin != null && !(plain != null && isVirtual && Receivers.needsPlainCall(receiver, plain));
        this.target = takesFiber ? twin : plain;
        this.receiver = receiver;
        this.arguments = new Object[(arguments == null ? 0 : arguments.length) + (takesFiber ? 1 : 0)];
        if (arguments != null) {
            System.arraycopy(arguments, 0, this.arguments, 0, arguments.length);
        }
    }

    /** Makes the call. */
    public Object call() throws Pausable, IllegalAccessException, InvocationTargetException {
        throw new AssertionError("only woven code calls this");
    }

    /** A twin ignores its arguments when it resumes, so the first ones serve again. */
    public Object call(Fiber fiber) throws IllegalAccessException, InvocationTargetException {
        if (takesFiber) {
            arguments[arguments.length - 1] = fiber;
        }
        return target.invoke(receiver, arguments);
    }

    /** The twin of a plain form or the reverse, or null if the class has none. */
    @SuppressWarnings("deprecation") // isAccessible() has no replacement in Java 8
    private static Method otherForm(Method method) {
        int count = method.getParameterCount();
        Class<?>[] parameters =
                Arrays.copyOf(method.getParameterTypes(), Receivers.isTwin(method) ? count - 1 : count + 1);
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
