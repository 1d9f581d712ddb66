package kilim;

import java.util.Objects;
import java.util.concurrent.TimeUnit;
import kilim.internal.StackRoom;

/**
 * What all mailboxes share: a first-in, first-out queue of messages that are never null, on which tasks pause.
 * Waiting consumers are served in the order in which they came, and so are waiting producers. A wait that times out
 * or is cancelled has taken or stored nothing. Any thread may call the methods that are not pausable.
 *
 * <p>A subclass may override {@link #get(EventSubscriber)} and {@link #put(Object, EventSubscriber)}, and every other
 * way to take or add a message then calls those. Its waiters are all woken at once, and compete.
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
    /** In place of a count: the mailbox has never had a listener of any kind. */
    private static final int NO_LISTENERS = -1;

    /*
     * Consumers wait only while there are no messages, and producers only while it is full, so one line holds both.
     * A producer hands its message straight to a waiting consumer. A consumer that makes room moves in the message of
     * the first waiting producer. The lock guards all fields.
     */
    final RingQueue<T> messages;
    /** Null until there is a listener. */
    private MailboxListeners listeners;
    /** Whether every transfer must go through a subclass's methods: see {@link HookedTransfers}. */
    private final boolean hooked;

    @SuppressWarnings("this-escape") // only its class is looked at
    AbstractMailbox(int initialSize, int maxSize) {
        messages = new RingQueue<>(initialSize, maxSize);
        Class<?> type = getClass();
        hooked = type != Mailbox.class && type != Cell.class && type != MailboxMPSC.class && type != MailboxSPSC.class
                 && Overrides.hooksTransfers(this);
    }

    /** Takes the oldest message, and pauses until there is one. */
    @SuppressWarnings("unchecked")
    public T get() throws Pausable {
        Waiter waiter = Waiter.current();
        if (hooked && waiter != null) {
            return (T) HookedTransfers.await(this, null, Waiter.FOREVER);
        }
        T message = waiter != null ? take(0, waiter, null) : poll();
        if (message != null) {
            return message;
        }
        return waiter != null ? (T) awaitTurn(Waiter.FOREVER) : getOutsideTask();
    }

    /** As {@link #get()}, but returns null if none comes in time. A timeout of 0 or less does not wait. */
    @SuppressWarnings("unchecked")
    public T get(long timeoutMillis) throws Pausable {
        Waiter waiter = Waiter.current();
        boolean waits = waiter != null && timeoutMillis > 0;
        if (hooked && waits) {
            return (T) HookedTransfers.await(this, null, timeoutNanos(waiter, timeoutMillis));
        }
        T message = waits ? take(0, waiter, null) : poll();
        if (message != null || timeoutMillis <= 0) {
            return message;
        }
        return (T) awaitTurn(timeoutNanos(waiter, timeoutMillis));
    }

    /** Takes the oldest message, or returns null. It is allowed while a consumer waits. */
    public T getnb() {
        return poll();
    }

    /** As {@link #getnb()}. If it returns null, the listener will be called once, when a message comes. */
    public T get(EventSubscriber listener) {
        return take(0, null, listener);
    }

    /** Adds a message, and pauses until there is room for it. */
    public void put(T message) throws Pausable {
        Waiter waiter = Waiter.current();
        if (waiter == null) {
            putOutsideTask(message);
        } else if (hooked) {
            HookedTransfers.await(this, checked(message), Waiter.FOREVER);
        } else if (!offer(message, waiter, null)) {
            awaitTurn(Waiter.FOREVER);
        }
    }

    /** As {@link #put(Object)}, but returns false if there is no room in time. A timeout of 0 or less does not wait. */
    public boolean put(T message, int timeoutMillis) throws Pausable {
        Waiter waiter = Waiter.current();
        boolean waits = waiter != null && timeoutMillis > 0;
        if (hooked && waits) {
            return HookedTransfers.await(this, checked(message), timeoutNanos(waiter, timeoutMillis)) != null;
        }
        return (waits ? offer(message, waiter, null) : push(message))
                || timeoutMillis > 0 && awaitTurn(timeoutNanos(waiter, timeoutMillis)) != null;
    }

    /** Adds a message, or returns false if the mailbox is full. */
    public boolean putnb(T message) {
        return push(message);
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
        long nanos = blockingNanos(timeoutMillis);
        if (hooked) {
            return (T) HookedTransfers.block(this, null, nanos);
        }
        Waiter waiter = Waiter.forBlockingMethod(this);
        T message = take(0, waiter, null);
        return message != null ? message : (T) blockForTurn(waiter, nanos);
    }

    /** Adds a message, and blocks the thread until there is room for it. An interrupt is kept for later. */
    public void putb(T message) {
        putb(message, 0);
    }

    /** As {@link #putb(Object)}, but returns false if there is no room in time. A timeout of 0 means no limit. */
    public boolean putb(T message, long timeoutMillis) {
        long nanos = blockingNanos(timeoutMillis);
        if (hooked) {
            return HookedTransfers.block(this, checked(message), nanos) != null;
        }
        if (offer(message, null, null)) {
            return true;
        }
        Waiter waiter = Waiter.forBlockingMethod(this);
        return offer(message, waiter, null) || blockForTurn(waiter, nanos) != null;
    }

    /** Returns the number of messages. One that has been handed to a waiting consumer does not count. */
    public int size() {
        StackRoom.requireToRelease();
        latch(this);
        int size = messages.size();
        unlatch(this);
        return size;
    }

    /** Says whether there is a message. */
    public final boolean hasMessage() {
        return size() > 0;
    }

    /** Says whether there is room for a message. */
    public final boolean hasSpace() {
        StackRoom.requireToRelease();
        latch(this);
        boolean full = messages.isFull();
        unlatch(this);
        return !full;
    }

    /** Has the listener called once, when the next message is stored. */
    public final void addMsgAvailableListener(EventSubscriber listener) {
        holdsOrListen(Integer.MAX_VALUE, MailboxListeners.MESSAGE, listener);
    }

    /** Undoes {@link #addMsgAvailableListener}. */
    public final void removeMsgAvailableListener(EventSubscriber listener) {
        StackRoom.requireToRelease();
        removeListener(MailboxListeners.MESSAGE, listener);
    }

    /** Has the listener called once, when a consumer next leaves room. */
    public final void addSpaceAvailableListener(EventSubscriber listener) {
        holdsOrListen(Integer.MAX_VALUE, MailboxListeners.SPACE, listener);
    }

    /** Undoes {@link #addSpaceAvailableListener}. */
    public final void removeSpaceAvailableListener(EventSubscriber listener) {
        StackRoom.requireToRelease();
        removeListener(MailboxListeners.SPACE, listener);
    }

    /** Says whether the task is one of this mailbox's listeners, or waits in its line. */
    @Override
    @SuppressWarnings("rawtypes")
    public final boolean isValid(Task task) {
        StackRoom.requireToRelease();
        latch(this);
        boolean waits = listeners != null && listeners.has(task) || isInLine(task);
        unlatch(this);
        return waits;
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
    final boolean holdsOrListen(int count, int list, EventSubscriber listener) {
        StackRoom.requireToRelease();
        latch(this);
        try {
            if (messages.size() >= count) {
                return true;
            }
            addListener(list, listener);
            return false;
        } finally {
            unlatch(this);
        }
    }

    /** A selector that leaves wakes the next, if there is a message. */
    final void removeListener(int list, EventSubscriber listener) {
        latch(this);
        MailboxListeners all = listeners;
        if (all != null) {
            all.remove(list, listener);
        }
        unlatch(this);
        if (all != null && list == MailboxListeners.SELECTORS) {
            all.call(list, 1);
        }
    }

    /** Takes the message at an index. If there is none, the waiter joins the line or the listener is added. */
    @SuppressWarnings("unchecked")
    final T take(int index, Waiter waiter, EventSubscriber listener) {
        StackRoom.require();
        T message;
        Waiter producer = null;
        int waiting;
        latch(this);
        try {
            if (index >= messages.size()) {
                if (waiter != null) {
                    joinLine(waiter, null);
                } else {
                    addListener(MailboxListeners.MESSAGE, listener);
                }
                return null;
            }
            message = index == 0 ? messages.get() : messages.remove(index);
            if (firstWaiter() != null && messages.put((T) firstWaiter().item)) {
                producer = serveFirst(STORED);
            }
            waiting = countListeners(producer != null ? MailboxListeners.MESSAGE : MailboxListeners.SPACE);
        } finally {
            unlatch(this);
        }
        if (producer != null) {
            producer.wake(this, spaceAvailble);
            notifyOfMessage(null, waiting);
        } else if (waiting > 0) {
            listeners.call(MailboxListeners.SPACE, waiting);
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
        checked(message);
        StackRoom.require();
        Waiter consumer = null;
        int waiting = NO_LISTENERS;
        latch(this);
        try {
            if (firstWaiter() != null && messages.size() == 0) {
                consumer = serveFirst(message);
            } else if (messages.put(message)) {
                waiting = countListeners(MailboxListeners.MESSAGE);
            } else {
                if (waiter != null) {
                    joinLine(waiter, message);
                } else {
                    addListener(MailboxListeners.SPACE, listener);
                }
                return false;
            }
        } finally {
            unlatch(this);
        }
        notifyOfMessage(consumer, waiting);
        return true;
    }

    @Override
    @SuppressWarnings("unchecked")
    final void takeBack(Object item) {
        if (item == STORED) {
            return;
        }
        Waiter consumer = null;
        int waiting = NO_LISTENERS;
        latch(this);
        try {
            if (firstWaiter() != null && messages.size() == 0) {
                consumer = serveFirst(item);
            } else {
                messages.putBack((T) item);
                waiting = countListeners(MailboxListeners.MESSAGE);
            }
        } finally {
            unlatch(this);
        }
        notifyOfMessage(consumer, waiting);
    }

    private T poll() {
        return hooked ? get((EventSubscriber) null) : take(0, null, null);
    }

    private boolean push(T message) {
        return hooked ? put(message, (EventSubscriber) null) : offer(message, null, null);
    }

    /** Needs the lock. */
    private void addListener(int list, EventSubscriber listener) {
        if (listener != null) {
            if (listeners == null) {
                listeners = new MailboxListeners(this);
            }
            listeners.add(list, listener);
        }
    }

    /** Needs the lock. */
    private int countListeners(int list) {
        return listeners == null ? NO_LISTENERS : listeners.count(list);
    }

    private void notifyOfMessage(Waiter consumer, int waiting) {
        if (consumer != null) {
            consumer.wake(this, messageAvailable);
        } else if (waiting != NO_LISTENERS) {
            listeners.call(MailboxListeners.SELECTORS, MailboxListeners.SELECTORS_WOKEN);
            listeners.call(MailboxListeners.MESSAGE, waiting);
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
            message = poll();
        } while (message == null);
        return message;
    }

    private void putOutsideTask(T message) throws Pausable {
        while (!push(message)) {
            Fiber.yield();
        }
    }

    private static <T> T checked(T message) {
        return Objects.requireNonNull(message, "a message must not be null");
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
