package kilim.internal.frames;

import java.lang.reflect.Method;
import kilim.Fiber;
import kilim.NotPausable;
import kilim.Pausable;
import kilim.internal.reflect.Receivers;

/**
 * Calls the {@code execute()} that Java says a task, a continuation or a lambda has. That is its twin, unless its class
 * overrides only the plain form, as a proxy does. A method that throws {@code NotPausable} calls a plain form.
 */
public final class Bodies {
    private static final int EXECUTE = Receivers.keyOf(plainExecute());

    private Bodies() {}

    /** Whether the object's class overrides {@code execute()} with no woven twin. */
    public static boolean needsPlainCall(Object body) {
        return Receivers.needsPlainCall(body, EXECUTE);
    }

    /** What a woven call of the body does, but it saves no frame: the caller must pass the same body to resume. */
    public static <T> T execute(Pausable.Spawn<T> body, Fiber fiber) throws Exception {
        return Fibers.inTransit(fiber) || !needsPlainCall(body) ? body.execute(fiber) : spawn(body);
    }

    /** A woven call of the body, which saves a frame, and so needs no body to resume. */
    public static Object executeInFrame(Pausable.Spawn<?> body, Fiber fiber) throws Exception {
        return InFrame.CALL.apply(body, fiber);
    }

    /** Calls the plain form. */
    public static void work(Fiber.Worker worker) throws NotPausable, Exception {
        worker.execute();
    }

    /** Calls the plain form. */
    public static <T> T spawn(Pausable.Spawn<T> body) throws NotPausable, Exception {
        return body.execute();
    }

    /** Calls the plain form. */
    public static void fork(Pausable.Fork body) throws NotPausable, Exception {
        body.execute();
    }

    /** Calls the plain form. */
    public static <A> void fork1(Pausable.Fork1<A> body, A argument) throws NotPausable, Exception {
        body.execute(argument);
    }

    /** Calls the plain form. */
    public static <X, Y, E extends Throwable> Y apply(Pausable.Pfun<X, Y, E> function, X argument)
            throws NotPausable, Pausable, E {
        return function.apply(argument);
    }

    /** Calls the plain form. */
    public static <X, E extends Throwable> void consume(Pausable.Psumer<X, E> consumer, X argument)
            throws NotPausable, Pausable, E {
        consumer.apply(argument);
    }

    /** Finds it without its name, which an obfuscator may have changed. */
    private static Method plainExecute() {
        Method[] forms = Fiber.Worker.class.getDeclaredMethods();
        return forms[forms[0].getParameterCount() == 0 ? 0 : forms.length - 1];
    }

    /** It is an object because only an interface lets source code name a twin. */
    private static final class InFrame implements Pausable.Pfun<Pausable.Spawn<?>, Object, Exception> {
        static final Pausable.Pfun<Pausable.Spawn<?>, Object, Exception> CALL = new InFrame();

        @Override
        public Object apply(Pausable.Spawn<?> body) throws Pausable, Exception {
            return body.execute();
        }
    }
}
