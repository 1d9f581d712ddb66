package kilim.internal.wait;

import java.util.function.BooleanSupplier;
import kilim.Event;
import kilim.EventPublisher;
import kilim.internal.frames.StackRoom;

/** The wait for a task to end. */
public final class Ending extends Gate {
    /** Serves for every task that has ended. */
    private static final Ending OVER = new Ending(null);

    private final Strand target;
    /** How many will be given the task's failure. The monitor guards it, and the next. */
    private int claims;
    /** A failure that was not logged because of them. */
    private Throwable unlogged;
    /** Whether anyone has been told how the task ended. */
    private volatile boolean isKnown;

    private Ending(Strand target) {
        this.target = target;
    }

    /** Returns the wait for a task, which is made if need be. */
    public static Ending of(Strand target) {
        Extras extras = target.ownExtras();
        if (extras.ending == null) {
            synchronized (extras) {
                extras.ending = extras.ending != null ? extras.ending : new Ending(target);
            }
        }
        return extras.ending;
    }

    /** As {@link #of}, but it makes nothing for a task that is known to have succeeded. */
    public static Ending toJoin(Strand target, boolean succeeded) {
        return succeeded ? OVER : of(target);
    }

    /** Whether anyone has been told how a task has failed. */
    public static boolean isKnown(Strand target) {
        return isWanted(target) && target.extras.ending.isKnown;
    }

    private static boolean isWanted(Strand target) {
        return target.extras != null && target.extras.ending != null;
    }

    /** Tells those who wait. It follows the end, as they look at that after they have made the wait. */
    public static void announce(Strand target) {
        if (isWanted(target)) {
            target.extras.ending.wakeAll();
        }
    }

    /** Logs what has ended a task, unless someone is waiting to be given it. */
    public static void reportUnlessAwaited(Strand target, Throwable failure) {
        if (!isWanted(target) || !target.extras.ending.holdBack(failure)) {
            Strand.host.report(target, failure);
        }
    }

    /** Notes that the caller will be given the task's failure. */
    public synchronized void claim() {
        claims++;
    }

    /** Undoes a claim that has not been met. If it was the last, a failure that was held back is logged after all. */
    public void disclaim() {
        Throwable failure;
        synchronized (this) {
            failure = --claims == 0 ? unlogged : null;
        }
        if (failure != null) {
            report(failure);
        }
    }

    /** Runs an action when the task ends, or now if it has. The action says whether it has passed that on. */
    public void then(BooleanSupplier action) {
        StackRoom.require();
        Waiter listener = new Waiter(null) {
            @Override
            void wake(EventPublisher publisher, Event event) {
                told(action.getAsBoolean() ? DONE : null);
            }
        };
        if (super.enter(listener, null) != null) {
            told(action.getAsBoolean() ? DONE : null);
        }
    }

    @Override
    protected Object enter(Waiter waiter, Object item) {
        if (isOpen()) {
            return told(DONE);
        }
        if (waiter != null && (waiter.strand() != null ? waiter.strand() : Strands.task()) == target) {
            throw new IllegalStateException(target + " cannot wait for its own end");
        }
        return told(super.enter(waiter, item));
    }

    @Override
    protected Object leave(Waiter waiter) {
        return told(super.leave(waiter));
    }

    @Override
    protected boolean isOpen() {
        return target == null || target.done;
    }

    @Override
    protected boolean canBePolled() {
        return true;
    }

    @Override
    protected boolean needsTasks(int depth) {
        return needsTasks(target, depth);
    }

    @Override
    protected void report(Throwable failure) {
        Strand.host.report(target, failure);
    }

    @Override
    public String toString() {
        return target == null ? "nothing" : "the end of task " + target.hashCode();
    }

    private synchronized boolean holdBack(Throwable failure) {
        unlogged = claims > 0 ? failure : null;
        return claims > 0;
    }

    private Object told(Object result) {
        if (result != null && !isKnown) {
            isKnown = true;
        }
        return result;
    }
}
