package kilim;

import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import java.util.concurrent.locks.LockSupport;
import kilim.internal.Job;

/**
 * The state of a task, and every change to it. Whoever moves it to QUEUED must pass it to its scheduler, and whoever
 * moves it to RUNNING runs it. So it runs on one thread at a time, and each slice happens before the next.
 *
 * <pre>
 *           | claim()  | signal()  | cancel    | tryBeginSlice() | endSlice()
 *   --------+----------+-----------+-----------+-----------------+--------------------------
 *   NEW     | QUEUED   |           |           | RUNNING         |
 *   QUEUED  |          |           |           | RUNNING         |
 *   RUNNING |          | SIGNALLED | SIGNALLED |                 | WAITING, PAUSED or QUEUED
 *   WAITING | QUEUED   | QUEUED    | QUEUED    | RUNNING         |
 *   PAUSED  | QUEUED   |           | QUEUED    | RUNNING         |
 * </pre>
 *
 * <p>Any thread may claim, signal, cancel or inspect; the rest is for the thread that runs the task. The library's
 * waits use WAITING. They look at their condition again after each wake-up, so a signal that comes early is remembered
 * in the flag SIGNALLED, and one that comes late is harmless. A user's pause uses PAUSED, which a late signal cannot
 * cut short. DONE is final.
 */
@SuppressWarnings("rawtypes")
abstract class TaskState extends Job {
    private static final int NEW = 0;
    private static final int WAITING = 1;
    private static final int PAUSED = 2;
    private static final int QUEUED = 3;
    private static final int RUNNING = 4;
    private static final int DONE = 5;
    private static final int PHASE = 7;

    private static final int SIGNALLED = 1 << 3;
    /** Another thread reads the saved frames, so no slice may begin. */
    private static final int INSPECTED = 1 << 4;
    /** It has paused without leaving its thread, which alone may go on with it: see {@link HeldThread}. */
    private static final int HOLDS_THREAD = 1 << 5;
    private static final int CANCEL_REQUESTED = 1 << 6;
    /** A request has not been thrown yet. */
    private static final int CANCEL_PENDING = 1 << 7;
    /** A {@link Deadline} has passed and has not been thrown yet. It changes under the monitor of the extras. */
    private static final int DEADLINE_PENDING = 1 << 8;
    /** Its class overrides {@link Task#onEvent} or {@link Task#resume}, so those do what a signal would. */
    private static final int HOOKED = 1 << 9;
    private static final int PENDING = CANCEL_PENDING | DEADLINE_PENDING;

    private static final byte NO_RESULT = 0;
    private static final byte VALUE = 1;
    private static final byte FAILURE = 2;
    /** With VALUE or FAILURE: {@link Task#exit} has fixed the result. */
    private static final byte EXITING = 4;

    private static final long INSPECTION_POLL_NANOS = 20_000;
    private static final AtomicIntegerFieldUpdater<TaskState> STATE =
            AtomicIntegerFieldUpdater.newUpdater(TaskState.class, "state");
    private static final AtomicReferenceFieldUpdater<TaskState, TaskExtras> EXTRAS =
            AtomicReferenceFieldUpdater.newUpdater(TaskState.class, TaskExtras.class, "extras");
    private static final AtomicReferenceFieldUpdater<Task, Object> EXIT_RESULT =
            AtomicReferenceFieldUpdater.newUpdater(Task.class, Object.class, "exitResult");

    private volatile int state;
    private volatile TaskExtras extras;

    // The thread that runs the task writes these, and the state orders them.
    private Timeout timeout;
    private Waiter waiter;
    private boolean started;
    /** Whether the task is entered in the pause reason, and must take itself out. */
    private boolean waitOpen;
    private byte pauseKind;
    private byte resultKind;
    private short workerIndex;

    // Waking, from any thread. After true, the caller must queue the task.

    /** Wakes a task that is new, waiting or paused. */
    final boolean claim() {
        for (int seen = state; (seen & PHASE) < QUEUED; seen = state) {
            if (STATE.compareAndSet(this, seen, seen & ~PHASE | QUEUED)) {
                return true;
            }
        }
        return false;
    }

    /** Wakes a waiting task, or makes a running one's next wait fail. Either way it publishes earlier writes. */
    final boolean signal() {
        return signal(0);
    }

    final boolean signalCancel() {
        return signal(CANCEL_REQUESTED | CANCEL_PENDING);
    }

    final boolean signalDeadline() {
        return signal(DEADLINE_PENDING);
    }

    /** Undoes a claim, for a task that a scheduler refused. */
    final void markRefused() {
        change(PHASE, started ? WAITING : NEW);
    }

    // Slices

    /** Returns false if the task is running, holds a thread or is done. */
    final boolean tryBeginSlice() {
        for (int seen = state; (seen & PHASE) < RUNNING && (seen & HOLDS_THREAD) == 0; seen = state) {
            if ((seen & INSPECTED) != 0) {
                LockSupport.parkNanos(this, INSPECTION_POLL_NANOS);
            } else if (STATE.compareAndSet(this, seen, seen & ~(PHASE | SIGNALLED) | RUNNING)) {
                pauseKind = Pauses.YIELD;
                return true;
            }
        }
        return false;
    }

    /** Returns true if the task is at rest, and false if the caller must queue it. */
    final boolean endSlice(byte kind) {
        while (true) {
            int seen = state;
            int phase;
            if (kind == Pauses.PAUSE) {
                phase = (seen & PENDING) == 0 ? PAUSED : QUEUED;
            } else {
                phase = kind != Pauses.YIELD && (seen & SIGNALLED) == 0 ? WAITING : QUEUED;
            }
            if (STATE.compareAndSet(this, seen, seen & ~(PHASE | SIGNALLED) | phase)) {
                return phase != QUEUED;
            }
        }
    }

    /** Comes before {@link #endSlice} for a task that keeps its thread. */
    final void markHoldingThread() {
        change(0, HOLDS_THREAD);
    }

    /** Begins the next slice of a task that kept its thread and has been woken. */
    final void continueOnHeldThread() {
        change(PHASE | SIGNALLED | HOLDS_THREAD, RUNNING);
    }

    /** Prepares for the first slice. */
    final void markStarted() {
        Task<?> task = task();
        started = true;
        if (task.fiber == null) {
            task.fiber = new Fiber(task);
        }
        task.fiber.markAsTask();
    }

    final void markHooked() {
        change(0, HOOKED);
    }

    final void ranOn(int worker) {
        workerIndex = (short) worker;
    }

    /** Notes how the slice is to end. */
    final void setPause(byte kind, PauseReason reason) {
        pauseKind = kind;
        setReason(reason);
    }

    /** Notes that the task is entered in a queue or in lists, which {@link Pauses#dropBrokenWait} can undo. */
    final void openWait(PauseReason reason) {
        setReason(reason);
        waitOpen = true;
    }

    final void closeWait() {
        waitOpen = false;
    }

    // Inspection

    /** Keeps a task that is at rest or queued from running. Returns false if it is on a thread, or is done. */
    final boolean tryBeginInspection() {
        for (int seen = state; (seen & PHASE) < RUNNING && (seen & HOLDS_THREAD) == 0; seen = state) {
            if ((seen & INSPECTED) != 0) {
                LockSupport.parkNanos(this, INSPECTION_POLL_NANOS);
            } else if (STATE.compareAndSet(this, seen, seen | INSPECTED)) {
                return true;
            }
        }
        return false;
    }

    final void endInspection() {
        change(INSPECTED, 0);
    }

    // Cancellation

    /** Once true, it stays so until the task itself acts on it. */
    final boolean hasPendingCancel() {
        return (state & PENDING) != 0;
    }

    final boolean wasCancelRequested() {
        return (state & CANCEL_REQUESTED) != 0;
    }

    final void throwIfCancelled() {
        if (hasPendingCancel()) {
            throw takeCancellation();
        }
    }

    final void clearPendingDeadline() {
        change(DEADLINE_PENDING, 0);
    }

    // Timeouts

    final void startTimeout(long nanos) {
        stopTimeout();
        if (nanos != Waiter.FOREVER) {
            if (timeout == null) {
                timeout = new Timeout(task());
            }
            timeout.arm(nanos);
        }
    }

    final void stopTimeout() {
        if (timeout != null) {
            timeout.cancel();
        }
    }

    /** The timer of the current wait, or null. */
    final Timeout armedTimeout() {
        Timeout own = timeout;
        return own != null && own.isArmed() ? own : null;
    }

    final boolean hasTimedOut() {
        return timeout != null && timeout.isUp();
    }

    // Ending

    final void setValue(Object value) {
        if ((resultKind & EXITING) == 0) {
            setResult(VALUE, value);
        }
    }

    final void setFailure(Throwable failure) {
        setResult(FAILURE, failure);
    }

    final void setExit(boolean failed, Object result) {
        setResult((byte) (EXITING | (failed ? FAILURE : VALUE)), result);
    }

    /** Settles the result, and lets go of the stack. */
    final void markEnding() {
        Task<?> task = task();
        if (resultKind == NO_RESULT) {
            Object assigned = task.exitResult;
            setResult(assigned == null ? NO_RESULT : VALUE, assigned == null ? Task.OK : assigned);
        }
        if (task.fiber != null) {
            task.fiber.reset();
        }
    }

    final void markDone() {
        task().pauseReason = null;
        STATE.lazySet(this, state & CANCEL_REQUESTED | DONE);
        task().done = true;
    }

    /** What ended a task that is done, or null. */
    final Throwable failure() {
        return (resultKind & FAILURE) != 0 ? (Throwable) task().exitResult : null;
    }

    /** What a task that is done gave, or null. */
    final Object value() {
        return (resultKind & VALUE) != 0 ? task().exitResult : null;
    }

    // Reading

    final boolean hasStarted() {
        return started;
    }

    final boolean isQueuedOrRunning() {
        int phase = state & PHASE;
        return phase == QUEUED || phase == RUNNING;
    }

    final boolean isRunning() {
        return (state & PHASE) == RUNNING;
    }

    final boolean holdsThread() {
        return (state & HOLDS_THREAD) != 0;
    }

    final boolean isHooked() {
        return (state & HOOKED) != 0;
    }

    final boolean isInUsersPause() {
        return (state & PHASE) == PAUSED;
    }

    final boolean isPinned() {
        TaskExtras own = extras;
        return own != null && own.pins > 0;
    }

    final boolean hasOpenWait() {
        return waitOpen;
    }

    final byte pauseKind() {
        return pauseKind;
    }

    final int workerIndex() {
        return workerIndex;
    }

    /** Null until something needs them. */
    final TaskExtras extras() {
        return extras;
    }

    final TaskExtras ownExtras() {
        if (extras == null) {
            EXTRAS.compareAndSet(this, null, new TaskExtras());
        }
        return extras;
    }

    final Waiter ownWaiter() {
        if (waiter == null) {
            waiter = new Waiter(task());
        }
        return waiter;
    }

    private Task<?> task() {
        return (Task<?>) this;
    }

    /** Flags, which only a cancellation has, wake a user's pause too. */
    private boolean signal(int flags) {
        while (true) {
            int seen = state;
            int phase = seen & PHASE;
            boolean wakes = flags != 0 ? phase == WAITING || phase == PAUSED : phase == WAITING && (seen & HOOKED) == 0;
            int next = wakes ? seen & ~PHASE | QUEUED : phase == RUNNING ? seen | SIGNALLED : seen;
            if (STATE.compareAndSet(this, seen, next | flags)) {
                return wakes;
            }
        }
    }

    /** Returns the state before. */
    private int change(int cleared, int set) {
        int seen = state;
        while (!STATE.compareAndSet(this, seen, seen & ~cleared | set)) {
            seen = state;
        }
        return seen;
    }

    /** One exception stands for all that is pending. It is made first, so that a full heap loses no request. */
    private CancellationException takeCancellation() {
        CancellationException cancellation = new CancellationException(
                this + ((state & CANCEL_PENDING) != 0 ? " was cancelled" : " has passed a deadline"));
        Deadline.noteCancellation(task(), (change(CANCEL_PENDING, 0) & CANCEL_PENDING) != 0);
        return cancellation;
    }

    /** The same reason is not stored again, which would cost a GC barrier. */
    private void setReason(PauseReason reason) {
        if (task().pauseReason != reason) {
            task().pauseReason = reason;
        }
    }

    private void setResult(byte kind, Object result) {
        resultKind = kind;
        EXIT_RESULT.lazySet(task(), result);
    }
}
