package weft.test;

import kilim.Pausable;

/** Assertions whose bodies may pause, which those of a test framework may not. */
public final class PausableAssertions {
    private PausableAssertions() {}

    /**
     * Runs a body in the calling task, and returns what it throws.
     *
     * @throws AssertionError unless that is of the given type or a subtype
     */
    public static <T extends Throwable> T assertFails(Class<T> type, Pausable.Fork body) throws Pausable {
        try {
            body.execute();
        } catch (Throwable thrown) {
            if (!type.isInstance(thrown)) {
                throw new AssertionError("expected " + type.getName() + ", but got " + thrown, thrown);
            }
            return type.cast(thrown);
        }
        throw new AssertionError("expected " + type.getName() + ", but nothing was thrown");
    }
}
