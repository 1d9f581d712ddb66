package kilim.internal.wait;

import java.util.concurrent.TimeUnit;
import kilim.timerservice.Timer;

/**
 * A timer on the clock of a strand's scheduler. A strand has one for all its timed waits, and only it sets the timer.
 */
class Timeout extends Timer {
    /** A hooked strand is told through its waiter, which makes up for a failure in the hook. */
    Timeout(Strand strand) {
        super(Phases.has(strand, Phases.HOOKED) ? strand.ownWaiter() : strand);
    }

    /** It comes from the subscriber, which saves every sleeping task a field. */
    Strand strand() {
        return es instanceof Strand ? (Strand) es : ((Waiter) es).strand();
    }

    final void arm(long nanos) {
        setTimer(nanos, TimeUnit.NANOSECONDS);
        try {
            Strand.host.submit(strand(), this);
        } catch (Throwable failure) {
            cancel();
            throw failure;
        }
    }

    final boolean isArmed() {
        return getDeadline() >= 0;
    }

    /** Whether the time is up. If not, the timer is submitted again, as a custom scheduler may have fired it early. */
    final boolean isUp() {
        if (!isArmed()) {
            return false;
        }
        if (hasExpired()) {
            return true;
        }
        Strand.host.submit(strand(), this);
        return false;
    }

    @Override
    protected final long readClock() {
        return Strand.host.clockOf(strand());
    }
}
