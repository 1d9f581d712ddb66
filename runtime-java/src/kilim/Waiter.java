package kilim;

import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.locks.LockSupport;

/** A task or a thread that waits. A task has one and uses it for every wait. */
final class Waiter implements EventSubscriber {
    /** The timeout of a wait that has none. */
    static final long FOREVER = Long.MAX_VALUE;

    private static final AtomicIntegerFieldUpdater<Waiter> SERVED =
            AtomicIntegerFieldUpdater.newUpdater(Waiter.class, "served");
    private static final ThreadLocal<int[]> SPIN_FAILURES = new ThreadLocal<int[]>() {
        @Override
        protected int[] initialValue() {
            return new int[1];
        }
    };

    /** What the waiter brings or is given. This and the links are guarded by the queue's lock until it is served. */
    Object item;
    Waiter previous;
    Waiter next;

    private final Task<?> task;
    private final Thread thread;
    private volatile int served;

    Waiter(Task<?> task) {
        this.task = task;
        this.thread = null;
    }

    /** Creates a waiter for the calling thread. */
    Waiter() {
        this.task = null;
        this.thread = Thread.currentThread();
    }

    /** Returns the running task's waiter, or null outside a task. Throws if the task has been cancelled. */
    static Waiter current() throws Pausable {
        throw Fiber.notWoven();
    }

    static Waiter current(Fiber fiber) {
        Task<?> running = Pauses.taskOf(fiber);
        if (running == null) {
            return null;
        }
        running.throwIfCancelled();
        return running.ownWaiter();
    }

    /** As {@link #current()}, for an operation that cannot work outside a task. */
    static Waiter required(String operation) throws Pausable {
        Waiter waiter = current();
        if (waiter == null) {
            throw Pauses.needsTask(operation);
        }
        return waiter;
    }

    /** The task, or null for a thread. */
    Task<?> task() {
        return task;
    }

    boolean isServed() {
        return served != 0;
    }

    /** Publishes {@link #item} too. */
    void setServed(boolean value) {
        SERVED.lazySet(this, value ? 1 : 0);
    }

    Object takeItem() {
        Object taken = item;
        item = null;
        return taken;
    }

    /** Makes the waiter look at its condition again. Call it with no lock held. */
    void wake() {
        if (task != null) {
            task.wakeFromWait();
        } else {
            LockSupport.unpark(thread);
        }
    }

    /** A thread listens for one event only, so that serves it. A task may get one late, and must look for itself. */
    @Override
    public void onEvent(EventPublisher publisher, Event event) {
        if (task == null) {
            setServed(true);
        }
        wake();
    }

    /** Blocks the thread until it is served, the time is up or, if allowed, an interrupt. The flag stays set. */
    void block(Object blocker, long nanos, boolean interruptible) {
        long start = System.nanoTime();
        long waited = spin(start, nanos);
        boolean interrupted = false;
        while (!isServed() && waited < nanos && !(interrupted && interruptible)) {
            if (nanos == FOREVER) {
                LockSupport.park(blocker);
            } else {
                LockSupport.parkNanos(blocker, nanos - waited);
                waited = System.nanoTime() - start;
            }
            interrupted |= Thread.interrupted();
        }
        if (interrupted) {
            thread.interrupt();
        }
    }

    /** An answer from a task often comes sooner than this thread could fall asleep. Returns the time spent. */
    private long spin(long start, long nanos) {
        int[] failures = SPIN_FAILURES.get();
        long limit = Math.min(nanos, Spinning.budget(failures[0]));
        long spun = 0;
        while (!isServed() && spun < limit) {
            spun = System.nanoTime() - start;
        }
        if (spun > 0) {
            failures[0] = Spinning.count(failures[0], isServed(), spun);
        }
        return spun;
    }
}
