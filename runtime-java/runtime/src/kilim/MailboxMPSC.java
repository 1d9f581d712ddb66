package kilim;

/**
 * A bounded mailbox for many producers and one consumer. A second consumer that would wait gets an
 * {@code IllegalStateException}.
 *
 * @param <T> the messages' type
 */
public class MailboxMPSC<T> extends AbstractMailbox<T> {
    static final int DEFAULT_SIZE = 16;
    private static final int LARGEST_SIZE = 1 << 30;

    /** Creates a mailbox for 16 messages. */
    public MailboxMPSC() {
        this(DEFAULT_SIZE);
    }

    /** Creates a mailbox whose limit is {@code size}, rounded up to a power of two. */
    public MailboxMPSC(int size) {
        super(1, roundUp(Math.max(1, size)), true, false);
    }

    /** Moves as many messages as fit into the front of the array, and a null after them if there is room. */
    public void fill(T[] batch) {
        int end = drainTo(batch, 0);
        if (end < batch.length) {
            batch[end] = null;
        }
    }

    static int roundUp(int size) {
        if (size < 1 || size > LARGEST_SIZE) {
            throw new IllegalArgumentException("the size must be from 1 to " + LARGEST_SIZE + ", not " + size);
        }
        return Integer.highestOneBit(2 * size - 1);
    }
}
