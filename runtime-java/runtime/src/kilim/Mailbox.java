package kilim;

import kilim.internal.StackRoom;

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
        super(initialSize, maxSize);
    }

    /** Pauses until one of the mailboxes has a message, and returns the lowest such index. It takes nothing. */
    public static int select(Mailbox... mailboxes) throws Pausable {
        if (mailboxes.length == 0) {
            throw new IllegalArgumentException("select needs at least one mailbox");
        }
        return Selection.await(mailboxes, 1);
    }

    /** Pauses until there is a message. It takes nothing. */
    public void untilHasMessage() throws Pausable {
        Selection.await(new Mailbox[] {this}, 1);
    }

    /** Pauses until there are at least {@code count} messages. It takes nothing. */
    public void untilHasMessages(int count) throws Pausable {
        Selection.await(new Mailbox[] {this}, count);
    }

    /** Says whether there is a message. If not, the task becomes a listener for the next. */
    public final boolean hasMessage(Task task) {
        return hasMessages(1, task);
    }

    /** Says whether there are at least {@code count} messages. If not, the task becomes a listener for the next. */
    public final boolean hasMessages(int count, Task task) {
        return holdsOrListen(count, MailboxListeners.MESSAGE, task);
    }

    /** Returns the message at an index, where 0 is the oldest, or null past the end. */
    public T peek(int index) {
        StackRoom.requireToRelease();
        latch(this);
        try {
            return messages.peek(index);
        } finally {
            unlatch(this);
        }
    }

    /**
     * Takes the message at an index, where 0 is the oldest.
     *
     * @throws IllegalStateException if there is none
     */
    public T remove(int index) {
        T message = index < 0 ? null : take(index, null, null);
        if (message == null) {
            throw new IllegalStateException("there is no message at index " + index);
        }
        return message;
    }

    /** Returns a copy of the messages, oldest first. */
    public Object[] messages() {
        StackRoom.requireToRelease();
        latch(this);
        try {
            return messages.copy(messages.size());
        } finally {
            unlatch(this);
        }
    }
}
