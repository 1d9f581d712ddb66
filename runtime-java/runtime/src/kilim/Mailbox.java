package kilim;

import kilim.internal.wait.Channel;
import kilim.internal.wait.Selection;
import kilim.internal.wait.Waits;

/**
 * The general mailbox, for any number of producers and consumers. It has no limit unless it is given one.
 *
 * @param <T> the messages' type
 */
@SuppressWarnings("rawtypes") // Kilim's signatures
public class Mailbox<T> extends AbstractMailbox<T> {
    private static final int INITIAL_SIZE = 10;

    /** Creates a mailbox with no limit. */
    public Mailbox() {
        this(INITIAL_SIZE);
    }

    /** Creates a mailbox with no limit, which first makes room for {@code initialSize} messages. */
    public Mailbox(int initialSize) {
        this(initialSize, Integer.MAX_VALUE);
    }

    /**
     * Creates a mailbox that holds at most {@code maxSize} messages.
     *
     * @throws IllegalArgumentException if {@code maxSize} is less than 1 or than {@code initialSize}
     */
    public Mailbox(int initialSize, int maxSize) {
        super(initialSize, maxSize, false, false);
    }

    /** Pauses until one of the mailboxes has a message, and returns the lowest such index. It takes nothing. */
    public static int select(Mailbox... mailboxes) throws Pausable {
        if (mailboxes.length == 0) {
            throw new IllegalArgumentException("select needs at least one mailbox");
        }
        Channel[] channels = new Channel[mailboxes.length];
        for (int i = 0; i < channels.length; i++) {
            channels[i] = mailboxes[i].channel;
        }
        return (Integer) Waits.await(new Selection(1, channels), null, Waits.FOREVER);
    }

    /** Pauses until there is a message. It takes nothing. */
    public void untilHasMessage() throws Pausable {
        Waits.await(new Selection(1, channel), null, Waits.FOREVER);
    }

    /** Pauses until there are at least {@code count} messages. It takes nothing. */
    public void untilHasMessages(int count) throws Pausable {
        Waits.await(new Selection(count, channel), null, Waits.FOREVER);
    }

    /** Says whether there is a message. If not, the task becomes a listener for the next. */
    public final boolean hasMessage(Task task) {
        return hasMessages(1, task);
    }

    /** Says whether there are at least {@code count} messages. If not, the task becomes a listener for the next. */
    public final boolean hasMessages(int count, Task task) {
        return channel.holdsOrListen(count, Channel.CONSUMERS, task);
    }

    /** Returns the message at an index, where 0 is the oldest, or null past the end. */
    @SuppressWarnings("unchecked")
    public T peek(int index) {
        return (T) channel.peek(index);
    }

    /**
     * Takes the message at an index, where 0 is the oldest.
     *
     * @throws IllegalStateException if there is none
     */
    @SuppressWarnings("unchecked")
    public T remove(int index) {
        T message = index < 0 ? null : (T) channel.takeOrListen(index, null);
        if (message == null) {
            throw new IllegalStateException("there is no message at index " + index);
        }
        return message;
    }

    /** Returns a copy of the messages, oldest first. */
    public Object[] messages() {
        return channel.copy();
    }
}
