package kilim;

/** In a {@code throws} clause, marks a method that must not count as pausable. It is never thrown. */
public class NotPausable extends RuntimeException {
    private static final long serialVersionUID = 1L;
}
