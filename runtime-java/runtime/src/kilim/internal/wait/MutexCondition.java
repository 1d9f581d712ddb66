package kilim.internal.wait;

import java.util.Date;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;

/** A condition of a {@link Mutex}. Its waiters block their threads, each of which leaves its processor to a spare. */
public final class MutexCondition extends WaitQueue implements Condition {
    private final Mutex lock;

    /** Creates a condition on which no one waits. */
    public MutexCondition(Mutex lock) {
        this.lock = lock;
    }

    /** Throws if the thread has been interrupted, and clears its flag. */
    public static void throwIfInterrupted() throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }

    @Override
    public void await() throws InterruptedException {
        await(Waits.FOREVER, TimeUnit.NANOSECONDS);
    }

    @Override
    public void awaitUninterruptibly() {
        if (!awaitSignal(Waits.FOREVER, ThreadWaiter.STOP)) {
            ThreadWaiter.throwIfStopped();
        }
    }

    @Override
    public long awaitNanos(long nanos) throws InterruptedException {
        long start = System.nanoTime();
        await(nanos, TimeUnit.NANOSECONDS);
        return Math.max(0, nanos) - (System.nanoTime() - start);
    }

    @Override
    public boolean await(long time, TimeUnit unit) throws InterruptedException {
        throwIfInterrupted();
        if (awaitSignal(unit.toNanos(time), ThreadWaiter.ANY_INTERRUPT)) {
            return true;
        }
        throwIfInterrupted();
        return false;
    }

    @Override
    public boolean awaitUntil(Date deadline) throws InterruptedException {
        return await(Math.max(0, deadline.getTime()) - System.currentTimeMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public void signal() {
        signalFirst();
    }

    @Override
    public void signalAll() {
        boolean more = true;
        while (more) {
            more = signalFirst();
        }
    }

    @Override
    public String toString() {
        return "a condition of " + lock;
    }

    @Override
    protected Object enter(Waiter waiter, Object item) {
        latch();
        enqueue(waiter, null);
        unlatch();
        lock.releaseAll();
        return null;
    }

    private boolean signalFirst() {
        lock.requireHeld();
        latchFirst();
        Waiter waiter = firstWaiter() == null ? null : serveFirst(DONE);
        unlatch();
        if (waiter != null) {
            waiter.wake();
        }
        return waiter != null;
    }

    private boolean awaitSignal(long nanos, int heeds) {
        int holds = lock.requireHeld();
        ThreadWaiter waiter = HeldThread.forWait(this, true);
        boolean signalled = waiter.await(this, null, nanos, heeds, false) != null;
        lock.relock(waiter, holds);
        return signalled;
    }
}
