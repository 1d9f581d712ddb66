package kilim;

import java.util.concurrent.TimeUnit;
import kilim.internal.StackRoom;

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
    /** The links among the locks that the owner holds, if it is a task. Only the owner touches them. */
    private PausableLock earlier;
    private PausableLock later;

    /** Creates a lock that is free. */
    public PausableLock() {}

    /** Takes the lock, and pauses until it is free. */
    public void lock() throws Pausable {
        acquire(Waiter.required("PausableLock.lock"), Waiter.FOREVER);
    }

    /** Takes the lock if it is free or the caller holds it. */
    public boolean tryLock() {
        StackRoom.require();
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
        StackRoom.requireToRelease();
        Object caller = requireHeld();
        if (--holds == 0) {
            releaseFrom(caller instanceof Task ? ((Task<?>) caller).extras() : null);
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
        Task<?> task = TaskRunner.currentTask();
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
        if (caller instanceof Task) {
            ((Task<?>) caller).ownExtras(); // before the lock is taken, in case memory has run out
        }
        latch(this);
        try {
            if (owner != null) {
                if (waiter != null) {
                    enqueue(waiter, item);
                }
                return false;
            }
            owner = caller;
        } finally {
            unlatch(this);
        }
        entered(caller);
        return true;
    }

    /** The new owner calls this once. */
    void entered(Object caller) {
        holds = 1;
        takenOn = Thread.currentThread();
        if (caller instanceof Task) {
            TaskExtras extras = ((Task<?>) caller).extras();
            earlier = extras.locks;
            if (earlier != null) {
                earlier.later = this;
            }
            extras.locks = this;
        }
    }

    /** Releases the lock, and takes it off the list in its owner's extras, which are null for a thread. */
    void releaseFrom(TaskExtras extras) {
        if (later != null) {
            later.earlier = earlier;
        } else if (extras != null) {
            extras.locks = earlier;
        }
        if (earlier != null) {
            earlier.later = later;
        }
        earlier = null;
        later = null;
        release();
    }

    /** Passes the lock on, however many times it is held. */
    private void release() {
        Waiter heir;
        latch(this);
        try {
            heir = firstWaiter();
            owner = heir == null || heir.item == RETRY ? null : heir.item;
            if (heir != null) {
                serveFirst(heir.item);
            }
        } finally {
            unlatch(this);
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
        StackRoom.require();
        Object caller = waiter.task() instanceof PlainCalls.StandIn ? Thread.currentThread() : waiter.task();
        if (enterOrJoin(caller, nanos > 0 ? waiter : null, caller)) {
            return true;
        }
        if (nanos <= 0 || awaitTurn(nanos) == null) {
            return false;
        }
        entered(caller);
        return true;
    }
}
