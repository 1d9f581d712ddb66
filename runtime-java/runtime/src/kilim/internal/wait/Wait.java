package kilim.internal.wait;

import kilim.PauseReason;
import kilim.Task;
import kilim.internal.sched.SpinLock;

/**
 * Something to wait for. It says how to register, look and clean up, and {@link Waits} does the rest: unwinding or
 * holding the thread, the timeout, the deadline and the cancellation. The waiter's own thread calls these methods.
 *
 * <p>Most waits guard a few fields, so each has a lock, in the cache line of what it guards.
 */
public abstract class Wait extends SpinLock implements PauseReason {
    /** The result of a wait that has nothing more to say. */
    protected static final Object DONE = new Object();

    private static final int MAX_DEPTH = 32;

    /** Creates a wait. */
    protected Wait() {}

    /**
     * Returns the result if there is no need to wait. Otherwise it arranges for the waiter to be woken, and returns
     * null. If it throws, it has arranged nothing.
     *
     * @param waiter null if the caller will not wait
     * @param item what the caller brings, such as a message
     */
    protected abstract Object enter(Waiter waiter, Object item);

    /**
     * Says whether the wait is over. It is asked before the first pause and after each, since any may be for nothing.
     */
    protected boolean isOver(Waiter waiter) {
        return waiter.isServed();
    }

    /** Undoes {@link #enter}. Returns the result, or null if the wait was not over. */
    protected abstract Object leave(Waiter waiter);

    /** As {@link #leave}, but passes on what the waiter was given. If that fails, it can be tried again. */
    protected void abandon(Waiter waiter) {
        leave(waiter);
    }

    /** Whether a continuation may pause and try again, since that loses it no more than its place in the line. */
    protected boolean canBePolled() {
        return false;
    }

    /**
     * Whether it may need a task that is queued, and so may never end while none can run. Any thread may ask.
     *
     * @param depth how many waits the question has come through
     */
    protected boolean needsTasks(int depth) {
        return true;
    }

    /** The same for a wait on another strand, whose fields it reads without order. */
    protected static boolean needsTasks(Strand other, int depth) {
        HeldThread held = other.extras == null ? null : other.extras.heldThread;
        if (held == null && (Phases.isQueuedOrRunning(other) || other.done)) {
            return Phases.isQueuedOrRunning(other) && !Phases.isRunning(other);
        }
        Wait wait = held != null ? held.wait : other.inWait ? other.wait : null;
        return wait == null || depth == MAX_DEPTH || wait.needsTasks(depth + 1);
    }

    /** May spin for the answer of a thread, before the first pause. Returns true if the wait is over. */
    boolean linger(Strand strand, Waiter waiter) {
        return false;
    }

    /** What {@link Task#getPauseReason()} shows. */
    protected PauseReason reason() {
        return this;
    }

    @Override
    @SuppressWarnings("rawtypes")
    public final boolean isValid(Task task) {
        return true;
    }

    /** Completes "it waits for". */
    @Override public abstract String toString();
}
