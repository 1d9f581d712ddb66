package kilim;

import java.util.concurrent.RejectedExecutionException;
import kilim.internal.StackRoom;
import kilim.internal.Worker;

/**
 * One wait during which a task blocks its thread: a pause that cannot unwind, or a wait for a lock. A built-in
 * scheduler gives the worker's processor to a spare thread meanwhile, and a custom one is told through its hooks.
 *
 * <p>A pause goes through the same states as one that unwinds. Only the wake-up differs: it comes here, and not to the
 * scheduler's queue.
 */
final class HeldThread {
    final Thread thread = Thread.currentThread();
    /** The lock, mailbox or task that is waited for, or null for a pause. */
    final Object awaitedLock;

    /** Null for a thread that waits for a lock and runs no task. */
    private final Task<?> task;
    /** Null unless the thread is a worker, in a slice. */
    private final Worker worker;
    /** Null unless the thread is a custom scheduler's. */
    private final Scheduler custom;
    private final Waiter gate = new Waiter();
    /** Why the wait was given up, or null. */
    private String stall;
    /** Whether a custom scheduler has been told that a wait for a lock is over. The monitor guards it. */
    private boolean toldUnblocked;

    private HeldThread(Task<?> task, Object awaitedLock, boolean wantsSpare) {
        Worker current = Worker.current();
        this.task = task;
        this.awaitedLock = awaitedLock;
        boolean onWorker = current != null && current.runningJob() != null;
        this.worker = onWorker && wantsSpare ? current : null;
        this.custom = !onWorker && task != null ? task.scheduler : null;
        if (task != null) {
            task.ownExtras();
        }
    }

    /** Ends the task's slice, and blocks until its next one begins. */
    static void pause(Task<?> task, byte kind) {
        StackRoom.requireToRelease();
        HeldThread held = new HeldThread(task, null, true);
        boolean mayGiveUp = task.armedTimeout() == null;
        task.markHoldingThread();
        task.extras().heldThread = held;
        TaskRunner.settle(task, kind);
        held.begin();
        while (!held.gate.isServed()) {
            held.await(held.gate, task, Waiter.FOREVER, false, mayGiveUp);
            if (held.stall != null && task.claim()) {
                held.wake();
            } else {
                held.stall = null;
                mayGiveUp = false;
            }
        }
        held.end();
        task.continueOnHeldThread();
        task.setPause(Pauses.YIELD, task.pauseReason);
        held.throwIfStalled();
    }

    /** Prepares a wait for a lock, which lies between {@link #beginLockWait} and {@link #endLockWait}. */
    static HeldThread forLock(Object lock) {
        return new HeldThread(TaskRunner.currentTask(), lock, true);
    }

    /**
     * The same for a method such as {@code joinb}, or null outside a task. It gets no spare, so no other task runs in
     * the middle of it on a scheduler with one thread.
     */
    static HeldThread forBlockingMethod(Object awaited) {
        Task<?> task = TaskRunner.currentTask();
        return task == null ? null : new HeldThread(task, awaited, false);
    }

    void beginLockWait() {
        if (task != null) {
            task.extras().heldThread = this;
        }
        if (worker != null) {
            worker.markUnblocked(); // nothing will say when it can go on, so the scheduler is not idle meanwhile
        }
        begin();
    }

    void endLockWait() {
        tellUnblocked();
        end();
    }

    /** Whoever ends a wait for a lock may call this, so that a custom scheduler knows at once. */
    synchronized void tellUnblocked() {
        if (!toldUnblocked) {
            toldUnblocked = true;
            tell(Hook.UNBLOCKED);
        }
    }

    /** Prepares for another wait, which no one but this thread calls {@link #tellUnblocked} for. */
    void reuse() {
        stall = null;
        toldUnblocked = false;
    }

    /** Lets a paused task go on. Whoever has claimed it calls this. */
    void wake() {
        if (worker != null) {
            worker.markUnblocked();
        }
        tell(Hook.UNBLOCKED);
        gate.onEvent(null, null);
    }

    /** As {@link Waiter#block}. If it may give up, it also returns when other tasks have been kept from running. */
    void await(Waiter waiter, Object blocker, long nanos, boolean interruptible, boolean mayGiveUp) {
        if (worker == null) {
            waiter.block(blocker, nanos, interruptible);
            return;
        }
        long start = System.nanoTime();
        long left = nanos;
        while (!waiter.isServed() && left > 0 && !(interruptible && thread.isInterrupted())) {
            String found = findStall();
            if (found != null && mayGiveUp) {
                stall = found;
                return;
            }
            waiter.block(blocker, Math.min(left, worker.stallCheckNanos()), interruptible);
            left = nanos - (System.nanoTime() - start);
        }
    }

    void throwIfStalled() {
        if (stall != null) {
            throw new RejectedExecutionException(
                    (task == null ? "a listener" : task) + " waits while it holds " + thread.getName() + ", and "
                    + stall + ". A task holds its thread beneath a proxy or other unwoven code, and with a JDK lock.");
        }
    }

    private String findStall() {
        try {
            return worker.findStall();
        } catch (OutOfMemoryError full) {
            return null;
        }
    }

    private void begin() {
        if (worker != null) {
            worker.beginBlocking();
        }
        tell(Hook.BEFORE);
    }

    private void end() {
        if (worker != null) {
            worker.endBlocking(stall != null);
        }
        tell(Hook.AFTER);
        if (task != null) {
            task.extras().heldThread = null;
        }
    }

    private void tell(int hook) {
        if (custom == null) {
            return;
        }
        try {
            if (hook == Hook.BEFORE) {
                custom.beforeBlocking(task);
            } else if (hook == Hook.UNBLOCKED) {
                custom.onUnblocked(task);
            } else {
                custom.afterBlocking(task);
            }
        } catch (Throwable failure) {
            task.reportProblem(failure);
        }
    }

    /** Constants, as an enum or a lambda would have to be loaded in the middle of a wait. */
    private interface Hook {
        int BEFORE = 0;
        int UNBLOCKED = 1;
        int AFTER = 2;
    }
}
