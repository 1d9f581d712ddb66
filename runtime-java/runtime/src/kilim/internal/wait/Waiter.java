package kilim.internal.wait;

import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.function.BooleanSupplier;
import kilim.Event;
import kilim.EventPublisher;
import kilim.EventSubscriber;

/** A place in a line. A strand has one, and uses it for every wait. A thread that blocks has a {@link ThreadWaiter}. */
public class Waiter implements EventSubscriber, BooleanSupplier {
    private static final AtomicIntegerFieldUpdater<Waiter> SERVED =
            AtomicIntegerFieldUpdater.newUpdater(Waiter.class, "served");

    /** What the waiter brings or is given. This and the links are guarded by the line's lock until it is served. */
    Object item;
    Waiter previous;
    Waiter next;
    /** Set while its strand spins for its turn, and so needs no wake-up. It is cleared under the lock unless served. */
    boolean lingering;

    /** Null unless it is a strand's own. */
    private final Strand strand;
    private volatile int served;

    Waiter(Strand strand) {
        this.strand = strand;
    }

    /** The strand whose own waiter it is, or null. */
    public final Strand strand() {
        return strand;
    }

    /** What it has brought to a line. It needs the line's lock. */
    public final Object item() {
        return item;
    }

    /** Makes the waiter look at its condition again. Call it with no lock held. */
    public final void wake() {
        wake(null, Channel.MESSAGE);
    }

    /** The same, for a waiter that is on a list of listeners. A strand may get an event late, and must look itself. */
    @Override
    public final void onEvent(EventPublisher publisher, Event event) {
        if (strand == null) {
            setServed(true);
        }
        wake(publisher, event);
    }

    /** Whether it has been served. */
    @Override
    public final boolean getAsBoolean() {
        return isServed();
    }

    final boolean isServed() {
        return served != 0;
    }

    /** Publishes {@link #item} too. */
    final void setServed(boolean value) {
        SERVED.lazySet(this, value ? 1 : 0);
    }

    /** As {@link #wake()}, with what a task that overrides {@code onEvent} is told. */
    void wake(EventPublisher publisher, Event event) {
        if (!lingering) {
            Slices.wake(strand, publisher, event);
        }
    }
}
