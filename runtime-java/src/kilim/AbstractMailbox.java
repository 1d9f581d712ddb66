package kilim;

import java.util.Objects;
import java.util.concurrent.TimeUnit;

/**
 * What all mailboxes share: a first-in, first-out queue of messages that are never null, on which tasks pause.
 * Waiting consumers are served in the order in which they came, and so are waiting producers. A wait that times out
 * or is cancelled has taken or stored nothing. Any thread may call the methods that are not pausable.
 *
 * <p>In a {@link Continuation}, a wait with no timeout pauses, and looks again each time that it is resumed.
 *
 * @param <T> the messages' type
 */
public abstract class AbstractMailbox<T> extends WaitQueue implements PauseReason, EventPublisher {
    /** The type of {@link #spaceAvailble}. */
    public static final int SPACE_AVAILABLE = 1;
    /** The type of {@link #messageAvailable}. */
    public static final int MSG_AVAILABLE = 2;
    /** The type of {@link #timedOut}. */
    public static final int TIMED_OUT = 3;
    /** Tells a listener that there was room for a message. Kilim spells it so. */
    public static final Event spaceAvailble = new Event(SPACE_AVAILABLE);
    /** Tells a listener that a message came. */
    public static final Event messageAvailable = new Event(MSG_AVAILABLE);
    /** Stands for a timeout. */
    public static final Event timedOut = new Event(TIMED_OUT);

    /** The result that a waiting producer is served with. */
    private static final Object STORED = new Object();

    /*
     * Consumers wait only while there are no messages, and producers only while it is full, so one line holds both.
     * A producer hands its message straight to a waiting consumer. A consumer that makes room moves in the message of
     * the first waiting producer. The lock guards all fields.
     */
    final RingQueue<T> messages;
    private Listeners messageListeners;
    private Listeners spaceListeners;

    AbstractMailbox(int initialSize, int maxSize) {
        messages = new RingQueue<>(initialSize, maxSize);
    }

    /** Takes the oldest message, and pauses until there is one. */
    @SuppressWarnings("unchecked")
    public T get() throws Pausable {
        Waiter waiter = Waiter.current();
        T message = take(waiter, null);
        if (message != null) {
            return message;
        }
        return waiter != null ? (T) awaitTurn(Waiter.FOREVER) : getOutsideTask();
    }

    /** As {@link #get()}, but returns null if none comes in time. A timeout of 0 or less does not wait. */
    @SuppressWarnings("unchecked")
    public T get(long timeoutMillis) throws Pausable {
        Waiter waiter = Waiter.current();
        T message = take(timeoutMillis > 0 ? waiter : null, null);
        if (message != null || timeoutMillis <= 0) {
            return message;
        }
        return (T) awaitTurn(timeoutNanos(waiter, timeoutMillis));
    }

    /** Takes the oldest message, or returns null. It is allowed while a consumer waits. */
    public T getnb() {
        return take(null, null);
    }

    /** As {@link #getnb()}. If it returns null, the listener will be called once, when a message comes. */
    public T get(EventSubscriber listener) {
        return take(null, listener);
    }

    /** Adds a message, and pauses until there is room for it. */
    public void put(T message) throws Pausable {
        Waiter waiter = Waiter.current();
        if (offer(message, waiter, null)) {
            return;
        }
        if (waiter != null) {
            awaitTurn(Waiter.FOREVER);
        } else {
            putOutsideTask(message);
        }
    }

    /** As {@link #put(Object)}, but returns false if there is no room in time. A timeout of 0 or less does not wait. */
    public boolean put(T message, int timeoutMillis) throws Pausable {
        Waiter waiter = Waiter.current();
        return offer(message, timeoutMillis > 0 ? waiter : null, null)
                || timeoutMillis > 0 && awaitTurn(timeoutNanos(waiter, timeoutMillis)) != null;
    }

    /** Adds a message, or returns false if the mailbox is full. */
    public boolean putnb(T message) {
        return offer(message, null, null);
    }

    /** As {@link #putnb(Object)}. If it returns false, the listener will be called once, when there is room. */
    public boolean put(T message, EventSubscriber listener) {
        return offer(message, null, listener);
    }

    /** Takes the oldest message, and blocks the thread until there is one. An interrupt is kept for later. */
    public T getb() {
        return getb(0);
    }

    /** As {@link #getb()}, but returns null if none comes in time. A timeout of 0 means no limit. */
    @SuppressWarnings("unchecked")
    public T getb(long timeoutMillis) {
        Waiter waiter = new Waiter();
        T message = take(waiter, null);
        return message != null ? message : (T) blockForTurn(waiter, blockingNanos(timeoutMillis), false);
    }

    /** Adds a message, and blocks the thread until there is room for it. An interrupt is kept for later. */
    public void putb(T message) {
        putb(message, 0);
    }

    /** As {@link #putb(Object)}, but returns false if there is no room in time. A timeout of 0 means no limit. */
    public boolean putb(T message, long timeoutMillis) {
        if (offer(message, null, null)) {
            return true;
        }
        Waiter waiter = new Waiter();
        return offer(message, waiter, null) || blockForTurn(waiter, blockingNanos(timeoutMillis), false) != null;
    }

    /** Returns the number of messages. One that has been handed to a waiting consumer does not count. */
    public int size() {
        latch();
        int size = messages.size();
        unlatch();
        return size;
    }

    /** Says whether there is a message. */
    public boolean hasMessage() {
        return size() > 0;
    }

    /** Says whether there is room for a message. */
    public boolean hasSpace() {
        latch();
        boolean full = messages.isFull();
        unlatch();
        return !full;
    }

    /** Has the listener called once, when the next message is stored. */
    public void addMsgAvailableListener(EventSubscriber listener) {
        holdsOrListen(Integer.MAX_VALUE, listener);
    }

    /** Undoes {@link #addMsgAvailableListener}. */
    public void removeMsgAvailableListener(EventSubscriber listener) {
        latch();
        try {
            Listeners.remove(messageListeners, listener);
        } finally {
            unlatch();
        }
    }

    /** Has the listener called once, when a consumer next leaves room. */
    public void addSpaceAvailableListener(EventSubscriber listener) {
        latch();
        try {
            spaceListeners = Listeners.add(spaceListeners, listener);
        } finally {
            unlatch();
        }
    }

    /** Undoes {@link #addSpaceAvailableListener}. */
    public void removeSpaceAvailableListener(EventSubscriber listener) {
        latch();
        try {
            Listeners.remove(spaceListeners, listener);
        } finally {
            unlatch();
        }
    }

    /** Says whether the task is one of this mailbox's listeners, or waits in its line. */
    @Override
    @SuppressWarnings("rawtypes")
    public boolean isValid(Task task) {
        latch();
        try {
            return Listeners.has(messageListeners, task) || Listeners.has(spaceListeners, task) || isInLine(task);
        } finally {
            unlatch();
        }
    }

    @Override
    public String toString() {
        int size = size();
        return getClass().getName() + "@" + Integer.toHexString(System.identityHashCode(this)) + " (" + size
                + (size == 1 ? " message" : " messages") + (hasSpace() ? ")" : ", full)");
    }

    /** Whether a consumer, or else a producer, may join the line behind another. */
    boolean allowsSeveral(boolean consumers) {
        return true;
    }

    /** Returns true if there are at least {@code count} messages, and otherwise adds the listener, if any. */
    final boolean holdsOrListen(int count, EventSubscriber listener) {
        latch();
        try {
            if (messages.size() >= count) {
                return true;
            }
            messageListeners = Listeners.add(messageListeners, listener);
            return false;
        } finally {
            unlatch();
        }
    }

    /** Takes the oldest message. If there is none, the waiter joins the line or the listener is added. */
    final T take(Waiter waiter, EventSubscriber listener) {
        return takeAt(0, waiter, listener);
    }

    /** As {@link #take}, for the message at an index. */
    @SuppressWarnings("unchecked")
    final T takeAt(int index, Waiter waiter, EventSubscriber listener) {
        T message;
        Waiter producer = null;
        int listeners;
        latch();
        try {
            if (index >= messages.size()) {
                if (waiter != null) {
                    joinLine(waiter, null);
                } else if (listener != null) {
                    messageListeners = Listeners.add(messageListeners, listener);
                }
                return null;
            }
            message = index == 0 ? messages.get() : messages.remove(index);
            if (firstWaiter() != null && messages.put((T) firstWaiter().item)) {
                producer = serveFirst(STORED);
            }
            listeners = Listeners.count(producer != null ? messageListeners : spaceListeners);
        } finally {
            unlatch();
        }
        if (producer != null) {
            producer.wake();
            notifyOfMessage(null, listeners);
        } else if (listeners > 0) {
            spaceListeners.call(listeners, this, spaceAvailble);
        }
        return message;
    }

    /** Fills the array from an index with the messages that there are, and returns where they end. */
    final int drainTo(T[] batch, int from) {
        int count = from;
        while (count < batch.length) {
            T message = getnb();
            if (message == null) {
                break;
            }
            batch[count++] = message;
        }
        return count;
    }

    /** Adds a message. If there is no room, the waiter joins the line or the listener is added. */
    private boolean offer(T message, Waiter waiter, EventSubscriber listener) {
        Objects.requireNonNull(message, "a message must not be null");
        Waiter consumer = null;
        int listeners = 0;
        latch();
        try {
            if (firstWaiter() != null && messages.size() == 0) {
                consumer = serveFirst(message);
            } else if (messages.put(message)) {
                listeners = Listeners.count(messageListeners);
            } else {
                if (waiter != null) {
                    joinLine(waiter, message);
                } else if (listener != null) {
                    spaceListeners = Listeners.add(spaceListeners, listener);
                }
                return false;
            }
        } finally {
            unlatch();
        }
        notifyOfMessage(consumer, listeners);
        return true;
    }

    @Override
    @SuppressWarnings("unchecked")
    final void takeBack(Object item) {
        if (item == STORED) {
            return;
        }
        Waiter consumer = null;
        int listeners = 0;
        latch();
        try {
            if (firstWaiter() != null && messages.size() == 0) {
                consumer = serveFirst(item);
            } else {
                messages.putBack((T) item);
                listeners = Listeners.count(messageListeners);
            }
        } finally {
            unlatch();
        }
        notifyOfMessage(consumer, listeners);
    }

    private void notifyOfMessage(Waiter consumer, int listeners) {
        if (consumer != null) {
            consumer.wake();
        } else if (listeners > 0) {
            messageListeners.call(listeners, this, messageAvailable);
        }
    }

    private void joinLine(Waiter waiter, T message) {
        if (firstWaiter() != null && !allowsSeveral(message == null)) {
            throw new IllegalStateException("a " + getClass().getSimpleName() + " is for one "
                                            + (message == null ? "consumer" : "producer")
                                            + ", and another is already waiting: use a Mailbox");
        }
        enqueue(waiter, message);
    }

    private boolean isInLine(Task<?> task) {
        Waiter waiter = firstWaiter();
        while (waiter != null && waiter.task() != task) {
            waiter = waiter.next;
        }
        return waiter != null;
    }

    private T getOutsideTask() throws Pausable {
        T message;
        do {
            Fiber.yield();
            message = getnb();
        } while (message == null);
        return message;
    }

    private void putOutsideTask(T message) throws Pausable {
        do {
            Fiber.yield();
        } while (!putnb(message));
    }

    private static long timeoutNanos(Waiter waiter, long millis) {
        if (waiter == null) {
            throw Pauses.needsTask("a wait with a timeout");
        }
        return TimeUnit.MILLISECONDS.toNanos(millis);
    }

    private static long blockingNanos(long millis) {
        return millis == 0 ? Waiter.FOREVER : TimeUnit.MILLISECONDS.toNanos(millis);
    }
}
