package weft.test;

import java.lang.reflect.Method;
import java.util.Arrays;
import kilim.WeftProtocol2;
import kilim.internal.reflect.Receivers;
import org.mockito.internal.invocation.DefaultInvocationFactory;
import org.mockito.internal.invocation.RealMethod;
import org.mockito.invocation.Invocation;
import org.mockito.invocation.InvocationContainer;
import org.mockito.invocation.MockHandler;
import org.mockito.mock.MockCreationSettings;

/**
 * Stands before Mockito's handler of one mock. An inline mock keeps its class, so woven callers reach its twins. This
 * turns a call of a twin into one of the plain form. It also hides the call that one real form makes to the other.
 */
final class TwinHandler<T> implements MockHandler<T> {
    private static final long serialVersionUID = 1L;

    /** The real method that has been entered on this thread, and has yet to call its other form. */
    private static final ThreadLocal<RealCall> FORWARDING = new ThreadLocal<>();

    final MockHandler<T> mockito;

    TwinHandler(MockHandler<T> mockito) {
        this.mockito = mockito;
    }

    @Override
    public Object handle(Invocation call) throws Throwable {
        RealCall outer = FORWARDING.get();
        Method plain = plainForm(call.getMethod());
        if (outer != null && outer.forwardsTo(call, plain)) {
            FORWARDING.remove();
            return call.callRealMethod();
        }
        boolean isTwin = plain.getParameterCount() != call.getMethod().getParameterCount();
        if (!isTwin && !Receivers.isPausable(plain)) {
            return mockito.handle(call);
        }
        Object[] arguments = Arrays.copyOf(call.getRawArguments(), plain.getParameterCount());
        return mockito.handle(DefaultInvocationFactory.createInvocation(call.getMock(), plain, arguments,
                new RealCall(call, arguments, isTwin != Receivers.isPausable(plain)), getMockSettings(),
                call.getLocation()));
    }

    @Override
    public MockCreationSettings<T> getMockSettings() {
        return mockito.getMockSettings();
    }

    @Override
    public InvocationContainer getInvocationContainer() {
        return mockito.getInvocationContainer();
    }

    /** The plain form of a twin. Any other method is returned as it is. */
    private static Method plainForm(Method method) {
        if (!Receivers.takesFiber(method)) {
            return method;
        }
        Class<?>[] parameters = method.getParameterTypes();
        Class<?> owner = method.getDeclaringClass();
        Method plain = find(owner, method.getName(), Arrays.copyOf(parameters, parameters.length - 1));
        return plain != null && (Receivers.isPausable(plain) || Receivers.isWoven(owner)) ? plain : method;
    }

    private static Method find(Class<?> type, String name, Class<?>[] parameters) {
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            try {
                return owner.getDeclaredMethod(name, parameters);
            } catch (NoSuchMethodException expected) {
                // It may be inherited.
            }
        }
        try {
            return type.getMethod(name, parameters);
        } catch (NoSuchMethodException absent) {
            return null;
        }
    }

    /** Runs the real method for a spy. Mockito's frames cannot be unwound, so a pause in it holds the thread. */
    @SuppressWarnings("serial") // it can be stored whenever Mockito's own call can
    private static final class RealCall implements RealMethod {
        private static final long serialVersionUID = 1L;

        private final Invocation intercepted;
        /** An answer may change them. */
        private final Object[] arguments;
        /** Whether this form only calls the other: a pausable method's plain form, or a plain override's twin. */
        private final boolean forwards;

        RealCall(Invocation intercepted, Object[] arguments, boolean forwards) {
            this.intercepted = intercepted;
            this.arguments = arguments;
            this.forwards = forwards;
            Object[] raw = intercepted.getRawArguments();
            Arrays.fill(raw, arguments.length, raw.length, null); // Mockito keeps its calls, and must not keep a fiber
        }

        @Override
        public boolean isInvokable() {
            return true;
        }

        @Override
        public Object invoke() throws Throwable {
            Object[] raw = intercepted.getRawArguments();
            System.arraycopy(arguments, 0, raw, 0, arguments.length);
            if (raw.length > arguments.length) {
                raw[arguments.length] = WeftProtocol2.blockingFiber();
            }
            FORWARDING.set(forwards ? this : null);
            try {
                return intercepted.callRealMethod();
            } finally {
                FORWARDING.remove();
                Arrays.fill(raw, arguments.length, raw.length, null);
            }
        }

        boolean forwardsTo(Invocation call, Method plain) {
            Method own = intercepted.getMethod();
            return call.getMock() == intercepted.getMock() && plain.getName().equals(own.getName())
                    && call.getMethod().getParameterCount() != own.getParameterCount()
                    && Arrays.equals(plain.getParameterTypes(), plainForm(own).getParameterTypes());
        }
    }
}
