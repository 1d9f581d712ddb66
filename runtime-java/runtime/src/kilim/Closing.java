package kilim;

/** Is thrown at the pause of a continuation that is being closed. As an error it passes {@code catch (Exception e)}. */
final class Closing extends Error {
    private static final long serialVersionUID = 1L;

    Closing() {
        super("the continuation is being closed: let this error pass", null, true, false);
    }

    /** Throws what a try-with-resources statement has put aside in favour of this error, if anything. */
    void throwSuppressed() {
        Throwable[] failures = getSuppressed();
        for (int i = 1; i < failures.length; i++) {
            if (failures[i] != failures[0]) {
                failures[0].addSuppressed(failures[i]);
            }
        }
        if (failures.length > 0) {
            throw Overrides.<RuntimeException>rethrow(failures[0]);
        }
    }
}
