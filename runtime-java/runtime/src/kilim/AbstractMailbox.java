package kilim;

import java.util.Objects;
import java.util.concurrent.TimeUnit;
import kilim.internal.reflect.Hooks;
import kilim.internal.wait.Channel;
import kilim.internal.wait.Recheck;
import kilim.internal.wait.Wait;
import kilim.internal.wait.Waiter;
import kilim.internal.wait.Waits;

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
public abstract class AbstractMailbox<T> implements PauseReason, EventPublisher {
    /** The type of {@link #spaceAvailble}. */
    public static final int SPACE_AVAILABLE = 1;
    /** The type of {@link #messageAvailable}. */
    public static final int MSG_AVAILABLE = 2;
    /** The type of {@link #timedOut}. */
    public static final int TIMED_OUT = 3;
    /** Tells a listener that there was room for a message. Kilim spells it so. */
    public static final Event spaceAvailble = Channel.SPACE;
    /** Tells a listener that a message came. */
    public static final Event messageAvailable = Channel.MESSAGE;
    /** Stands for a timeout. */
    public static final Event timedOut = new Event(TIMED_OUT);

    private static final Hooks TRANSFERS = new Hooks(AbstractMailbox.class, new Object[] {"get", EventSubscriber.class},
            new Object[] {"put", Object.class, EventSubscriber.class});

    final Channel channel;
    /** Whether every transfer must go through a subclass's methods. */
    private final boolean hooked;

    static {
        TaskRunner.prepare();
    }

    @SuppressWarnings("this-escape") // it is only stored, and its class looked at
    AbstractMailbox(int initialSize, int maxSize, boolean oneConsumer, boolean oneProducer) {
        channel = new Channel(this, initialSize, maxSize, oneConsumer, oneProducer);
        Class<?> type = getClass();
        hooked = type != Mailbox.class && type != Cell.class && type != MailboxMPSC.class && type != MailboxSPSC.class
                 && TRANSFERS.areOverriddenBy(this);
    }

    /** Takes the oldest message, and pauses until there is one. */
    @SuppressWarnings("unchecked")
    public T get() throws Pausable {
        return (T) Channel.get(transfer(null));
    }

    /** As {@link #get()}, but returns null if none comes in time. A timeout of 0 or less does not wait. */
    @SuppressWarnings("unchecked")
    public T get(long timeoutMillis) throws Pausable {
        return (T) Waits.await(transfer(null), null, TimeUnit.MILLISECONDS.toNanos(timeoutMillis));
    }

    /** Takes the oldest message, or returns null. It is allowed while a consumer waits. */
    public T getnb() {
        return get((EventSubscriber) null);
    }

    /** As {@link #getnb()}. If it returns null, the listener will be called once, when a message comes. */
    @SuppressWarnings("unchecked")
    public T get(EventSubscriber listener) {
        return (T) channel.takeOrListen(0, listener);
    }

    /** Adds a message, and pauses until there is room for it. */
    public void put(T message) throws Pausable {
        Channel.put(transfer(checked(message)), message);
    }

    /** As {@link #put(Object)}, but returns false if there is no room in time. A timeout of 0 or less does not wait. */
    public boolean put(T message, int timeoutMillis) throws Pausable {
        return Waits.await(transfer(checked(message)), message, TimeUnit.MILLISECONDS.toNanos(timeoutMillis)) != null;
    }

    /** Adds a message, or returns false if the mailbox is full. */
    public boolean putnb(T message) {
        return put(message, (EventSubscriber) null);
    }

    /** As {@link #putnb(Object)}. If it returns false, the listener will be called once, when there is room. */
    public boolean put(T message, EventSubscriber listener) {
        return channel.offerOrListen(checked(message), listener);
    }

    /** Takes the oldest message, and blocks the thread until there is one. An interrupt is kept for later. */
    public T getb() {
        return getb(0);
    }

    /** As {@link #getb()}, but returns null if none comes in time. A timeout of 0 means no limit. */
    @SuppressWarnings("unchecked")
    public T getb(long timeoutMillis) {
        return (T) Waits.block(transfer(null), null, blockingNanos(timeoutMillis));
    }

    /** Adds a message, and blocks the thread until there is room for it. An interrupt is kept for later. */
    public void putb(T message) {
        putb(message, 0);
    }

    /** As {@link #putb(Object)}, but returns false if there is no room in time. A timeout of 0 means no limit. */
    public boolean putb(T message, long timeoutMillis) {
        return !hooked && channel.offerOrListen(checked(message), null)
                || Waits.block(transfer(checked(message)), message, blockingNanos(timeoutMillis)) != null;
    }

    /** Returns the number of messages. One that has been handed to a waiting consumer does not count. */
    public int size() {
        return channel.size();
    }

    /** Says whether there is a message. */
    public final boolean hasMessage() {
        return size() > 0;
    }

    /** Says whether there is room for a message. */
    public final boolean hasSpace() {
        return !channel.isFull();
    }

    /** Has the listener called once, when the next message is stored. */
    public final void addMsgAvailableListener(EventSubscriber listener) {
        channel.holdsOrListen(Integer.MAX_VALUE, Channel.CONSUMERS, listener);
    }

    /** Undoes {@link #addMsgAvailableListener}. */
    public final void removeMsgAvailableListener(EventSubscriber listener) {
        channel.removeListener(Channel.CONSUMERS, listener);
    }

    /** Has the listener called once, when a consumer next leaves room. */
    public final void addSpaceAvailableListener(EventSubscriber listener) {
        channel.holdsOrListen(Integer.MAX_VALUE, Channel.PRODUCERS, listener);
    }

    /** Undoes {@link #addSpaceAvailableListener}. */
    public final void removeSpaceAvailableListener(EventSubscriber listener) {
        channel.removeListener(Channel.PRODUCERS, listener);
    }

    /** Says whether the task is one of this mailbox's listeners, or waits in its line. */
    @Override
    @SuppressWarnings("rawtypes")
    public final boolean isValid(Task task) {
        return channel.isAwaitedBy(task);
    }

    @Override
    public String toString() {
        int size = size();
        return getClass().getName() + "@" + Integer.toHexString(System.identityHashCode(this)) + " (" + size
                + (size == 1 ? " message" : " messages") + (hasSpace() ? ")" : ", full)");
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

    /** The wait that adds a message, or given null, takes one. */
    private Wait transfer(T message) {
        return hooked ? new HookedTransfer(message) : channel;
    }

    private static <T> T checked(T message) {
        return Objects.requireNonNull(message, "a message must not be null");
    }

    private static long blockingNanos(long millis) {
        return millis == 0 ? Waits.FOREVER : TimeUnit.MILLISECONDS.toNanos(millis);
    }

    /** Calls the subclass's method that takes a listener, which is the task itself, as in Kilim. */
    private final class HookedTransfer extends Recheck {
        private final T message;

        HookedTransfer(T message) {
            this.message = message;
        }

        @Override
        protected Object attempt(Waiter waiter) {
            return message == null ? get(listenerOf(waiter)) : put(message, listenerOf(waiter)) ? message : null;
        }

        @Override
        protected void withdraw(Waiter waiter) {
            channel.removeListener(message == null ? Channel.CONSUMERS : Channel.PRODUCERS, listenerOf(waiter));
        }

        @Override
        protected PauseReason reason() {
            return AbstractMailbox.this;
        }

        @Override
        public String toString() {
            return channel.toString();
        }

        private EventSubscriber listenerOf(Waiter waiter) {
            return waiter != null && waiter.strand() != null ? waiter.strand() : waiter;
        }
    }
}
