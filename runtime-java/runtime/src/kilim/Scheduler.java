package kilim;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import kilim.internal.sched.BlockingPool;
import kilim.internal.sched.Seat;
import kilim.internal.sched.Warning;
import kilim.internal.wait.Context;
import kilim.internal.wait.Ending;
import kilim.timerservice.Timer;

/**
 * Runs tasks on threads. {@link #make(int)} gives the usual one. Its threads are daemons, so the JVM exits when
 * {@code main} returns: join your tasks, or call {@link #idledown()}.
 *
 * <p>A scheduler of your own calls {@link Task#run()} once for each call of {@link #schedule(int, Task)}, and can pass
 * its timers to a {@link kilim.timerservice.TimerService}. Any thread may call any method.
 */
@SuppressWarnings("rawtypes") // Kilim's signatures
public abstract class Scheduler {
    /** The scheduler of tasks that are started without one, or null until it is needed. */
    public static volatile Scheduler defaultScheduler;

    /** Where {@link Task#prePin()} moves a task to, or null until it is needed. */
    public static volatile Scheduler pinnableScheduler;

    /** The default number of workers: the property {@code kilim.Scheduler.numThreads}, or the number of processors. */
    public static int defaultNumberThreads = configuredThreads(Runtime.getRuntime().availableProcessors());

    /** The logger that a new scheduler takes. It prints a {@code Throwable} to stderr, and the rest to stdout. */
    public static Logger defaultLogger = new ConsoleLogger();

    /** Whether {@link #shutdown()} has been called. */
    protected AtomicBoolean shutdown = new AtomicBoolean();

    private volatile Logger logger = defaultLogger;
    /** Null unless tasks are tracked. It guards itself. */
    private volatile Set<Task<?>> tracked = Boolean.getBoolean("kilim.Scheduler.trackTasks") ? newTaskSet() : null;
    private final BlockingPool blockingPool = new BlockingPool();

    static {
        TaskRunner.prepare();
    }

    /** Receives the failures that no one else would see. */
    public interface Logger {
        /** Reports a problem, usually a {@code Throwable}, of a source, usually a task. */
        void log(Object source, Object problem);
    }

    /** Somewhere for an idle worker to sleep, such as a selector, so that it serves the events itself. */
    public interface EventSource {
        /** Takes the right to call {@link #awaitEvents(long)} once, or returns false at once. */
        boolean acquire();

        /**
         * Blocks until there are events, resumes their tasks and gives up the right. It may return early.
         *
         * @param nanos the longest wait; {@code Long.MAX_VALUE} means no limit
         */
        void awaitEvents(long nanos);

        /** Ends the current or the next {@link #awaitEvents(long)}. Any thread may call it. */
        void wakeup();
    }

    /** Creates a scheduler with the {@link #defaultLogger}. */
    public Scheduler() {}

    /** Returns a new {@link AffineScheduler}. With one thread it runs one task at a time, in order of arrival. */
    public static Scheduler make(int numThreads) {
        return new AffineScheduler(numThreads, 0);
    }

    /** Returns the default scheduler, which is made on first use. */
    public static Scheduler getDefaultScheduler() {
        Scheduler current = defaultScheduler;
        return current != null ? current : makeDefault();
    }

    /** Sets the scheduler of tasks that are started without one. */
    public static synchronized void setDefaultScheduler(Scheduler scheduler) {
        defaultScheduler = scheduler;
    }

    /** Returns where {@link Task#prePin()} moves a task to: the default scheduler if that can pin, or a new one. */
    public static synchronized Scheduler getDefaultPinnable() {
        if (pinnableScheduler == null) {
            Scheduler usual = getDefaultScheduler();
            pinnableScheduler = usual.isPinnable() ? usual : make(0);
        }
        return pinnableScheduler;
    }

    /** Sets where {@link Task#prePin()} moves a task to. */
    public static synchronized void setDefaultPinnable(Scheduler scheduler) {
        pinnableScheduler = scheduler;
    }

    /**
     * Makes new tasks, on every scheduler, inherit a value that is bound to the thread from whoever starts them. Call
     * this once for each kind of value.
     *
     * @param capture returns the calling thread's value, or a copy if the value can be changed in place
     * @param install makes such a value the calling thread's. It is given null if {@code capture} returned that.
     */
    public static <T> void addContext(Supplier<T> capture, Consumer<T> install) {
        Context.addCarrier(Objects.requireNonNull(capture, "capture"), Objects.requireNonNull(install, "install"));
    }

    /**
     * Undoes {@link #addContext} for the tasks that start from now on.
     *
     * @param capture the very object that was given there
     * @return whether it had been added
     */
    public static boolean removeContext(Supplier<?> capture) {
        return Context.removeCarrier(capture);
    }

    /** Queues a task on any worker. */
    public void schedule(Task task) {
        schedule(-1, task);
    }

    /**
     * Queues a task for one call of {@link Task#run()}. It may refuse a task that has not run yet.
     *
     * @param worker the index of the worker that must run it, or -1 for any
     */
    public abstract void schedule(int worker, Task task);

    /** Arranges for a timer to fire, unless it is cancelled first. */
    public abstract void scheduleTimer(Timer timer);

    /**
     * Blocks until no task is runnable and no timer is pending. It does not wait for a task that waits for a message,
     * and it does not shut the scheduler down.
     */
    public abstract void idledown();

    /** Says whether no task seems to be queued or running. */
    public abstract boolean isEmptyish();

    /** Returns how many tasks can run at once. */
    public abstract int numThreads();

    /** Says whether {@link Task#pinToThread()} works here. */
    public boolean isPinnable() {
        return true;
    }

    /** Refuses new tasks from now on, and stops being the default. It does not wait: started tasks go on. */
    public void shutdown() {
        shutdown.set(true);
        blockingPool.shutdown();
        synchronized (Scheduler.class) {
            if (defaultScheduler == this) {
                defaultScheduler = null;
            }
            if (pinnableScheduler == this) {
                pinnableScheduler = null;
            }
        }
    }

    /** Says whether {@link #shutdown()} has been called. */
    public boolean isShutdown() {
        return shutdown.get();
    }

    /** Lets idle workers sleep in a source of events. A scheduler may ignore it, as this one does. */
    public void addEventSource(EventSource source) {}

    /** Undoes {@link #addEventSource(EventSource)}. */
    public void removeEventSource(EventSource source) {}

    /** Sets where uncaught failures go. Null silences them. */
    public void setLogger(Logger chosen) {
        logger = chosen;
    }

    /** Passes a problem to this scheduler's logger. It never throws. */
    public final void report(Object source, Object problem) {
        logRelay(this, source, problem);
    }

    /**
     * Makes {@link #dumpTasks()} work for the tasks that start from now on. It slows starting, and keeps each task
     * alive until it ends. The property {@code kilim.Scheduler.trackTasks=true} does this for every scheduler.
     */
    public final synchronized void trackTasks() {
        if (tracked == null) {
            tracked = newTaskSet();
        }
    }

    /**
     * Lists the tasks that have not ended, each with its name, what it is doing or waiting for, and its stack.
     *
     * @throws IllegalStateException unless {@link #trackTasks()} has been called
     */
    public final String dumpTasks() {
        Set<Task<?>> tasks = tracked;
        if (tasks == null) {
            throw new IllegalStateException("tasks are not tracked: call trackTasks() before starting them, "
                                            + "or run with -Dkilim.Scheduler.trackTasks=true");
        }
        List<Task<?>> sorted = new ArrayList<>(tasks);
        sorted.sort(Comparator.comparingInt(task -> task.id));
        StringBuilder dump = new StringBuilder();
        for (Task<?> task : sorted) {
            dump.append(task.dump()).append('\n');
            try {
                for (StackTraceElement frame : task.stack(true)) {
                    dump.append("\tat ").append(frame).append('\n');
                }
            } catch (IllegalStateException unreadable) {
                dump.append("\t(").append(unreadable.getMessage()).append(")\n");
            }
        }
        return dump.toString();
    }

    /** Returns where {@link Task#prePin()} moves this scheduler's tasks to. */
    protected Scheduler getPinnable() {
        return isPinnable() ? this : getDefaultPinnable();
    }

    /**
     * Reads the clock of this scheduler's timers, in nanoseconds. It is never negative and never goes back. A scheduler
     * that overrides it must fire its timers itself, by their {@link Timer#getDeadline()}.
     */
    protected long nanoTime() {
        return Timer.now();
    }

    /**
     * Returns where a call of {@link Task#callBlocking} runs. The scheduler's own pool runs 64 at once, or the
     * property {@code kilim.Scheduler.maxBlockingThreads}, not counting those that are in one of Weft's waits. Further
     * calls wait in order.
     *
     * @param chosen the executor that the task named, or null for the scheduler's own pool
     */
    protected Executor blockingExecutor(Executor chosen) {
        return chosen != null ? chosen : blockingPool;
    }

    /**
     * Says whether other tasks can run while one blocks its thread. If not, a wait for a {@link ReentrantLock} that one
     * of them holds is refused. By default they can if there is more than one thread.
     */
    protected boolean canBlock() {
        return numThreads() != 1;
    }

    /**
     * Tells a scheduler of your own that a task is about to block the calling thread, within {@link Task#run()}: it
     * pauses beneath a plain call or with a JDK lock, waits for a lock, or calls a method such as {@code joinb}. Other
     * tasks need another thread meanwhile.
     */
    protected void beforeBlocking(Task<?> task) {}

    /**
     * Takes the place of {@link #schedule} for such a task, which goes on by itself. It is called once for each {@link
     * #beforeBlocking}, on any thread, and perhaps before that call.
     */
    protected void onUnblocked(Task<?> task) {}

    /** Is called on the task's thread after both of those. The task goes on when it returns. */
    protected void afterBlocking(Task<?> task) {}

    /**
     * Is called on the task's thread before it tries for a JDK lock and after it has released one. A scheduler that
     * decides the order of its tasks can let the threads that wait for such locks take them first.
     */
    protected void onLockUse(Task<?> task) {}

    /**
     * Says whether a task of a scheduler of your own uses the thread locals and the context class loader of the thread
     * that runs it. That is only right for one that never leaves that thread. By default none does.
     */
    protected boolean isPartOfThread(Task<?> task) {
        return false;
    }

    /** Passes a problem to the logger. */
    protected void log(Object source, Object problem) {
        Logger current = logger;
        if (current != null) {
            current.log(source, problem);
        }
    }

    /** Calls {@link #log} on a scheduler, or the {@link #defaultLogger} if that is null. */
    protected static void logRelay(Scheduler scheduler, Object source, Object problem) {
        try {
            if (scheduler != null) {
                scheduler.log(source, problem);
            } else if (defaultLogger != null) {
                defaultLogger.log(source, problem);
            }
        } catch (Throwable loggerFailure) {
            try {
                loggerFailure.printStackTrace();
            } catch (Throwable ignored) {
                // There is no memory or stack to say anything with.
            }
        }
    }

    /** Returns the task that is running on the calling thread, or null. */
    protected static Task getCurrentTask() {
        return (Task) Seat.runningJob();
    }

    /** Sets the task that is running on the calling thread. {@link Task#run()} does this itself. */
    protected static void setCurrentTask(Task task) {
        Seat.swapGuest(task);
    }

    /**
     * Returns what a task that is done has failed with, if that has not reached a joiner, a future, a mailbox or a
     * scope; or else null.
     */
    protected static Throwable unhandledFailure(Task<?> task) {
        return task.logsFailure() && !task.wasCancelled() && !Ending.isKnown(task) ? task.failure() : null;
    }

    /** The thread that is running a task, or null if that is not known. */
    Thread threadOf(Task<?> task) {
        return null;
    }

    /** Queues a task for its first slice. */
    final void admit(Task<?> task) {
        takeOver(task, null);
        schedule(task);
    }

    /** Accepts a task that is new or comes from another scheduler. */
    final void takeOver(Task<?> task, Scheduler previous) {
        if (isShutdown()) {
            throw new RejectedExecutionException("the scheduler has been shut down");
        }
        if (previous != null) {
            previous.untrack(task);
        }
        Set<Task<?>> tasks = tracked;
        if (tasks != null) {
            tasks.add(task);
        }
    }

    final void untrack(Task<?> task) {
        Set<Task<?>> tasks = tracked;
        if (tasks != null) {
            tasks.remove(task);
        }
    }

    private static synchronized Scheduler makeDefault() {
        Scheduler current = defaultScheduler;
        if (current == null) {
            current = make(0);
            defaultScheduler = current;
        }
        return current;
    }

    /** Whether it is the user's choice, and not the machine's, if the default number of workers is 1. */
    static boolean isDefaultNumberChosen() {
        return configuredThreads(0) > 0 || Runtime.getRuntime().availableProcessors() > 1;
    }

    private static int configuredThreads(int otherwise) {
        int configured = Integer.getInteger("kilim.Scheduler.numThreads", 0);
        return configured > 0 ? configured : otherwise;
    }

    private static Set<Task<?>> newTaskSet() {
        return Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));
    }

    private static final class ConsoleLogger implements Logger {
        @Override
        public void log(Object source, Object problem) {
            if (problem instanceof Throwable) {
                synchronized (System.err) {
                    System.err.print((problem instanceof Warning ? "Warning for " : "Exception in ") + source + ": ");
                    ((Throwable) problem).printStackTrace();
                }
            } else {
                System.out.println(problem);
            }
        }
    }
}
