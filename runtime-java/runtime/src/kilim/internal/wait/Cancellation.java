package kilim.internal.wait;

import java.util.concurrent.CancellationException;
import kilim.internal.reflect.Failures;

/** Asks a strand to stop, and throws that at its waits: once for each request, so that it can then clean up. */
public final class Cancellation {
    private Cancellation() {}

    /** Makes the strand's current or next wait throw. After true, the caller must {@link Slices#requeue} it. */
    public static boolean request(Strand strand) {
        return Phases.signal(strand, Phases.CANCEL_REQUESTED | Phases.CANCEL_PENDING);
    }

    /** Whether it has been asked to stop, by a request, a deadline or a failure, and nothing shields it. */
    public static boolean isRequested(Strand strand) {
        return Phases.wasCancelRequested(strand) && !Phases.has(strand, Phases.SHIELDED) || Deadline.hasPassed(strand)
                || Phases.has(strand, Phases.FAILURE_PENDING);
    }

    /** Throws what is pending. Only the strand itself may call it. */
    public static void throwIfPending(Strand strand) {
        if (isPending(strand)) {
            throwPending(strand);
        }
    }

    /** Keeps an exception that was on its way, if what has taken its place is the runtime's way of ending a wait. */
    public static void noteDisplaced(Throwable thrown, Throwable onItsWay) {
        if (onItsWay == null || onItsWay == thrown || thrown instanceof VirtualMachineError) {
            return;
        }
        if (thrown instanceof CancellationException || Strands.current().ownExtras().childsFailure == thrown) {
            Carried.add(thrown, onItsWay);
        }
    }

    /** Whether the strand's next wait throws. Only the strand itself may call it. */
    static boolean isPending(Strand strand) {
        return Phases.isPending(strand.state) && isStillPending(strand);
    }

    private static boolean isStillPending(Strand strand) {
        return !(strand instanceof StandIn && ((StandIn) strand).dropUsedStop()) || Phases.isPending(strand.state);
    }

    /**
     * A child's failure comes first. One cancellation stands for all else that is pending. It is made before anything
     * changes, so that a full heap loses no request.
     */
    private static void throwPending(Strand strand) {
        Throwable failure = Phases.has(strand, Phases.FAILURE_PENDING) ? Scope.takeFailure(strand) : null;
        if (failure != null) {
            strand.extras.childsFailure = failure;
            throw Failures.rethrow(failure);
        }
        if (!isPending(strand)) {
            return;
        }
        boolean requested = Phases.has(strand, Phases.CANCEL_PENDING) && !Phases.has(strand, Phases.SHIELDED);
        CancellationException cancellation =
                new CancellationException(strand + (requested ? " was cancelled" : " has passed a deadline"));
        if (requested) {
            Phases.change(strand, Phases.CANCEL_PENDING, 0);
            if (strand instanceof StandIn) {
                ((StandIn) strand).dropInterrupt();
            }
        }
        Deadline.noteCancellation(strand, cancellation, requested);
        throw cancellation;
    }
}
