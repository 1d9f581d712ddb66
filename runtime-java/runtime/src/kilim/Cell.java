package kilim;

/**
 * A mailbox that holds one message, for any number of producers and consumers.
 *
 * @param <T> the message's type
 */
public class Cell<T> extends AbstractMailbox<T> {
    /** Creates an empty cell. */
    public Cell() {
        super(1, 1, false, false);
    }
}
