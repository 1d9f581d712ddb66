package kilim.internal.wait;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import kilim.internal.frames.Unwinding;
import kilim.internal.reflect.Failures;

/**
 * The one rule for a cancellation that meets a real exception. The cancellation goes on, and <em>carries</em> the other
 * as suppressed, whether the runtime or a {@code try} with resources put it there. Where the cancellation would stop,
 * at a deadline or at the end of a task, it stands for what it carries.
 *
 * <p>A {@link TaskExit} is carried as an exception is, so that the task still ends.
 */
public final class Carried {
    /** Exceptions can suppress each other in a circle. */
    private static final int MAX_DEPTH = 8;

    private Carried() {}

    /** What has really been thrown: the first exception that a cancellation carries, with the rest suppressed. */
    public static Throwable behind(Throwable thrown) {
        if (isReal(thrown)) {
            return thrown; // even if the heap is full
        }
        List<Throwable> real = realIn(thrown);
        if (real.isEmpty()) {
            return thrown;
        }
        for (Throwable later : real) {
            suppress(real.get(0), later);
        }
        return real.get(0);
    }

    /** Has what ended a wait carry all that is real in an exception that it displaces. Says whether any is. */
    static boolean add(Throwable carrier, Throwable displaced) {
        List<Throwable> found = realIn(displaced);
        for (Throwable real : found) {
            boolean endsExit = real instanceof TaskExit && !(carrier instanceof CancellationException);
            suppress(carrier, endsExit ? ((TaskExit) real).failure : real);
        }
        return !found.isEmpty();
    }

    /** Adds an exception, which may be null, unless it is there already. */
    private static void suppress(Throwable first, Throwable later) {
        boolean isKnown = later == null || later == first;
        for (Throwable each : first.getSuppressed()) {
            isKnown |= each == later;
        }
        if (!isKnown) {
            first.addSuppressed(later);
        }
    }

    private static boolean isReal(Throwable thrown) {
        return thrown instanceof TaskExit
                || !(thrown instanceof CancellationException || thrown instanceof Unwinding
                        || Failures.isTrace(thrown));
    }

    private static List<Throwable> realIn(Throwable thrown) {
        List<Throwable> found = new ArrayList<>();
        collect(thrown, found, 0);
        return found;
    }

    private static void collect(Throwable thrown, List<Throwable> found, int depth) {
        if (isReal(thrown)) {
            found.add(thrown);
        } else if (depth < MAX_DEPTH) {
            for (Throwable suppressed : thrown.getSuppressed()) {
                collect(suppressed, found, depth + 1);
            }
        }
    }
}
