package kilim.internal.wait;

import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import kilim.EventSubscriber;
import kilim.PauseReason;
import kilim.internal.frames.Fibers;
import kilim.internal.sched.Job;
import kilim.internal.sched.Seat;

/**
 * Whoever waits: a task, or the {@link StandIn} of a thread outside any. It owns the cancellation, the deadlines and
 * the locks. {@link Strands} says which one is calling, {@link Phases} changes its state, and {@link Waits} makes it
 * wait.
 *
 * <p>{@code Task} extends it, so that a task is one object. Users' subclasses inherit whatever is not private to this
 * package, so that is only what Kilim's {@code Task} has.
 */
public abstract class Strand extends Job implements EventSubscriber {
    private static final AtomicReferenceFieldUpdater<Strand, Extras> EXTRAS =
            AtomicReferenceFieldUpdater.newUpdater(Strand.class, Extras.class, "extras");

    /** It is set before there is any strand. */
    static Host host;

    /** Why the task last paused. */
    protected PauseReason pauseReason;

    /** Whether the task has ended. */
    protected volatile boolean done;

    /** See {@link Phases}. */
    volatile int state;
    /** Null until something needs them. */
    volatile Extras extras;

    // The thread that runs the strand writes these, and the state orders them.
    /** The last wait in which it unwound. */
    Wait wait;
    /** Whether it is still in that wait. If so while it runs, an error has skipped the twin that would end it. */
    boolean inWait;
    /** Whether a cancellation ends that wait. */
    boolean cancellable;
    /** Null until it first waits for anything but time. */
    Waiter waiter;
    boolean started;
    byte pauseKind;
    short workerIndex;
    private Timeout timeout;

    static {
        Seat.prepare();
        Fibers.mayHaveStrands = true;
    }

    /** Creates a strand that has not started. */
    protected Strand() {}

    /**
     * Queues a paused task.
     *
     * @return true if this call queued it
     */
    public abstract boolean resume();

    /** Is called on entering and on leaving each pause. An override may throw to stop the task. */
    public void checkKill() {}

    final Extras ownExtras() {
        if (extras == null) {
            EXTRAS.compareAndSet(this, null, new Extras());
        }
        return extras;
    }

    final Waiter ownWaiter() {
        if (waiter == null) {
            waiter = new Waiter(this);
        }
        return waiter;
    }

    final void startTimeout(long nanos) {
        stopTimeout();
        if (nanos != Waits.FOREVER) {
            if (timeout == null) {
                timeout = new Timeout(this);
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
}
