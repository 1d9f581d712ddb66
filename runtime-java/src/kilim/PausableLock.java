package kilim;

import java.util.concurrent.TimeUnit;

/**
 * A reentrant lock on which tasks pause. It belongs to the task, which may hold it across pauses and threads. Waiters
 * get it in the order in which they came. If a task ends while it holds the lock, the lock is released and the
 * scheduler's logger is told. A plain thread can use {@link #tryLock()} and {@link #unlock()}.
 */
public final class PausableLock extends WaitQueue implements PauseReason {
    /** The item of a waiter that wants no more than to be woken, and will then compete for the lock. */
    static final Object RETRY = new Object();

    /** Written by the owner. Others read it only to report it. */
    Thread takenOn;

    /** A task, a thread or null. It is written under the latch. A waiter's item is the owner that it would be. */
    private volatile Object owner;
    /** Only the owner touches it. */
    private int holds;

    /** Creates a lock that is free. */
    public PausableLock() {}

    /** Takes the lock, and pauses until it is free. */
    public void lock() throws Pausable {
        acquire(Waiter.required("PausableLock.lock"), Waiter.FOREVER);
    }

    /** Takes the lock if it is free or the caller holds it. */
    public boolean tryLock() {
        return enterOrJoin(caller(), null, null);
    }

    /** As {@link #lock()}, but returns false if it is not free in time. A timeout of 0 or less does not wait. */
    public boolean tryLock(long timeout, TimeUnit unit) throws Pausable {
        return acquire(Waiter.required("PausableLock.tryLock"), unit.toNanos(timeout));
    }

    /**
     * Undoes one taking of the lock.
     *
     * @throws IllegalMonitorStateException if the caller does not hold it
     */
    public void unlock() {
        Object caller = requireHeld();
        if (--holds == 0) {
            if (caller instanceof Task) {
                ((Task<?>) caller).ties.removeLock(this);
            }
            release();
        }
    }

    /** Says whether anyone holds the lock. */
    public boolean isLocked() {
        return owner != null;
    }

    /** Returns how many times the calling task, or thread if it runs none, holds the lock. */
    public int getHoldCount() {
        return owner == caller() ? holds : 0;
    }

    /** Says whether another holds the lock. */
    @Override
    @SuppressWarnings("rawtypes")
    public boolean isValid(Task task) {
        Object holder = owner;
        return holder != null && holder != task;
    }

    @Override
    public String toString() {
        Object holder = owner;
        return "lock@" + Integer.toHexString(hashCode()) + (holder == null ? " (free)" : " (held by " + holder + ")");
    }

    /** The calling task, or thread if it runs none. */
    static Object caller() {
        Task<?> task = Scheduler.getCurrentTask();
        return task != null ? task : Thread.currentThread();
    }

    Object owner() {
        return owner;
    }

    Object requireHeld() {
        Object caller = caller();
        if (owner != caller) {
            throw new IllegalMonitorStateException(caller + " does not hold " + this);
        }
        return caller;
    }

    /** Takes the lock for {@code caller}. If another has it, the waiter, if any, joins the line with the item. */
    boolean enterOrJoin(Object caller, Waiter waiter, Object item) {
        if (owner == caller) {
            holds = Math.incrementExact(holds);
            return true;
        }
        latch();
        try {
            if (owner != null) {
                if (waiter != null) {
                    enqueue(waiter, item);
                }
                return false;
            }
            owner = caller;
        } finally {
            unlatch();
        }
        entered(caller);
        return true;
    }

    /** The new owner calls this once. */
    void entered(Object caller) {
        holds = 1;
        takenOn = Thread.currentThread();
        if (caller instanceof Task) {
            ((Task<?>) caller).ownTies().addLock(this);
        }
    }

    /** Passes the lock on, however many times it is held. */
    void release() {
        Waiter heir;
        latch();
        try {
            heir = firstWaiter();
            owner = heir == null || heir.item == RETRY ? null : heir.item;
            if (heir != null) {
                serveFirst(heir.item);
            }
        } finally {
            unlatch();
        }
        if (heir != null) {
            heir.wake();
        }
    }

    @Override
    void takeBack(Object item) {
        release();
    }

    private boolean acquire(Waiter waiter, long nanos) throws Pausable {
        Task<?> task = waiter.task();
        if (enterOrJoin(task, nanos > 0 ? waiter : null, task)) {
            return true;
        }
        if (nanos <= 0 || awaitTurn(nanos) == null) {
            return false;
        }
        entered(task);
        return true;
    }
}
