package kilim.internal.wait;

import kilim.Event;
import kilim.EventPublisher;
import kilim.internal.frames.StackRoom;

/** The wait for a task to end. */
public final class Ending extends Gate {
    private final Strand target;

    private Ending(Strand target) {
        this.target = target;
    }

    /** Returns the wait for a task, and notes that someone wants to know how it ends. */
    public static Ending of(Strand target) {
        Extras extras = target.ownExtras();
        if (extras.ending == null) {
            synchronized (extras) {
                extras.ending = extras.ending != null ? extras.ending : new Ending(target);
            }
        }
        return extras.ending;
    }

    /** Whether {@link #of} has been called. */
    public static boolean isWanted(Strand target) {
        return target.extras != null && target.extras.ending != null;
    }

    /** Tells those who wait. It follows the end, as they look at that after they have made the wait. */
    public static void announce(Strand target) {
        if (isWanted(target)) {
            target.extras.ending.wakeAll();
        }
    }

    /** Runs an action when the task ends, or now if it has. */
    public void then(Runnable action) {
        StackRoom.require();
        Waiter listener = new Waiter(null) {
            @Override
            void wake(EventPublisher publisher, Event event) {
                action.run();
            }
        };
        if (super.enter(listener, null) != null) {
            action.run();
        }
    }

    @Override
    protected Object enter(Waiter waiter, Object item) {
        if (waiter != null && !isOpen() && (waiter.strand() != null ? waiter.strand() : Strands.task()) == target) {
            throw new IllegalStateException(target + " cannot wait for its own end");
        }
        return super.enter(waiter, item);
    }

    @Override
    protected boolean isOpen() {
        return target.done;
    }

    @Override
    protected boolean canBePolled() {
        return true;
    }

    @Override
    protected void report(Throwable failure) {
        Strand.host.report(target, failure);
    }

    @Override
    public String toString() {
        return "the end of task " + target.hashCode();
    }
}
