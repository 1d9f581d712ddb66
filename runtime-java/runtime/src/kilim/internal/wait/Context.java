package kilim.internal.wait;

import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Supplier;
import kilim.internal.sched.Locals;
import kilim.internal.sched.Recovery;

/**
 * What follows a task or a blocking call: its {@link Locals}, its {@code TaskLocal}s, and the values that it inherits
 * by {@code Scheduler.addContext}. Only the thread that runs the task or the call touches it.
 *
 * <p>Inherited values are installed once, as the thread locals keep them. Where those are shared, they are installed
 * for each slice.
 */
public final class Context extends Locals {
    private static final Object[] NONE = {};
    private static final Carrier[] NO_CARRIERS = {};
    /** The task-locals of threads that run no task. */
    private static final ThreadLocal<Object[]> OF_THREADS = new ThreadLocal<>();

    private static volatile boolean taskLocalsInUse;
    private static volatile Carrier[] registered = NO_CARRIERS;

    /** Keys and values in turn. The array never changes, so children share it. */
    private Object[] taskLocals = NONE;
    private Carrier[] carriers = NO_CARRIERS;
    /** One value for each carrier. If thread locals are shared, the thread's own follow while these are in use. */
    private Object[] carried = NONE;
    private int installed;

    private static final class Carrier {
        final Supplier<?> capture;
        final Consumer<Object> install;

        Carrier(Supplier<?> capture, Consumer<Object> install) {
            this.capture = capture;
            this.install = install;
        }
    }

    private Context() {}

    /** What {@code Scheduler.addContext} does. */
    @SuppressWarnings("unchecked")
    public static synchronized<T> void addCarrier(Supplier<T> capture, Consumer<T> install) {
        Carrier[] more = Arrays.copyOf(registered, registered.length + 1);
        more[more.length - 1] = new Carrier(capture, (Consumer<Object>) install);
        registered = more;
    }

    /** What {@code Scheduler.removeContext} does. */
    public static synchronized boolean removeCarrier(Supplier<?> capture) {
        Carrier[] before = registered;
        registered = Arrays.stream(before).filter(carrier -> carrier.capture != capture).toArray(Carrier[] ::new);
        return registered.length < before.length;
    }

    /** Gives a task that is being started what it inherits from the caller. */
    public static void inherit(Strand task) {
        requireAccess();
        Carrier[] all = registered;
        Object[] taskLocals = taskLocalsInUse ? taskLocals() : NONE;
        if (all.length > 0 || taskLocals.length > 0 || Thread.currentThread().getContextClassLoader() != USUAL_LOADER) {
            task.ownExtras().context = capture(all, taskLocals);
        } else {
            drop(task);
        }
    }

    /** A task's context, or null if it needs none. */
    public static Context of(Strand task) {
        Extras extras = task.extras;
        return extras == null ? null : extras.context;
    }

    /** A task's context, which is made if need be. */
    public static Context ownOf(Strand task) {
        Extras extras = task.ownExtras();
        if (extras.context == null) {
            extras.context = new Context();
        }
        return extras.context;
    }

    /** Lets go of the values of a task that has ended. */
    public static void drop(Strand task) {
        if (of(task) != null) {
            task.extras.context = null;
        }
    }

    /** The task-locals of the calling task, or of the thread if it runs none. */
    public static Object[] taskLocals() {
        Strand task = Strands.task();
        Object[] found = task == null ? OF_THREADS.get() : of(task) == null ? null : of(task).taskLocals;
        return found == null ? NONE : found;
    }

    /** Replaces them. */
    public static void setTaskLocals(Object[] taskLocals) {
        if (!taskLocalsInUse) {
            taskLocalsInUse = true;
        }
        Strand task = Strands.task();
        if (task == null) {
            OF_THREADS.set(taskLocals);
        } else {
            ownOf(task).taskLocals = taskLocals;
        }
    }

    /** Installs the inherited values. If it throws, the task must not run. Either way {@link #leave} follows. */
    public void enter() {
        for (int i = 0; i < carriers.length; i++) {
            if (ARE_SHARED) {
                carried[carriers.length + i] = carriers[i].capture.get();
                installed++;
            }
            carriers[i].install.accept(carried[i]);
        }
        if (!ARE_SHARED && carriers.length > 0) {
            carriers = NO_CARRIERS;
            carried = NONE;
        }
    }

    /** Where thread locals are shared, takes the values as they are now, and gives the thread its own back. */
    public void leave(Strand task) {
        while (installed > 0) {
            int i = --installed;
            for (int attempt = 0; !tryTo(true, i, task, attempt); attempt++) {
                continue;
            }
            for (int attempt = 0; !tryTo(false, i, task, attempt); attempt++) {
                continue;
            }
            carried[carriers.length + i] = null;
        }
    }

    /** The context for a blocking call. It needs no carriers if it has the caller's thread locals. */
    static Context forCall() {
        return capture(ARE_SHARED ? registered : NO_CARRIERS, taskLocalsInUse ? taskLocals() : NONE);
    }

    /** Makes a blocking call in this context. The thread, or the task that it is running, gets its own back. */
    <T> T call(Callable<T> call, Strand caller) throws Exception {
        Object[] own = taskLocalsInUse ? taskLocals() : NONE;
        try {
            if (own != taskLocals) {
                setTaskLocals(taskLocals);
            }
            enter();
            return call.call();
        } finally {
            leave(caller);
            if (taskLocalsInUse && taskLocals() != own) {
                setTaskLocals(own);
            }
        }
    }

    private static Context capture(Carrier[] carriers, Object[] taskLocals) {
        Context copy = new Context();
        copy.taskLocals = taskLocals;
        copy.carriers = carriers;
        copy.carried = carriers.length == 0 ? NONE : new Object[(ARE_SHARED ? 2 : 1) * carriers.length];
        for (int i = 0; i < carriers.length; i++) {
            copy.carried[i] = carriers[i].capture.get();
        }
        return copy;
    }

    /** A failure is only logged. Returns false if it is worth another try. */
    private boolean tryTo(boolean capture, int index, Strand task, int attempt) {
        try {
            if (capture) {
                carried[index] = carriers[index].capture.get();
            } else {
                carriers[index].install.accept(carried[carriers.length + index]);
            }
        } catch (Throwable failure) {
            if (Recovery.shouldRetry(failure, attempt)) {
                return false;
            }
            Strand.host.report(task, failure);
        }
        return true;
    }
}
