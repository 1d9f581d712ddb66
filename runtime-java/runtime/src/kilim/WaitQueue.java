package kilim;

import kilim.internal.Job;
import kilim.internal.SpinLock;
import kilim.internal.StackRoom;
import kilim.internal.Worker;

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
        if (waiter.task() != null) {
            waiter.task().openWait((PauseReason) this);
        }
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
        if (last == null) {
            first = null; // reading its links first would fetch the waiter from another core twice
        } else {
            unlink(waiter);
        }
        waiter.item = result;
        waiter.setServed(true);
        return waiter;
    }

    /** Pauses a task that is in line, with this as its {@link PauseReason}. Returns its result, or null on timeout. */
    final Object awaitTurn(long nanos) throws Pausable {
        return awaitTurn(nanos, PlainCalls.fiber());
    }

    final Object awaitTurn(long nanos, Fiber given) {
        Fiber fiber = Pauses.forWaiting(given);
        if (fiber == null) {
            given.togglePause(); // the stack is only being looked at
            return null;
        }
        Task<?> task = fiber.task;
        Waiter waiter = task.ownWaiter();
        boolean resumed = fiber.inTransit();
        if (resumed) {
            fiber.togglePause();
            StackRoom.requireToRelease();
        }
        try {
            task.checkKill();
            if (!resumed) {
                resumed = Job.expectsOutsider(task) && linger(task, waiter);
                task.startTimeout(resumed ? Waiter.FOREVER : nanos);
            }
            while (!resumed || !waiter.isServed() && !task.hasPendingCancel() && !task.hasTimedOut()) {
                if (Pauses.suspend(Pauses.WAIT, (PauseReason) this, fiber)) {
                    return null;
                }
                resumed = true;
                task.checkKill();
            }
        } catch (Throwable failure) {
            abandon(task);
            throw failure;
        }
        task.stopTimeout();
        Object result = collect(waiter);
        task.closeWait();
        if (result == null) {
            task.throwIfCancelled(); // had it been served, the cancellation would wait for the next pause
        }
        return result;
    }

    /** Blocks a thread that has joined the line. Returns its result, or null if it gave up. */
    final Object blockForTurn(Waiter waiter, long nanos) {
        waiter.blockVisibly(this, nanos);
        return collect(waiter);
    }

    /** The same for a wait that leaves the thread's processor to a spare. */
    final Object blockForTurn(Waiter waiter, long nanos, boolean interruptible, HeldThread held, boolean mayGiveUp) {
        held.reuse();
        held.beginLockWait();
        held.await(waiter, this, nanos, interruptible, mayGiveUp);
        Object result = collect(waiter);
        held.endLockWait();
        return result;
    }

    /** Ends a task's wait, and passes on what it was given. If that fails, it can be tried again. */
    final void abandon(Task<?> task) {
        task.stopTimeout();
        Waiter waiter = task.ownWaiter();
        if (waiter.isServed() || !tryLeave(waiter)) {
            takeBack(waiter.item);
            waiter.item = null;
        }
        task.closeWait();
    }

    /** Returns true if the waiter was served while its worker had nothing else to do. */
    private boolean linger(Task<?> task, Waiter waiter) {
        Worker worker = Worker.current();
        if (worker == null || task.isHooked()) {
            return false;
        }
        waiter.lingering = true;
        if (worker.linger(task, waiter)) {
            waiter.lingering = false;
            return true;
        }
        latch(this);
        waiter.lingering = false;
        unlatch(this);
        return waiter.isServed();
    }

    private Object collect(Waiter waiter) {
        return waiter.isServed() || !tryLeave(waiter) ? waiter.takeItem() : null;
    }

    /** Returns false if the waiter has been served after all. */
    private boolean tryLeave(Waiter waiter) {
        latch(this);
        boolean left = !waiter.isServed();
        if (left) {
            unlink(waiter);
            waiter.item = null;
        }
        unlatch(this);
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
