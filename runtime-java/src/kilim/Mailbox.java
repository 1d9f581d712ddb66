package kilim;

import java.util.Arrays;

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
        Waiter waiter = Waiter.current();
        int ready = firstWith(1, mailboxes, null);
        return ready >= 0 ? ready : awaitAny(1, mailboxes, waiter);
    }

    /** Pauses until there is a message. It takes nothing. */
    public void untilHasMessage() throws Pausable {
        untilHasMessages(1);
    }

    /** Pauses until there are at least {@code count} messages. It takes nothing. */
    public void untilHasMessages(int count) throws Pausable {
        Waiter waiter = Waiter.current();
        if (size() < count) {
            awaitAny(count, new Mailbox[] {this}, waiter);
        }
    }

    /** Says whether there is a message. If not, the task becomes a listener for the next. */
    public boolean hasMessage(Task task) {
        return hasMessages(1, task);
    }

    /** Says whether there are at least {@code count} messages. If not, the task becomes a listener for the next. */
    public boolean hasMessages(int count, Task task) {
        return holdsOrListen(count, task);
    }

    /** Returns the message at an index, where 0 is the oldest, or null past the end. */
    public T peek(int index) {
        latch();
        try {
            return messages.peek(index);
        } finally {
            unlatch();
        }
    }

    /**
     * Takes the message at an index, where 0 is the oldest.
     *
     * @throws IllegalStateException if there is none
     */
    public T remove(int index) {
        T message = index < 0 ? null : takeAt(index, null, null);
        if (message == null) {
            throw new IllegalStateException("there is no message at index " + index);
        }
        return message;
    }

    /** Returns a copy of the messages, oldest first. */
    public Object[] messages() {
        latch();
        try {
            return messages.copy(messages.size());
        } finally {
            unlatch();
        }
    }

    private static int firstWith(int count, Mailbox[] mailboxes, Waiter listener) {
        for (int i = 0; i < mailboxes.length; i++) {
            if (mailboxes[i].holdsOrListen(count, listener)) {
                return i;
            }
        }
        return -1;
    }

    private static int awaitAny(int count, Mailbox[] mailboxes, Waiter waiter) throws Pausable {
        try {
            int ready = firstWith(count, mailboxes, waiter);
            while (ready < 0) {
                Pauses.await(mailboxes.length == 1 ? mailboxes[0] : new Selection(mailboxes));
                ready = firstWith(count, mailboxes, waiter);
            }
            return ready;
        } finally {
            for (Mailbox mailbox : mailboxes) {
                mailbox.removeMsgAvailableListener(waiter);
            }
        }
    }

    private static final class Selection implements PauseReason {
        private final Mailbox[] mailboxes;

        Selection(Mailbox[] mailboxes) {
            this.mailboxes = mailboxes;
        }

        @Override
        public boolean isValid(Task task) {
            return firstWith(1, mailboxes, null) < 0;
        }

        @Override
        public String toString() {
            return "a message in any of " + Arrays.toString(mailboxes);
        }
    }
}
