package kilim.internal.wait;

import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.locks.LockSupport;
import kilim.Event;
import kilim.EventPublisher;
import kilim.internal.sched.BlockingPool;
import kilim.internal.sched.Seat;
import kilim.internal.sched.Spinning;

/** A thread that blocks. Within a task it is a {@link HeldThread}. */
class ThreadWaiter extends Waiter {
    // Which interrupts a wait heeds. Any other is kept for later.
    static final int NO_INTERRUPT = 0;
    /** Only one that {@linkplain StandIn#stop stops a blocking call}. The caller then needs {@link #throwIfStopped}. */
    static final int STOP = 1;
    static final int ANY_INTERRUPT = 2;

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

    /** Follows a wait that heeded {@link #STOP} and got nothing. */
    static void throwIfStopped() {
        StandIn stopped = StandIn.ofStoppedCall();
        if (stopped != null) {
            Cancellation.throwIfPending(stopped);
        }
    }

    /**
     * As {@link Waits#block}. It can be called again afterwards, and allocates nothing.
     *
     * @param mayGiveUp whether it throws if it keeps other tasks from running for too long
     */
    final Object await(Wait wait, Object brought, long nanos, int heeds, boolean mayGiveUp) {
        Object result = wait.enter(nanos > 0 ? this : null, brought);
        if (result != null || nanos <= 0) {
            return result;
        }
        long start = nanos == Waits.FOREVER ? 0 : System.nanoTime();
        String stall = null;
        try {
            for (long left = nanos; !wait.isOver(this) && left > 0 && stall == null && !isCutShort(heeds);) {
                stall = blockOnce(wait, left, heeds, mayGiveUp);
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
    String blockOnce(Wait blocker, long nanos, int heeds, boolean mayGiveUp) {
        park(blocker, nanos, heeds);
        return null;
    }

    @Override
    void wake(EventPublisher publisher, Event event) {
        if (MAY_PARK.getAndAdd(this, 0) != 0) { // the update is a fence
            LockSupport.unpark(thread);
        }
    }

    /** Whether the thread has an interrupt that the wait heeds. */
    final boolean isCutShort(int heeds) {
        return thread.isInterrupted() && endsOnInterrupt(heeds);
    }

    /** Blocks the thread until it is served, the time is up or it heeds an interrupt. The flag stays set. */
    final void park(Object blocker, long nanos, int heeds) {
        long start = System.nanoTime();
        long waited = spin(start, nanos);
        if (isServed() || waited >= nanos) {
            return;
        }
        mayPark = 1;
        BlockingPool pool = BlockingPool.beginWait();
        boolean interrupted = false;
        while (!isServed() && waited < nanos && !(interrupted && endsOnInterrupt(heeds))) {
            if (nanos == Waits.FOREVER) {
                LockSupport.park(blocker);
            } else {
                LockSupport.parkNanos(blocker, nanos - waited);
                waited = System.nanoTime() - start;
            }
            interrupted |= Thread.interrupted();
        }
        if (pool != null) {
            pool.endWait();
        }
        if (interrupted) {
            thread.interrupt();
        }
    }

    private static boolean endsOnInterrupt(int heeds) {
        return heeds == ANY_INTERRUPT || heeds == STOP && StandIn.ofStoppedCall() != null;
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
