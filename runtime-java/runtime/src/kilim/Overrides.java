package kilim;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import kilim.internal.stack.ClassCache;

/** Makes sure that the {@code execute()} that a task or continuation declares is the one that runs. */
final class Overrides {
    private static final ClassCache<Boolean> HOOKS = new ClassCache<>(Overrides::hasHooks);
    private static final int EXECUTE = Receivers.keyOf(plainExecute());
    /** A woven call, which tests its receiver. Only an interface lets source code name the twin that makes it. */
    private static final Pausable.Fork1<Fiber.Worker> CALL_EXECUTE = new Pausable.Fork1<Fiber.Worker>() {
        @Override
        public void execute(Fiber.Worker worker) throws Pausable, Exception {
            worker.execute();
        }
    };

    private Overrides() {}

    /** Whether the task's class overrides {@link Task#onEvent} or {@link Task#resume}. */
    static boolean hooksWaking(Task<?> task) {
        return HOOKS.get(task.getClass());
    }

    /** Whether the mailbox's class overrides the {@code get} or the {@code put} that takes a listener. */
    static boolean hooksTransfers(AbstractMailbox<?> mailbox) {
        return HOOKS.get(mailbox.getClass());
    }

    /** Whether the class of a worker or a body overrides {@code execute()} with no woven twin, as a proxy does. */
    static boolean needsPlainCall(Object worker) {
        return Receivers.needsPlainCall(worker, EXECUTE);
    }

    /** Runs the {@code execute()} that Java says the worker has, to its end. Each pause blocks the thread. */
    static void executeBlocking(Fiber.Worker worker) throws Exception {
        CALL_EXECUTE.execute(worker, PlainCalls.currentFiber());
    }

    /** What a woven call of the body does, but it saves no frame: the caller must pass the same body to resume. */
    @SuppressWarnings("unchecked")
    static <T> T execute(Pausable.Spawn<T> body, Fiber fiber) throws Exception {
        if (fiber.inTransit() || !needsPlainCall(body)) {
            return body.execute(fiber);
        }
        return (T) Segments.IN_PLACE.apply(body, PlainCalls.currentFiber());
    }

    /**
     * Calls the plain form of an interface's method, whose parameters erase to {@code Object}. Only code that was not
     * woven comes here, and a twin may not make the call directly.
     */
    static Object callPlain(Class<?> type, String name, Object receiver, Object... arguments) {
        Class<?>[] parameters = new Class<?>[ arguments.length ];
        Arrays.fill(parameters, Object.class);
        try {
            return type.getMethod(name, parameters).invoke(receiver, arguments);
        } catch (InvocationTargetException failure) {
            throw Overrides.<RuntimeException>rethrow(failure.getCause());
        } catch (ReflectiveOperationException impossible) {
            throw new AssertionError(impossible);
        }
    }

    /** Throws any exception, checked or not, as woven code does through a twin that declares none. */
    @SuppressWarnings("unchecked")
    static <E extends Throwable> E rethrow(Throwable failure) throws E {
        throw(E) failure;
    }

    /** Calling the hooks is always right, so that is the answer when names are obfuscated or reflection fails. */
    private static boolean hasHooks(Class<?> type) {
        try {
            if (Task.class.isAssignableFrom(type)) {
                return type.getMethod("resume").getDeclaringClass() != Task.class
                        || type.getMethod("onEvent", EventPublisher.class, Event.class).getDeclaringClass()
                                   != Task.class;
            }
            return type.getMethod("get", EventSubscriber.class).getDeclaringClass() != AbstractMailbox.class
                    || type.getMethod("put", Object.class, EventSubscriber.class).getDeclaringClass()
                               != AbstractMailbox.class;
        } catch (NoSuchMethodException | NoClassDefFoundError unknown) {
            return true;
        }
    }

    /** Finds it without its name, which an obfuscator may have changed. */
    private static Method plainExecute() {
        Method[] forms = Fiber.Worker.class.getDeclaredMethods();
        return forms[forms[0].getParameterCount() == 0 ? 0 : forms.length - 1];
    }
}
