package kilim;

/** The runtime was asked for something that it cannot do, such as a sleep outside a task. */
public class KilimException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Creates an exception that says what was wrong. */
    public KilimException(String message) {
        super(message);
    }
}
