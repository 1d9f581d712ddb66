package kilim.internal.frames;

/**
 * Ends a computation by running its {@code finally} blocks. It is no failure, and passes {@code catch (Exception e)}.
 */
public abstract class Unwinding extends Error {
    private static final long serialVersionUID = 1L;

    /** Creates one with no stack trace. */
    protected Unwinding(String what) {
        super(what + ": let this error pass", null, true, false);
    }
}
