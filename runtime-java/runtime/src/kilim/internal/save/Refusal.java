package kilim.internal.save;

/**
 * Says why something cannot be made exact. Whoever catches it adds where that is, and throws what its caller declares.
 */
final class Refusal extends Exception {
    private static final long serialVersionUID = 1L;

    private String part = "";

    Refusal(String reason) {
        this(reason, null);
    }

    Refusal(String reason, Throwable cause) {
        super(reason, cause, false, false);
    }

    /** Says that it is about a part of what it will be said of, and returns it. */
    Refusal about(String itsPart) {
        part = itsPart;
        return this;
    }

    /** The whole sentence. */
    String of(String subject) {
        return part + subject + " " + getMessage();
    }

    /** Gives another exception this one's cause, and returns it. */
    <E extends Exception> E into(E thrown) {
        thrown.initCause(getCause());
        return thrown;
    }
}
