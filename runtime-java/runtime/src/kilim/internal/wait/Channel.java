package kilim.internal.wait;

import kilim.Event;
import kilim.EventPublisher;
import kilim.EventSubscriber;
import kilim.Fiber;
import kilim.Pausable;
import kilim.PauseReason;
import kilim.internal.frames.Fibers;
import kilim.internal.frames.StackRoom;
import kilim.internal.sched.Worker;

/**
 * What is inside a mailbox. To enter it with a message is to add that, and with null is to take one.
 *
 * <p>Consumers wait only while there are no messages, and producers only while it is full, so one line holds both. A
 * producer hands its message straight to a waiting consumer. A consumer that makes room moves in the message of the
 * first waiting producer. The lock guards all fields.
 */
public final class Channel extends WaitQueue {
    /** Tells a listener that there was room for a message. */
    public static final Event SPACE = new Event(1);
    /** Tells a listener that a message came. */
    public static final Event MESSAGE = new Event(2);

    /** The listeners that wait for the next message. */
    public static final int CONSUMERS = 0;
    /** Those that wait for room. */
    public static final int PRODUCERS = 1;
    /** The tasks that wait until there is any message: see {@link Selection}. */
    static final int SELECTORS = 2;

    /** How many selectors a message wakes. More than one, in case the first is slow to run. */
    private static final int SELECTORS_WOKEN = 2;
    /** In place of a count: the mailbox has never had a listener of any kind. */
    private static final int NO_LISTENERS = -1;

    private final EventPublisher mailbox;
    /** The same object. */
    private final PauseReason reason;
    private final Ring<Object> messages;
    /** The kinds of waiter of which only one may be in line, as bits. */
    private final int single;
    /** The one-shot listeners of each kind. Null until there is one. */
    private Listeners[] listeners;

    /** Creates an empty channel, on which one consumer, one producer, or any number of each may wait. */
    public <M extends EventPublisher & PauseReason> Channel(
            M mailbox, int initialSize, int maxSize, boolean oneConsumer, boolean oneProducer) {
        this.mailbox = mailbox;
        reason = mailbox;
        messages = new Ring<>(initialSize, maxSize);
        single = (oneConsumer ? 1 << CONSUMERS : 0) | (oneProducer ? 1 << PRODUCERS : 0);
    }

    /** As {@link Waits#await} with no message and no timeout, but faster if the wait is a channel. */
    public static Object get(Wait wait) throws Pausable {
        return get(wait, Strands.plainFiber());
    }

    /** The woven form of {@link #get(Wait)}. */
    public static Object get(Wait wait, Fiber fiber) {
        Waiter waiter = wait instanceof Channel ? Waits.beginInTask(fiber) : null;
        if (waiter == null) {
            return Fibers.inTransit(fiber) ? Waits.resume(fiber) : Waits.await(wait, null, Waits.FOREVER, fiber);
        }
        Object message = ((Channel) wait).take(0, waiter, null);
        return message != null ? message : Waits.finishInTask(wait, fiber);
    }

    /** The same with a message. */
    public static void put(Wait wait, Object message) throws Pausable {
        put(wait, message, Strands.plainFiber());
    }

    /** The woven form of {@link #put(Wait, Object)}. */
    public static void put(Wait wait, Object message, Fiber fiber) {
        Waiter waiter = wait instanceof Channel ? Waits.beginInTask(fiber) : null;
        if (waiter == null) {
            Waits.await(wait, message, Waits.FOREVER, fiber);
        } else if (!((Channel) wait).offer(message, waiter, null)) {
            Waits.finishInTask(wait, fiber);
        }
    }

    /** Takes the message at an index. If there is none, the listener, if any, is added. */
    public Object takeOrListen(int index, EventSubscriber listener) {
        StackRoom.require();
        return take(index, null, listener);
    }

    /** Adds a message. If there is no room, the listener, if any, is added. */
    public boolean offerOrListen(Object message, EventSubscriber listener) {
        StackRoom.require();
        return offer(message, null, listener);
    }

    /** The number of messages. */
    public int size() {
        latchFirst();
        int size = messages.size();
        unlatch();
        return size;
    }

    /** Whether there is no room. */
    public boolean isFull() {
        latchFirst();
        boolean full = messages.isFull();
        unlatch();
        return full;
    }

    /** The message at an index, or null. */
    public Object peek(int index) {
        latchFirst();
        Object message = messages.peek(index);
        unlatch();
        return message;
    }

    /** A copy of the messages. */
    public Object[] copy() {
        latchFirst();
        try {
            return messages.copy(messages.size());
        } finally {
            unlatch();
        }
    }

    /** Returns true if there are at least {@code count} messages, and otherwise adds the listener, if any. */
    public boolean holdsOrListen(int count, int list, EventSubscriber listener) {
        latchFirst();
        try {
            if (messages.size() >= count) {
                return true;
            }
            addListener(list, listener);
            return false;
        } finally {
            unlatch();
        }
    }

    /** Removes a listener. A selector that leaves wakes the next, if there is a message. */
    public void removeListener(int list, EventSubscriber listener) {
        latchFirst();
        boolean any = listeners != null;
        if (any) {
            Listeners.remove(listeners[list], listener);
        }
        unlatch();
        call(list, any && list == SELECTORS ? 1 : 0);
    }

    /** Whether the strand is one of the listeners, or waits in the line. */
    public boolean isAwaitedBy(Strand strand) {
        latchFirst();
        Waiter waiter = firstWaiter();
        while (waiter != null && waiter.strand() != strand) {
            waiter = waiter.next;
        }
        boolean listens =
                listeners != null
                && (Listeners.has(listeners[CONSUMERS], strand) || Listeners.has(listeners[PRODUCERS], strand));
        unlatch();
        return waiter != null || listens;
    }

    @Override
    protected Object enter(Waiter waiter, Object message) {
        return message == null ? take(0, waiter, null) : offer(message, waiter, null) ? DONE : null;
    }

    @Override
    protected void takeBack(Object item) {
        if (item == DONE) {
            return;
        }
        Waiter consumer = null;
        int waiting = NO_LISTENERS;
        latch();
        try {
            if (firstWaiter() != null && messages.size() == 0) {
                consumer = serveFirst(item);
            } else {
                messages.putBack(item);
                waiting = countListeners(CONSUMERS);
            }
        } finally {
            unlatch();
        }
        notifyOfMessage(consumer, waiting);
    }

    @Override
    protected boolean canBePolled() {
        return true;
    }

    @Override
    protected PauseReason reason() {
        return reason;
    }

    @Override
    boolean linger(Strand strand, Waiter waiter) {
        Worker worker = Worker.expectsOutsider(strand) ? Worker.current() : null;
        if (worker == null || Phases.has(strand, Phases.HOOKED)) {
            return false;
        }
        waiter.lingering = true;
        if (worker.linger(strand, waiter)) {
            waiter.lingering = false;
            return true;
        }
        latch();
        waiter.lingering = false;
        unlatch();
        return waiter.isServed();
    }

    @Override
    public String toString() {
        return mailbox.toString();
    }

    private Object take(int index, Waiter waiter, EventSubscriber listener) {
        Object message;
        Waiter producer = null;
        int waiting;
        latch();
        try {
            if (index >= messages.size()) {
                join(CONSUMERS, waiter, null, listener);
                return null;
            }
            message = index == 0 ? messages.get() : messages.remove(index);
            if (firstWaiter() != null && messages.put(firstWaiter().item)) {
                producer = serveFirst(DONE);
            }
            waiting = countListeners(producer != null ? CONSUMERS : PRODUCERS);
        } finally {
            unlatch();
        }
        if (producer != null) {
            producer.wake(mailbox, SPACE);
            notifyOfMessage(null, waiting);
        } else if (waiting > 0) {
            call(PRODUCERS, waiting);
        }
        return message;
    }

    private boolean offer(Object message, Waiter waiter, EventSubscriber listener) {
        Waiter consumer = null;
        int waiting = NO_LISTENERS;
        latch();
        try {
            if (firstWaiter() != null && messages.size() == 0) {
                consumer = serveFirst(message);
            } else if (messages.put(message)) {
                waiting = countListeners(CONSUMERS);
            } else {
                join(PRODUCERS, waiter, message, listener);
                return false;
            }
        } finally {
            unlatch();
        }
        notifyOfMessage(consumer, waiting);
        return true;
    }

    /** Needs the lock. */
    private void join(int kind, Waiter waiter, Object message, EventSubscriber listener) {
        if (waiter != null && firstWaiter() != null && (single & 1 << kind) != 0) {
            throw new IllegalStateException("a " + mailbox.getClass().getSimpleName() + " is for one "
                                            + (kind == CONSUMERS ? "consumer" : "producer")
                                            + ", and another is already waiting: use a Mailbox");
        }
        enqueue(waiter, message);
        addListener(kind, listener);
    }

    /** Needs the lock. */
    private void addListener(int list, EventSubscriber listener) {
        if (listener != null) {
            listeners = listeners != null ? listeners : new Listeners[SELECTORS + 1];
            listeners[list] = Listeners.add(listeners[list], listener);
        }
    }

    /** Needs the lock. */
    private int countListeners(int list) {
        return listeners == null ? NO_LISTENERS : Listeners.count(listeners[list]);
    }

    private void notifyOfMessage(Waiter consumer, int waiting) {
        if (consumer != null) {
            consumer.wake(mailbox, MESSAGE);
        } else if (waiting != NO_LISTENERS) {
            call(SELECTORS, SELECTORS_WOKEN);
            call(CONSUMERS, waiting);
        }
    }

    /** Calls the oldest listeners of a list. The transfer has happened, so a listener's failure is only logged. */
    private void call(int list, int count) {
        for (int i = 0; i < count; i++) {
            latch();
            EventSubscriber listener =
                    list == SELECTORS && messages.size() == 0 ? null : Listeners.poll(listeners[list]);
            unlatch();
            if (listener == null) {
                return;
            }
            try {
                listener.onEvent(mailbox, list == PRODUCERS ? SPACE : MESSAGE);
            } catch (Throwable failure) {
                Strand.host.report(listener, failure);
            }
        }
    }
}
