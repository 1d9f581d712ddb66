package kilim.internal.sched;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.security.AccessController;
import java.security.PrivilegedAction;

/**
 * Makes the runtime's threads. They outlive the call that happens to need them, so they take nothing from its thread:
 * no inheritable thread-local, context class loader, thread group, priority or protection domain.
 */
public final class Threads {
    private Threads() {}

    /** Returns a daemon thread that has not started. Its context class loader is the runtime's own. */
    @SuppressWarnings("removal") // up to Java 23, a thread keeps the protection domains of its creator's stack
    public static Thread create(String name, Runnable body) {
        Thread thread = AccessController.doPrivileged(new PrivilegedAction<Thread>() {
            @Override
            public Thread run() {
                return withoutInheritedValues(name, body);
            }
        });
        thread.setDaemon(true);
        thread.setPriority(Thread.NORM_PRIORITY);
        thread.setContextClassLoader(Threads.class.getClassLoader());
        return thread;
    }

    private static Thread withoutInheritedValues(String name, Runnable body) {
        ThreadGroup root = Thread.currentThread().getThreadGroup();
        while (root.getParent() != null) {
            root = root.getParent();
        }
        try {
            Constructor<Thread> sinceJava9 = Thread.class.getConstructor(
                    ThreadGroup.class, Runnable.class, String.class, long.class, boolean.class);
            return sinceJava9.newInstance(root, body, name, 0L, false);
        } catch (NoSuchMethodException java8) {
            return clearInheritedValues(new Thread(root, body, name));
        } catch (ReflectiveOperationException failure) {
            if (failure.getCause() instanceof Error) {
                throw(Error) failure.getCause();
            }
            throw new IllegalStateException("cannot make thread " + name, failure);
        }
    }

    private static Thread clearInheritedValues(Thread thread) {
        try {
            Field values = Thread.class.getDeclaredField("inheritableThreadLocals");
            values.setAccessible(true);
            values.set(thread, null);
        } catch (ReflectiveOperationException ignored) {
            // Some versions of Android have neither way.
        }
        return thread;
    }
}
