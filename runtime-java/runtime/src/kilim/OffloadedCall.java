package kilim;

import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import kilim.internal.StackRoom;

/**
 * One call of {@link Task#callBlocking}, which runs on another thread while its task pauses. The task never goes on
 * before the call has returned or is sure not to start. The monitor guards the fields until the call is over.
 */
final class OffloadedCall<T> implements Runnable, PauseReason {
    private final Waiter waiter;
    private final Context context = Context.captureForCall();
    /** Null once it has started or been withdrawn. */
    private Callable<T> call;
    private Thread thread;
    /** Whether it was withdrawn or interrupted. */
    private boolean stopped;
    private boolean returned;
    private T value;
    private Throwable failure;
    /** Publishes the outcome. */
    private volatile boolean over;

    private OffloadedCall(Waiter waiter, Callable<T> call) {
        this.waiter = waiter;
        this.call = call;
    }

    /**
     * Returns the call's value, even if the task has been cancelled meanwhile.
     *
     * @param chosen null for the scheduler's own
     * @param wrap whether a checked failure is wrapped
     */
    static <T> T call(Executor chosen, Callable<T> call, boolean wrap) throws Pausable {
        Waiter waiter = Waiter.required("Task.callBlocking");
        Task<?> task = waiter.task();
        StackRoom.require();
        OffloadedCall<T> job = new OffloadedCall<>(waiter, call);
        Throwable kill = null;
        task.checkKill();
        task.startTimeout(Waiter.FOREVER - 1); // a timer that never fires makes every scheduler's idledown() wait
        try {
            executorOf(task, chosen).execute(job);
        } catch (Throwable refusal) {
            kill = refusal; // an executor that fails may have queued the call all the same
        }
        try {
            while (!job.isOver(kill != null || task.hasPendingCancel())) {
                Pauses.awaitQuietly(job);
                kill = kill != null ? kill : checkKill(task);
            }
        } finally {
            StackRoom.requireToRelease();
            task.stopTimeout();
        }
        if (kill != null) {
            throw Overrides.<RuntimeException>rethrow(kill);
        }
        return job.outcome(wrap);
    }

    @Override
    public void run() {
        Callable<T> started = start();
        if (started == null) {
            return;
        }
        try {
            value = context.call(started, waiter.task());
            returned = true;
        } catch (Throwable thrown) {
            failure = thrown;
        }
        synchronized (this) {
            thread = null;
            over = true;
        }
        if (stopped) {
            Thread.interrupted(); // it is not for the executor's next job
        }
        waiter.wake();
    }

    @Override
    @SuppressWarnings("rawtypes")
    public boolean isValid(Task task) {
        return !over;
    }

    @Override
    public String toString() {
        return "a blocking call";
    }

    private static Executor executorOf(Task<?> task, Executor chosen) {
        if (task.scheduler == null && chosen != null) {
            return chosen;
        }
        return (task.scheduler != null ? task.scheduler : Scheduler.getDefaultScheduler()).blockingExecutor(chosen);
    }

    private static Throwable checkKill(Task<?> task) {
        try {
            task.checkKill();
            return null;
        } catch (Throwable kill) {
            return kill;
        }
    }

    private synchronized Callable<T> start() {
        Callable<T> started = call;
        call = null;
        thread = started == null ? thread : Thread.currentThread();
        return started;
    }

    private synchronized boolean isOver(boolean stop) {
        if (stop && !over && !stopped) {
            stopped = true;
            call = null;
            if (thread == null) {
                over = true;
            } else {
                thread.interrupt();
            }
        }
        return over;
    }

    /** A value, or a failure that came first, leaves the cancellation for the task's next wait. */
    private T outcome(boolean wrap) {
        if (returned) {
            return value;
        }
        if (stopped) {
            try {
                waiter.task().throwIfCancelled();
            } catch (CancellationException cancellation) {
                if (failure != null) {
                    cancellation.addSuppressed(failure);
                }
                throw cancellation;
            }
        }
        if (wrap) {
            throw Futures.fromElsewhere(failure);
        }
        Futures.addTaskFrames(failure);
        throw Overrides.<RuntimeException>rethrow(failure);
    }
}
