package kilim.internal.reflect;

import java.util.concurrent.CompletionException;

/** The ways in which the runtime passes on a failure that is not its own. */
public final class Failures {
    /** A future that failed once can be awaited for ever after, and its exception must not grow for ever. */
    private static final int MAX_TRACES = 8;

    private Failures() {}

    /** Throws any exception, checked or not, as woven code does through a twin that declares none. */
    @SuppressWarnings("unchecked")
    public static <E extends Throwable> RuntimeException rethrow(Throwable failure) throws E {
        throw(E) failure;
    }

    /** Throws an unchecked failure as it is, and a checked one inside a {@code CompletionException}. */
    public static RuntimeException unchecked(Throwable failure) {
        throw rethrow(isChecked(failure) ? new CompletionException(failure) : failure);
    }

    /** As {@link #unchecked}, for a failure on another thread, which gains the frames of the task that gets it. */
    public static RuntimeException fromElsewhere(Throwable failure) {
        throw unchecked(isChecked(failure) ? failure : withTaskFrames(failure));
    }

    /** Adds the calling task's frames to a failure on another thread, and returns it. */
    public static Throwable withTaskFrames(Throwable failure) {
        try {
            if (failure.getSuppressed().length < MAX_TRACES) {
                failure.addSuppressed(new WaitedHere());
            }
        } catch (VirtualMachineError ignored) {
            // The failure matters more than its trace.
        }
        return failure;
    }

    /** Whether it is only the frames that {@link #withTaskFrames} has added. */
    public static boolean isTrace(Throwable suppressed) {
        return suppressed instanceof WaitedHere;
    }

    private static boolean isChecked(Throwable failure) {
        return !(failure instanceof RuntimeException || failure instanceof Error);
    }

    private static final class WaitedHere extends Throwable {
        private static final long serialVersionUID = 1L;

        WaitedHere() {
            super("a task waited for it here");
        }
    }
}
