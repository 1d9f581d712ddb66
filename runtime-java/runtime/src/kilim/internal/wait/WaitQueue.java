package kilim.internal.wait;

import kilim.internal.frames.StackRoom;

/**
 * A wait with a line of tasks and threads, served in order.
 *
 * <p>A waiter joins the line under the lock and then waits. Whoever has what it wants takes it out of the line and
 * hands that over, still under the lock, and wakes it afterwards. A waiter that gives up takes the lock too, so it
 * either leaves with nothing or finds that it has been served, and nothing is lost between the two.
 */
public abstract class WaitQueue extends Wait {
    private Waiter first;
    /** Null while at most one waits, which saves the common case a store. */
    private Waiter last;

    /** Creates an empty line. */
    protected WaitQueue() {}

    /** Takes the lock at the start of an operation that does not come through {@link Waits}. */
    public final void latchFirst() {
        StackRoom.requireToRelease();
        latch();
    }

    /** Takes back what a waiter was given, when its strand is killed before it can use it. No lock is held. */
    protected void takeBack(Object item) {}

    /** A waiter has left the line unserved. No lock is held. */
    protected void afterWithdrawal() {}

    /** Needs the lock. */
    protected final Waiter firstWaiter() {
        return first;
    }

    /** Adds a waiter, unless it is null, and returns null. Needs the lock. */
    protected final Object enqueue(Waiter waiter, Object item) {
        if (waiter == null) {
            return null;
        }
        waiter.item = item;
        waiter.setServed(false);
        if (first == null) {
            first = waiter;
        } else {
            Waiter tail = last == null ? first : last;
            tail.next = waiter;
            waiter.previous = tail;
            last = waiter;
        }
        return null;
    }

    /** Gives the first waiter a result, which is not null. Needs the lock; wake the waiter after releasing it. */
    protected final Waiter serveFirst(Object result) {
        Waiter waiter = first;
        if (last == null) {
            first = null; // reading its links first would fetch the waiter from another core twice
        } else {
            unlink(waiter);
        }
        waiter.item = result;
        waiter.setServed(true);
        return waiter;
    }

    @Override
    protected Object leave(Waiter waiter) {
        Object result = waiter.isServed() || !tryWithdraw(waiter) ? waiter.item : null;
        waiter.item = null;
        return result;
    }

    @Override
    protected final void abandon(Waiter waiter) {
        if (waiter.isServed() || !tryWithdraw(waiter)) {
            takeBack(waiter.item);
        }
        waiter.item = null;
    }

    /** Returns false if the waiter has been served after all. */
    private boolean tryWithdraw(Waiter waiter) {
        latch();
        boolean left = !waiter.isServed();
        if (left) {
            unlink(waiter);
        }
        unlatch();
        if (left) {
            afterWithdrawal();
        }
        return left;
    }

    private void unlink(Waiter waiter) {
        Waiter before = waiter.previous;
        Waiter after = waiter.next;
        if (before == null) {
            first = after;
        } else {
            before.next = after;
            waiter.previous = null;
        }
        if (after != null) {
            after.previous = before;
            waiter.next = null;
        } else if (last != null) {
            last = before;
        }
    }
}
