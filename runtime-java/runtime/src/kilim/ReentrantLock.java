package kilim;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import kilim.internal.wait.Mutex;
import kilim.internal.wait.MutexCondition;
import kilim.internal.wait.Waits;

/**
 * A lock for code that is not pausable. It belongs to the task, which may hold it across pauses and threads, or to the
 * thread where no task runs. Prefer {@link PausableLock}, whose waiters need no thread.
 *
 * <p>A task that has to wait blocks its thread, and a spare thread takes the worker's place so that the holder can
 * go on. The wait throws {@code IllegalStateException} if that cannot help: the holder is pinned to the waiting thread,
 * or both are on a custom scheduler that {@linkplain Scheduler#canBlock cannot block}.
 *
 * <p>Within {@link Task#callBlocking}, cancelling the task ends any wait for it or for one of its conditions.
 *
 * <p>The inherited methods that list or count waiting threads do not see this lock's waiters.
 */
public class ReentrantLock extends java.util.concurrent.locks.ReentrantLock {
    private static final long serialVersionUID = 1L;

    private transient Mutex core = new Mutex(null);

    static {
        TaskRunner.prepare();
    }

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
        core.block(Waits.FOREVER, false, isFair());
    }

    @Override
    public void lockInterruptibly() throws InterruptedException {
        tryLock(Waits.FOREVER, TimeUnit.NANOSECONDS);
    }

    @Override
    public boolean tryLock() {
        return Waits.attempt(core, null) != null;
    }

    @Override
    public boolean tryLock(long timeout, TimeUnit unit) throws InterruptedException {
        MutexCondition.throwIfInterrupted();
        if (core.block(unit.toNanos(timeout), true, isFair())) {
            return true;
        }
        MutexCondition.throwIfInterrupted();
        return false;
    }

    @Override
    public void unlock() {
        core.unlock();
    }

    /** Returns a condition whose waiters block as those of {@link #lock()} do. */
    @Override
    public Condition newCondition() {
        return new MutexCondition(core);
    }

    @Override
    public int getHoldCount() {
        return core.holdCount();
    }

    /** Says whether the calling task, or thread if it runs none, holds the lock. */
    @Override
    public boolean isHeldByCurrentThread() {
        return core.holdCount() > 0;
    }

    @Override
    public boolean isLocked() {
        return core.owner() != null;
    }

    /** Returns the thread on which the holder took the lock, or null if it is free. */
    @Override
    public Thread getOwner() {
        return core.takenOn();
    }

    @Override
    public String toString() {
        return core.toString();
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        core = new Mutex(null);
    }
}
