package kilim;

import java.util.Objects;

/**
 * A bounded mailbox for one producer and one consumer. A second of either that would wait gets an
 * {@code IllegalStateException}.
 *
 * @param <T> the messages' type
 */
public class MailboxSPSC<T> extends AbstractMailbox<T> {
    /** Creates a mailbox for 16 messages. */
    public MailboxSPSC() {
        this(MailboxMPSC.DEFAULT_SIZE);
    }

    /**
     * Creates a mailbox whose limit is {@code size}, rounded up to a power of two.
     *
     * @throws IllegalArgumentException if {@code size} is less than 1
     */
    public MailboxSPSC(int size) {
        super(1, MailboxMPSC.roundUp(size), true, true);
    }

    /** Adds all the messages in order, and pauses whenever the mailbox is full. If one is null, none is added. */
    public void put(T[] batch) throws Pausable {
        for (T message : batch) {
            Objects.requireNonNull(message, "a message must not be null");
        }
        for (T message : batch) {
            put(message);
        }
    }

    /** Pauses until there is a message, and then moves as many as fit into the front of the array. */
    public void fill(T[] batch) throws Pausable {
        if (batch.length > 0) {
            batch[0] = get();
            drainTo(batch, 1);
        }
    }

    /**
     * Moves as many messages as fit into the front of the array. If there are none it returns false, and the listener
     * will be called once, when one comes.
     */
    public final boolean fill(EventSubscriber listener, T[] batch) {
        if (batch.length > 0) {
            T first = get(listener);
            if (first == null) {
                return false;
            }
            batch[0] = first;
            drainTo(batch, 1);
        }
        return true;
    }

    /** Discards the messages that are in the mailbox. */
    public void clear() {
        for (int left = size(); left > 0; left--) {
            getnb();
        }
    }
}
