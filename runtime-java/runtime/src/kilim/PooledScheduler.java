package kilim;

import java.util.concurrent.ThreadFactory;
import kilim.internal.frames.StackRoom;
import kilim.internal.sched.Job;
import kilim.internal.sched.WorkerPool;
import kilim.internal.wait.Inspection;
import kilim.internal.wait.Phases;
import kilim.internal.wait.Pins;
import kilim.timerservice.Timer;
import kilim.timerservice.TimerService;

/** What the two built-in schedulers share: workers that steal from each other, and a thread for the timers. */
@SuppressWarnings("rawtypes") // Kilim's signatures
public abstract class PooledScheduler extends Scheduler implements ThreadFactory, TimerService.WatchdogContext {
    private static final int IDLE_POLL_MILLIS = 10;

    private final WorkerPool pool;
    private final TimerService timers;

    PooledScheduler(int numThreads, int queueSize) {
        timers = new TimerService(this);
        int size = numThreads > 0 ? numThreads : Math.max(1, defaultNumberThreads);
        pool = new WorkerPool(
                new PoolOwner(), size, size == 1 && (numThreads > 0 || isDefaultNumberChosen()), queueSize);
    }

    @Override
    public void schedule(int worker, Task task) {
        if (worker < 0) {
            pool.submit(task, !Phases.hasStarted(task));
        } else {
            pool.submitPinned(task, !Phases.hasStarted(task), Pins.workerOf(task), worker);
        }
    }

    @Override
    public void scheduleTimer(Timer timer) {
        timers.submit(timer);
    }

    /** {@inheritDoc} An interrupt is kept for later. */
    @Override
    public void idledown() {
        boolean interrupted = false;
        while (!waitIdle(IDLE_POLL_MILLIS)) {
            interrupted |= Thread.interrupted();
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /**
     * As {@link #idledown()}, but an interrupt ends the wait.
     *
     * @param pollMillis how often to look for cancelled timers; the end of the last task is seen at once
     * @return true if the scheduler is idle, false if the thread was interrupted
     * @throws IllegalStateException if one of this scheduler's tasks calls it, which would wait for itself
     */
    public boolean waitIdle(int pollMillis) {
        if (pool.currentWorker() != null) {
            throw new IllegalStateException("a task cannot wait for its own scheduler to be idle");
        }
        try {
            synchronized (pool) {
                while (!timers.isEmptyLazy(this)) {
                    pool.wait(Math.max(1, pollMillis));
                }
            }
            return true;
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    @Override
    public boolean isEmpty() {
        return pool.isIdle();
    }

    @Override
    public boolean isEmptyish() {
        return pool.isIdle();
    }

    /** Does nothing, as timers have a thread of their own. */
    @Override
    public final void publish(TimerService.WatchdogTask task) {}

    @Override
    public int numThreads() {
        return pool.size();
    }

    /** {@inheritDoc} Each thread ends as soon as it has nothing to do. */
    @Override
    public void shutdown() {
        StackRoom.require();
        super.shutdown();
        pool.shutdown();
        timers.shutdown();
    }

    @Override
    public void addEventSource(EventSource source) {
        pool.addEventSource(source);
    }

    @Override
    public void removeEventSource(EventSource source) {
        pool.removeEventSource(source);
    }

    /** Makes a worker's thread, by {@link TimerService#factory}. Threads are made when there is work for them. */
    @Override
    public Thread newThread(Runnable worker) {
        return TimerService.factory.newThread(worker);
    }

    @Override
    final Thread threadOf(Task<?> task) {
        return pool.threadOf(task);
    }

    private final class PoolOwner implements WorkerPool.Owner {
        @Override
        public Thread newThread(Runnable worker) {
            return PooledScheduler.this.newThread(worker);
        }

        @Override
        public void report(Object source, Object problem) {
            PooledScheduler.this.report(source, problem);
        }

        @Override
        public String explainHold(Job job, StackTraceElement[] trace) {
            return Inspection.explainHold((Task<?>) job, trace);
        }
    }
}
