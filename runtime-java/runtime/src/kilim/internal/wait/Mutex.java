package kilim.internal.wait;

import kilim.PauseReason;
import kilim.internal.frames.StackRoom;
import kilim.internal.sched.Backlog;
import kilim.internal.sched.Spinning;
import kilim.internal.sched.Worker;

/**
 * A reentrant lock that belongs to a task, or to a thread outside any. A waiter's item is the owner that it would be.
 * Whoever releases the lock makes the first waiter the owner, unless that one only wants to be woken and try again.
 */
public final class Mutex extends WaitQueue {
    /** The item of a waiter that will compete for the lock. */
    private static final Object RETRY = new Object();
    private static final int SPINS = 40;
    private static final long SPIN_NANOS = 250;

    /** Null for a lock whose waiters all block. */
    private final PauseReason reason;
    /** A strand, a thread or null. It is written under the latch. */
    private volatile Object owner;

    // Only the owner writes these.
    private int holds;
    private Thread takenOn;
    /** The links among the locks that the owner holds, if it is a task. */
    private Mutex earlier;
    private Mutex later;

    /** Creates a lock that is free. */
    public Mutex(PauseReason reason) {
        this.reason = reason;
    }

    /** A task, a thread or null. */
    public Object owner() {
        return owner;
    }

    /** The thread on which the owner took the lock, or null if it is free. */
    public Thread takenOn() {
        return owner == null ? null : takenOn;
    }

    /** How many times the caller holds the lock. */
    public int holdCount() {
        return owner == Strands.lockOwner() ? holds : 0;
    }

    /** Takes the lock, and blocks the thread meanwhile. Returns false if the time ran out, or on an interrupt. */
    public boolean block(long nanos, boolean interruptible, boolean fair) {
        if (Waits.attempt(this, null) != null || nanos > 0 && spin()) {
            return true;
        }
        ThreadWaiter waiter = HeldThread.forWait(this, true);
        int heeds = interruptible ? ThreadWaiter.ANY_INTERRUPT : ThreadWaiter.STOP;
        boolean taken = waiter.await(this, fair ? null : RETRY, nanos, heeds, nanos == Waits.FOREVER) != null;
        if (!taken && !interruptible) {
            ThreadWaiter.throwIfStopped();
        }
        return taken;
    }

    /** Undoes one taking of the lock. */
    public void unlock() {
        StackRoom.requireToRelease();
        requireHeld();
        if (--holds == 0) {
            releaseAll();
        }
    }

    @Override
    public String toString() {
        Object holder = owner;
        return "lock@" + Integer.toHexString(hashCode()) + (holder == null ? " (free)" : " (held by " + holder + ")");
    }

    @Override
    protected Object enter(Waiter waiter, Object item) {
        Object caller = Strands.lockOwner();
        if (owner == caller) {
            holds = Math.incrementExact(holds);
            return DONE;
        }
        if (caller instanceof Strand) {
            ((Strand) caller).ownExtras(); // before the lock is taken, in case memory has run out
        }
        if (waiter instanceof ThreadWaiter) {
            refuseDeadlock(caller);
        }
        return take(caller, waiter, item == RETRY ? RETRY : caller);
    }

    @Override
    protected boolean isOver(Waiter waiter) {
        if (waiter.isServed() && waiter.item == RETRY && take(Strands.lockOwner(), waiter, RETRY) != null) {
            waiter.item = DONE;
        }
        return waiter.isServed() && waiter.item != RETRY;
    }

    @Override
    protected Object leave(Waiter waiter) {
        Object result = super.leave(waiter);
        if (result == RETRY) {
            return take(Strands.lockOwner(), null, null); // so that the wake-up is not wasted
        }
        return result == null || result == DONE ? result : entered(result);
    }

    @Override
    protected void takeBack(Object item) {
        if (item != RETRY) {
            passOn();
        }
    }

    @Override
    protected boolean needsTasks(int depth) {
        Object holder = owner;
        return holder instanceof Strand && needsTasks((Strand) holder, depth);
    }

    @Override
    protected PauseReason reason() {
        return reason;
    }

    /** Returns how many times. */
    int requireHeld() {
        Object caller = Strands.lockOwner();
        if (owner != caller) {
            throw new IllegalMonitorStateException(caller + " does not hold " + this);
        }
        return holds;
    }

    /** Takes the lock again after a wait on a condition, with a waiter that was made before it was given up. */
    void relock(ThreadWaiter waiter, int count) {
        waiter.await(this, null, Waits.FOREVER, ThreadWaiter.NO_INTERRUPT, false);
        holds = count;
    }

    /** Releases the lock, however many times it is held. */
    void releaseAll() {
        if (later != null) {
            later.earlier = earlier;
        } else if (owner instanceof Strand) {
            ((Strand) owner).extras.locks = earlier;
            Backlog.setUrgent((Strand) owner, earlier != null);
        }
        if (earlier != null) {
            earlier.later = later;
        }
        earlier = null;
        later = null;
        passOn();
    }

    private Object take(Object caller, Waiter waiter, Object item) {
        latch();
        boolean isFree = owner == null;
        if (isFree) {
            owner = caller;
        } else {
            enqueue(waiter, item);
        }
        unlatch();
        return isFree ? entered(caller) : null;
    }

    /** The new owner calls this once. */
    private Object entered(Object caller) {
        holds = 1;
        takenOn = Thread.currentThread();
        if (caller instanceof Strand) {
            Extras extras = ((Strand) caller).extras;
            earlier = extras.locks;
            if (earlier != null) {
                earlier.later = this;
            }
            extras.locks = this;
            Backlog.setUrgent((Strand) caller, true);
        }
        return DONE;
    }

    private void passOn() {
        latch();
        Waiter heir = firstWaiter();
        owner = heir == null || heir.item == RETRY ? null : heir.item;
        if (heir != null) {
            if (heir.strand() != null) {
                Backlog.setUrgent(heir.strand(), true);
            }
            serveFirst(heir.item);
        }
        unlatch();
        if (heir != null) {
            heir.wake();
        }
    }

    /** A holder that is running is usually about to let go. */
    private boolean spin() {
        for (int i = 0; Spinning.HELPS && i < SPINS; i++) {
            Spinning.pause(SPIN_NANOS);
            if (owner == null && enter(null, null) != null) {
                return true;
            }
        }
        return false;
    }

    private void refuseDeadlock(Object caller) {
        Object holder = owner;
        if (!(holder instanceof Strand)) {
            return;
        }
        if (((Strand) holder).extras.pinnedThread == Thread.currentThread()) {
            throw new IllegalStateException(
                    caller + " cannot wait for " + this
                    + ", whose holder is pinned to the waiting thread. Use a PausableLock, or do not pin the holder.");
        }
        if (caller instanceof Strand && Worker.current() == null
                && Strand.host.wouldStarve((Strand) caller, (Strand) holder)) {
            throw new IllegalStateException(
                    caller + " cannot wait for " + this
                    + ", whose holder needs the custom scheduler's only thread. Use a PausableLock.");
        }
    }
}
