package kilim;

import kilim.internal.frames.Unwinding;
import kilim.internal.reflect.Failures;

/** Is thrown at the pause of a continuation that is being closed. */
final class Closing extends Unwinding {
    private static final long serialVersionUID = 1L;

    private Closing() {
        super("the continuation is being closed");
    }

    /** Its type spares the verifier loading this class for a program that closes nothing. */
    static Error create() {
        return new Closing();
    }

    /** Throws what has ended a computation, unless it is this error; or else what was suppressed in its favour. */
    static void finish(Throwable thrown) {
        Throwable[] failures = thrown instanceof Closing ? thrown.getSuppressed() : new Throwable[] {thrown};
        for (int i = 1; i < failures.length; i++) {
            if (failures[i] != failures[0]) {
                failures[0].addSuppressed(failures[i]);
            }
        }
        if (failures.length > 0) {
            throw Failures.rethrow(failures[0]);
        }
    }
}
