package kilim;

/**
 * The waiting logic of mailboxes, locks and semaphores: tasks and threads in one line, served in order.
 *
 * <p>A waiter joins the line under the lock and then waits. Whoever has what it wants takes it out of the line and
 * hands that over, still under the lock, and wakes it afterwards. A waiter that gives up takes the lock too, so it
 * either leaves with nothing or finds that it has been served, and nothing is lost between the two.
 */
abstract class WaitQueue extends SpinLock {
    private Waiter first;
    /** Null while at most one waits, which saves the common case a store. */
    private Waiter last;

    /** Takes back what a waiter was given, when its task is killed before it can use it. No lock is held. */
    void takeBack(Object item) {}

    /** A waiter has left the line unserved. No lock is held. */
    void afterWithdrawal() {}

    /** Needs the lock. */
    final Waiter firstWaiter() {
        return first;
    }

    /** Needs the lock. */
    final void enqueue(Waiter waiter, Object item) {
        waiter.item = item;
        waiter.setServed(false);
        if (first == null) {
            first = waiter;
            return;
        }
        Waiter tail = last == null ? first : last;
        tail.next = waiter;
        waiter.previous = tail;
        last = waiter;
    }

    /** Gives the first waiter a result, which is not null. Needs the lock; wake the waiter after releasing it. */
    final Waiter serveFirst(Object result) {
        Waiter waiter = first;
        unlink(waiter);
        waiter.item = result;
        waiter.setServed(true);
        return waiter;
    }

    /** Pauses a task that is in line, with this as its {@link PauseReason}. Returns its result, or null on timeout. */
    final Object awaitTurn(long nanos) throws Pausable {
        throw Fiber.notWoven();
    }

    final Object awaitTurn(long nanos, Fiber fiber) {
        Task<?> task = fiber.task;
        Waiter waiter = task.ownWaiter();
        boolean resumed = fiber.inTransit();
        boolean over = false;
        try {
            if (resumed) {
                fiber.togglePause();
                task.checkKill();
                over = waiter.isServed() || task.hasPendingCancel() || task.hasTimedOut();
            } else {
                task.checkKill();
                task.startTimeout(nanos);
            }
        } catch (Throwable failure) {
            abandon(task, waiter);
            throw failure;
        }
        if (!over) {
            task.suspend(Pauses.WAIT, (PauseReason) this, fiber);
            return null;
        }
        task.stopTimeout();
        Object result = collect(waiter);
        if (result == null) {
            task.throwIfCancelled(); // had it been served, the cancellation would wait for the next pause
        }
        return result;
    }

    /** Blocks a thread that has joined the line. Returns its result, or null if it gave up. */
    final Object blockForTurn(Waiter waiter, long nanos, boolean interruptible) {
        waiter.block(this, nanos, interruptible);
        return collect(waiter);
    }

    private void abandon(Task<?> task, Waiter waiter) {
        task.stopTimeout();
        Object result = collect(waiter);
        if (result != null) {
            takeBack(result);
        }
    }

    private Object collect(Waiter waiter) {
        return waiter.isServed() ? waiter.takeItem() : leave(waiter);
    }

    /** Leaves the line. Returns the result if the waiter has been served after all, or else null. */
    private Object leave(Waiter waiter) {
        latch();
        try {
            if (waiter.isServed()) {
                return waiter.takeItem();
            }
            unlink(waiter);
            waiter.item = null;
        } finally {
            unlatch();
        }
        afterWithdrawal();
        return null;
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
