package kilim.internal.wait;

import java.util.concurrent.CancellationException;

/** Asks a strand to stop, and throws that at its waits: once for each request, so that it can then clean up. */
public final class Cancellation {
    private Cancellation() {}

    /** Makes the strand's current or next wait throw. After true, the caller must {@link Slices#requeue} it. */
    public static boolean request(Strand strand) {
        return Phases.signal(strand, Phases.CANCEL_REQUESTED | Phases.CANCEL_PENDING);
    }

    /** Whether it has been asked to stop, or is within a deadline that has passed. */
    public static boolean isRequested(Strand strand) {
        return Phases.wasCancelRequested(strand) || Deadline.hasPassed(strand);
    }

    /** Throws what is pending. Only the strand itself may call it. */
    public static void throwIfPending(Strand strand) {
        if (isPending(strand)) {
            throw take(strand);
        }
    }

    static boolean isPending(Strand strand) {
        return Phases.has(strand, Phases.PENDING);
    }

    /** One exception stands for all that is pending. It is made first, so that a full heap loses no request. */
    private static CancellationException take(Strand strand) {
        CancellationException cancellation = new CancellationException(
                strand + (Phases.has(strand, Phases.CANCEL_PENDING) ? " was cancelled" : " has passed a deadline"));
        int before = Phases.change(strand, Phases.CANCEL_PENDING, 0);
        Deadline.noteCancellation(strand, cancellation, (before & Phases.CANCEL_PENDING) != 0);
        return cancellation;
    }
}
