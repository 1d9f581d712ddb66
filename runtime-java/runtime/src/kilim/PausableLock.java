package kilim;

import java.util.concurrent.TimeUnit;
import kilim.internal.wait.Mutex;
import kilim.internal.wait.Waits;

/**
 * A reentrant lock on which tasks pause. It belongs to the task, which may hold it across pauses and threads. Waiters
 * get it in the order in which they came. If a task ends while it holds the lock, the lock is released and the
 * scheduler's logger is told. A plain thread can use {@link #tryLock()} and {@link #unlock()}.
 */
public final class PausableLock implements PauseReason {
    private final Mutex mutex = new Mutex(this);

    static {
        TaskRunner.prepare();
    }

    /** Creates a lock that is free. */
    public PausableLock() {}

    /** Takes the lock, and pauses until it is free. */
    public void lock() throws Pausable {
        Waits.await(mutex, null, Waits.FOREVER);
    }

    /** Takes the lock if it is free or the caller holds it. */
    public boolean tryLock() {
        return Waits.attempt(mutex, null) != null;
    }

    /** As {@link #lock()}, but returns false if it is not free in time. A timeout of 0 or less does not wait. */
    public boolean tryLock(long timeout, TimeUnit unit) throws Pausable {
        return Waits.await(mutex, null, unit.toNanos(timeout)) != null;
    }

    /**
     * Undoes one taking of the lock.
     *
     * @throws IllegalMonitorStateException if the caller does not hold it
     */
    public void unlock() {
        mutex.unlock();
    }

    /** Says whether anyone holds the lock. */
    public boolean isLocked() {
        return mutex.owner() != null;
    }

    /** Returns how many times the calling task, or thread if it runs none, holds the lock. */
    public int getHoldCount() {
        return mutex.holdCount();
    }

    /** Says whether another holds the lock. */
    @Override
    @SuppressWarnings("rawtypes")
    public boolean isValid(Task task) {
        Object holder = mutex.owner();
        return holder != null && holder != task;
    }

    @Override
    public String toString() {
        return mutex.toString();
    }
}
