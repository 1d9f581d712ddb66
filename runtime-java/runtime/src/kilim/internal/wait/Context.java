package kilim.internal.wait;

import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Supplier;
import kilim.internal.sched.Recovery;

/**
 * The values that follow a task or a blocking call: its {@link TaskLocal}s, and the thread-bound values of {@link
 * Scheduler#addContext}. Only the thread that runs the task or the call touches it.
 */
public final class Context {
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
    public static synchronized<T> void addCarrier(Supplier<T> capture, Consumer<T> install) {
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
    public static void inherit(Strand task) {
        Context copy = capture();
        if (copy != null || task.extras != null) {
            task.ownExtras().context = copy;
        }
    }

    /** The task-locals of the calling task, or of the thread if it runs none. */
    public static Object[] locals() {
        Strand task = Strands.task();
        if (task == null) {
            Object[] own = THREAD_LOCALS.get();
            return own == null ? NONE : own;
        }
        Extras extras = task.extras;
        return extras == null || extras.context == null ? NONE : extras.context.locals;
    }

    public static void setLocals(Object[] locals) {
        if (!localsInUse) {
            localsInUse = true;
        }
        Strand task = Strands.task();
        if (task == null) {
            THREAD_LOCALS.set(locals);
        } else {
            of(task).locals = locals;
        }
    }

    /** Lets go of the values of a task that has ended. */
    public static void drop(Strand task) {
        if (task.extras != null) {
            task.extras.context = null;
        }
    }

    /** Installs a task's carried values for a slice. Returns what {@link #leave} must be called on, or null. */
    public static Context enter(Strand task) {
        if (carriers == null) {
            return null;
        }
        Context context = of(task);
        context.install(task);
        return context;
    }

    /** Makes a blocking call in this context. The thread, or the task that it is running, gets its own back. */
    <T> T call(Callable<T> call, Strand caller) throws Exception {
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
    public void leave(Strand task) {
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

    private static Context of(Strand task) {
        Extras extras = task.ownExtras();
        if (extras.context == null) {
            extras.context = new Context();
        }
        return extras.context;
    }

    /** If it throws, the thread has its own values back, and the task must not run without its own. */
    private void install(Strand task) {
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

    private boolean tryCapture(Carrier carrier, int index, Strand task, int attempt) {
        try {
            carried[index] = carrier.capture.get();
            return true;
        } catch (Throwable failure) {
            return givesUp(failure, task, attempt);
        }
    }

    private static boolean tryInstall(Carrier carrier, Object value, Strand task, int attempt) {
        try {
            carrier.install.accept(value);
            return true;
        } catch (Throwable failure) {
            return givesUp(failure, task, attempt);
        }
    }

    private static boolean givesUp(Throwable failure, Strand task, int attempt) {
        if (Recovery.shouldRetry(failure, attempt)) {
            return false;
        }
        Strand.host.report(task, failure);
        return true;
    }
}
