package kilim;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import kilim.internal.Spinning;
import kilim.internal.StackRoom;
import kilim.internal.Worker;

/**
 * A lock for code that is not pausable. It belongs to the task, which may hold it across pauses and threads, or to the
 * thread where no task runs. Prefer {@link PausableLock}, whose waiters need no thread.
 *
 * <p>A task that has to wait blocks its thread, and a spare thread takes the worker's place so that the holder can
 * go on. The wait throws {@code IllegalStateException} if that cannot help: the holder is pinned to the waiting thread,
 * or both are on a custom scheduler with one thread.
 *
 * <p>The inherited methods that list or count waiting threads do not see this lock's waiters.
 */
public class ReentrantLock extends java.util.concurrent.locks.ReentrantLock {
    private static final long serialVersionUID = 1L;
    private static final int SPINS = 40;
    private static final long SPIN_NANOS = 250;

    private transient PausableLock core = new PausableLock();

    /** Creates a lock that a newcomer may take ahead of those that wait. */
    public ReentrantLock() {}

    /** Creates a lock that, if {@code fair}, goes to its waiters in order. */
    public ReentrantLock(boolean fair) {
        super(fair);
    }

    /** Calls {@link Task#prePin()} on the calling task. This lock does not need it. */
    public void preLock() throws Pausable {
        Task.getCurrentTask().prePin();
    }

    @Override
    public void lock() {
        acquire(Waiter.FOREVER, false);
    }

    @Override
    public void lockInterruptibly() throws InterruptedException {
        tryLock(Waiter.FOREVER, TimeUnit.NANOSECONDS);
    }

    @Override
    public boolean tryLock() {
        return core.tryLock();
    }

    @Override
    public boolean tryLock(long timeout, TimeUnit unit) throws InterruptedException {
        throwIfInterrupted();
        if (acquire(unit.toNanos(timeout), true)) {
            return true;
        }
        throwIfInterrupted();
        return false;
    }

    @Override
    public void unlock() {
        core.unlock();
    }

    /** Returns a condition whose waiters block as those of {@link #lock()} do. */
    @Override
    public Condition newCondition() {
        return new LockCondition(this, core);
    }

    @Override
    public int getHoldCount() {
        return core.getHoldCount();
    }

    /** Says whether the calling task, or thread if it runs none, holds the lock. */
    @Override
    public boolean isHeldByCurrentThread() {
        return core.getHoldCount() > 0;
    }

    @Override
    public boolean isLocked() {
        return core.isLocked();
    }

    /** Returns the thread on which the holder took the lock, or null if it is free. */
    @Override
    public Thread getOwner() {
        return core.isLocked() ? core.takenOn : null;
    }

    @Override
    public String toString() {
        return core.toString();
    }

    static void throwIfInterrupted() throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }

    /** Takes the lock again after a wait on a condition, with a waiter that was made before it was given up. */
    void relock(Waiter waiter, HeldThread held) {
        Object caller = PausableLock.caller();
        if (!core.enterOrJoin(caller, waiter, caller)) {
            core.blockForTurn(waiter, Waiter.FOREVER, false, held, false);
            core.entered(caller);
        }
    }

    private boolean acquire(long nanos, boolean interruptible) {
        StackRoom.require();
        Object caller = PausableLock.caller();
        if (core.enterOrJoin(caller, null, null) || nanos > 0 && spinFor(caller)) {
            return true;
        }
        long start = System.nanoTime();
        Waiter waiter = new Waiter();
        HeldThread held = HeldThread.forLock(this);
        while (true) {
            long left = nanos == Waiter.FOREVER ? nanos : nanos - (System.nanoTime() - start);
            if (nanos <= 0 || left <= 0 || interruptible && Thread.currentThread().isInterrupted()) {
                return core.enterOrJoin(caller, null, null); // a wake-up that it may have had is not wasted
            }
            refuseDeadlock(caller);
            if (core.enterOrJoin(caller, waiter, isFair() ? caller : PausableLock.RETRY)) {
                return true;
            }
            Object result = core.blockForTurn(waiter, left, interruptible, held, nanos == Waiter.FOREVER);
            if (result == caller) {
                core.entered(caller);
                return true;
            }
            if (result == null) {
                held.throwIfStalled();
            }
        }
    }

    /** A holder that is running is usually about to let go. */
    private boolean spinFor(Object caller) {
        for (int i = 0; Spinning.HELPS && i < SPINS; i++) {
            Spinning.pause(SPIN_NANOS);
            if (!core.isLocked() && core.enterOrJoin(caller, null, null)) {
                return true;
            }
        }
        return false;
    }

    private void refuseDeadlock(Object caller) {
        Object owner = core.owner();
        if (!(owner instanceof Task)) {
            return;
        }
        Task<?> holder = (Task<?>) owner;
        if (holder.extras().pinnedThread == Thread.currentThread()) {
            throw new IllegalStateException(
                    caller + " cannot wait for " + this
                    + ", whose holder is pinned to the waiting thread. Use a PausableLock, or do not pin the holder.");
        }
        Scheduler scheduler = holder.scheduler;
        if (caller instanceof Task && scheduler != null && ((Task<?>) caller).scheduler == scheduler
                && Worker.current() == null && scheduler.numThreads() == 1) {
            throw new IllegalStateException(
                    caller + " cannot wait for " + this
                    + ", whose holder needs the custom scheduler's only thread. Use a PausableLock.");
        }
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        core = new PausableLock();
    }
}
