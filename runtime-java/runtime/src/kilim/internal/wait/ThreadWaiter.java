package kilim.internal.wait;

import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.locks.LockSupport;
import kilim.Event;
import kilim.EventPublisher;
import kilim.internal.sched.Seat;
import kilim.internal.sched.Spinning;

/** A thread that blocks. Within a task it is a {@link HeldThread}. */
class ThreadWaiter extends Waiter {
    private static final AtomicIntegerFieldUpdater<ThreadWaiter> MAY_PARK =
            AtomicIntegerFieldUpdater.newUpdater(ThreadWaiter.class, "mayPark");

    final Thread thread = Thread.currentThread();
    /** 1 once its thread may park. Until then a waker need not unpark it, which costs more than the rest. */
    private volatile int mayPark;
    /** It is fetched first, as a waiter that is in line must not run out of memory. */
    private final int[] failures = Seat.spinFailures();

    ThreadWaiter() {
        super(null);
    }

    /**
     * As {@link Waits#block}. It can be called again afterwards, and allocates nothing.
     *
     * @param mayGiveUp whether it throws if it keeps other tasks from running for too long
     */
    final Object await(Wait wait, Object brought, long nanos, boolean interruptible, boolean mayGiveUp) {
        Object result = wait.enter(nanos > 0 ? this : null, brought);
        if (result != null || nanos <= 0) {
            return result;
        }
        long start = nanos == Waits.FOREVER ? 0 : System.nanoTime();
        String stall = null;
        try {
            for (long left = nanos;
                    !wait.isOver(this) && left > 0 && stall == null && !(interruptible && thread.isInterrupted());) {
                stall = blockOnce(wait, left, interruptible, mayGiveUp);
                left = nanos == Waits.FOREVER ? nanos : nanos - (System.nanoTime() - start);
            }
        } catch (Throwable failure) {
            wait.abandon(this);
            throw failure;
        }
        result = wait.leave(this);
        if (result == null && stall != null) {
            throw new RejectedExecutionException(stall);
        }
        return result;
    }

    /** Comes before the thread blocks in a wait that is not Weft's. */
    void begin() {}

    /** Comes after that. */
    void end() {}

    /** As {@link #park}. Returns why the wait was given up, or null. */
    String blockOnce(Wait blocker, long nanos, boolean interruptible, boolean mayGiveUp) {
        park(blocker, nanos, interruptible);
        return null;
    }

    @Override
    void wake(EventPublisher publisher, Event event) {
        if (MAY_PARK.getAndAdd(this, 0) != 0) { // the update is a fence
            LockSupport.unpark(thread);
        }
    }

    /** Blocks the thread until it is served, the time is up or, if allowed, an interrupt. The flag stays set. */
    final void park(Object blocker, long nanos, boolean interruptible) {
        long start = System.nanoTime();
        long waited = spin(start, nanos);
        boolean interrupted = false;
        if (!isServed()) {
            mayPark = 1;
        }
        while (!isServed() && waited < nanos && !(interrupted && interruptible)) {
            if (nanos == Waits.FOREVER) {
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
        long limit = Math.min(nanos, Spinning.budget(failures[0]));
        long spun = 0;
        while (!isServed() && spun < limit) {
            spun = Spinning.step(start);
        }
        int count = spun > 0 ? Spinning.count(failures[0], isServed(), spun) : failures[0];
        if (failures[0] != count) { // another thread's count may share the cache line
            failures[0] = count;
        }
        return spun;
    }
}
