package kilim.internal.save;

/**
 * Says why something cannot be made exact. Whoever catches it adds where that is, and throws what its caller declares.
 */
final class Refusal extends Exception {
    private static final long serialVersionUID = 1L;

    Refusal(String reason) {
        this(reason, null);
    }

    Refusal(String reason, Throwable cause) {
        super(reason, cause, false, false);
    }

    /** Gives another exception this one's cause, and returns it. */
    <E extends Exception> E into(E thrown) {
        thrown.initCause(getCause());
        return thrown;
    }
}
