package kilim;

import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The values that follow a task or a blocking call: its {@link TaskLocal}s, and the thread-bound values of {@link
 * Scheduler#addContext}. Only the thread that runs the task or the call touches it.
 */
final class Context {
    private static final Object[] NONE = {};
    /** The task-locals of threads that run no task. */
    private static final ThreadLocal<Object[]> THREAD_LOCALS = new ThreadLocal<>();

    private static volatile boolean localsInUse;
    /** Null if there are none. It only grows. */
    private static volatile Carrier[] carriers;

    /** Keys and values in turn. The array never changes, so children share it. */
    private Object[] locals = NONE;
    /** One value for each carrier that it has met. */
    private Object[] carried = NONE;
    /** While the context is installed, the thread's own values. */
    private Object[] displaced = NONE;
    private int installed;

    private static final class Carrier {
        final Supplier<?> capture;
        final Consumer<Object> install;

        Carrier(Supplier<?> capture, Consumer<Object> install) {
            this.capture = capture;
            this.install = install;
        }
    }

    @SuppressWarnings("unchecked")
    static synchronized<T> void addCarrier(Supplier<T> capture, Consumer<T> install) {
        Carrier[] more = carriers == null ? new Carrier[1] : Arrays.copyOf(carriers, carriers.length + 1);
        more[more.length - 1] = new Carrier(capture, (Consumer<Object>) install);
        carriers = more;
    }

    /** Returns a copy of the caller's context, or null if it has none. */
    static Context capture() {
        Carrier[] all = carriers;
        Object[] locals = localsInUse ? locals() : NONE;
        if (all == null && locals.length == 0) {
            return null;
        }
        Context copy = new Context();
        copy.locals = locals;
        if (all != null) {
            copy.carried = new Object[all.length];
            for (int i = 0; i < all.length; i++) {
                copy.carried[i] = all[i].capture.get();
            }
        }
        return copy;
    }

    /** Returns a copy of the caller's context, even if it is empty. */
    static Context captureForCall() {
        Context copy = capture();
        return copy != null ? copy : new Context();
    }

    /** Gives a task that is being started a copy of the caller's context. */
    static void inherit(Task<?> task) {
        Context copy = capture();
        if (copy != null || task.extras() != null) {
            task.ownExtras().context = copy;
        }
    }

    /** The task-locals of the calling task, or of the thread if it runs none. */
    static Object[] locals() {
        Task<?> task = TaskRunner.currentTask();
        if (task == null) {
            Object[] own = THREAD_LOCALS.get();
            return own == null ? NONE : own;
        }
        TaskExtras extras = task.extras();
        return extras == null || extras.context == null ? NONE : extras.context.locals;
    }

    static void setLocals(Object[] locals) {
        if (!localsInUse) {
            localsInUse = true;
        }
        Task<?> task = TaskRunner.currentTask();
        if (task == null) {
            THREAD_LOCALS.set(locals);
        } else {
            of(task).locals = locals;
        }
    }

    /** Installs a task's carried values for a slice. Returns what {@link #leave} must be called on, or null. */
    static Context enter(Task<?> task) {
        if (carriers == null) {
            return null;
        }
        Context context = of(task);
        context.install(task);
        return context;
    }

    /** Makes a blocking call in this context. The thread, or the task that it is running, gets its own back. */
    <T> T call(Callable<T> call, Task<?> caller) throws Exception {
        Object[] own = locals();
        try {
            if (own != locals) {
                setLocals(locals);
            }
            if (carriers != null) {
                install(caller);
            }
            return call.call();
        } finally {
            leave(caller);
            if (locals() != own) {
                setLocals(own);
            }
        }
    }

    /** Takes the carried values as they are now, and gives the thread its own back. A failure is only logged. */
    void leave(Task<?> task) {
        Carrier[] all = carriers;
        while (installed > 0) {
            int i = --installed;
            for (int attempt = 0; !tryCapture(all[i], i, task, attempt); attempt++) {
                continue;
            }
            for (int attempt = 0; !tryInstall(all[i], displaced[i], task, attempt); attempt++) {
                continue;
            }
            displaced[i] = null;
        }
    }

    private static Context of(Task<?> task) {
        TaskExtras extras = task.ownExtras();
        if (extras.context == null) {
            extras.context = new Context();
        }
        return extras.context;
    }

    /** If it throws, the thread has its own values back, and the task must not run without its own. */
    private void install(Task<?> task) {
        Carrier[] all = carriers;
        int known = carried.length;
        if (displaced.length < all.length) {
            Object[] larger = new Object[all.length];
            carried = known < all.length ? Arrays.copyOf(carried, all.length) : carried;
            displaced = larger;
        }
        try {
            for (int i = 0; i < all.length; i++) {
                displaced[i] = all[i].capture.get();
                installed++;
                if (i < known) {
                    all[i].install.accept(carried[i]);
                }
            }
        } catch (Throwable failure) {
            leave(task);
            throw failure;
        }
    }

    private boolean tryCapture(Carrier carrier, int index, Task<?> task, int attempt) {
        try {
            carried[index] = carrier.capture.get();
            return true;
        } catch (Throwable failure) {
            return givesUp(failure, task, attempt);
        }
    }

    private static boolean tryInstall(Carrier carrier, Object value, Task<?> task, int attempt) {
        try {
            carrier.install.accept(value);
            return true;
        } catch (Throwable failure) {
            return givesUp(failure, task, attempt);
        }
    }

    private static boolean givesUp(Throwable failure, Task<?> task, int attempt) {
        if (Recovery.shouldRetry(failure, attempt)) {
            return false;
        }
        task.reportProblem(failure);
        return true;
    }
}
