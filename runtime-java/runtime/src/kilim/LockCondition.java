package kilim;

import java.util.Date;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import kilim.internal.StackRoom;

/** A condition of a {@link ReentrantLock}. Its waiters are threads, each of which leaves its processor to a spare. */
final class LockCondition extends WaitQueue implements Condition {
    private final ReentrantLock lock;
    private final PausableLock core;

    LockCondition(ReentrantLock lock, PausableLock core) {
        this.lock = lock;
        this.core = core;
    }

    @Override
    public void await() throws InterruptedException {
        await(Waiter.FOREVER, TimeUnit.NANOSECONDS);
    }

    @Override
    public void awaitUninterruptibly() {
        awaitSignal(Waiter.FOREVER, false);
    }

    @Override
    public long awaitNanos(long nanos) throws InterruptedException {
        long start = System.nanoTime();
        await(nanos, TimeUnit.NANOSECONDS);
        return Math.max(0, nanos) - (System.nanoTime() - start);
    }

    @Override
    public boolean await(long time, TimeUnit unit) throws InterruptedException {
        ReentrantLock.throwIfInterrupted();
        if (awaitSignal(unit.toNanos(time), true)) {
            return true;
        }
        ReentrantLock.throwIfInterrupted();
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

    private boolean signalFirst() {
        StackRoom.require();
        core.requireHeld();
        latch(this);
        Waiter waiter = firstWaiter() == null ? null : serveFirst(this);
        unlatch(this);
        if (waiter != null) {
            waiter.wake();
        }
        return waiter != null;
    }

    private boolean awaitSignal(long nanos, boolean interruptible) {
        StackRoom.require();
        core.requireHeld();
        int holds = core.getHoldCount();
        Waiter waiter = new Waiter();
        HeldThread held = HeldThread.forLock(this);
        latch(this);
        enqueue(waiter, null);
        unlatch(this);
        for (int i = 0; i < holds; i++) {
            core.unlock();
        }
        boolean signalled = blockForTurn(waiter, nanos, interruptible, held, false) != null;
        lock.relock(waiter, held);
        for (int i = 1; i < holds; i++) {
            core.enterOrJoin(core.owner(), null, null);
        }
        return signalled;
    }
}
