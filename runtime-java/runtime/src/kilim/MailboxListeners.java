package kilim;

import kilim.internal.SpinLock;

/** The one-shot listeners of a mailbox, in three lists. Every method but {@link #call} needs the mailbox's lock. */
final class MailboxListeners {
    /** Those who wait for the next message. */
    static final int MESSAGE = 0;
    /** Those who wait for room. */
    static final int SPACE = 1;
    /** The tasks that wait until there is any message: see {@link Selection}. */
    static final int SELECTORS = 2;
    /** How many selectors a message wakes. More than one, in case the first is slow to run. */
    static final int SELECTORS_WOKEN = 2;

    private final AbstractMailbox<?> mailbox;
    private final Listeners[] lists = new Listeners[SELECTORS + 1];

    MailboxListeners(AbstractMailbox<?> mailbox) {
        this.mailbox = mailbox;
    }

    void add(int list, EventSubscriber listener) {
        lists[list] = Listeners.add(lists[list], listener);
    }

    void remove(int list, EventSubscriber listener) {
        Listeners.remove(lists[list], listener);
    }

    int count(int list) {
        return Listeners.count(lists[list]);
    }

    boolean has(EventSubscriber listener) {
        return Listeners.has(lists[MESSAGE], listener) || Listeners.has(lists[SPACE], listener);
    }

    /** Calls the oldest listeners of a list. The transfer has happened, so a listener's failure is only logged. */
    void call(int list, int count) {
        for (int i = 0; i < count; i++) {
            SpinLock.latch(mailbox);
            EventSubscriber listener =
                    list == SELECTORS && mailbox.messages.size() == 0 ? null : Listeners.poll(lists[list]);
            SpinLock.unlatch(mailbox);
            if (listener == null) {
                return;
            }
            try {
                listener.onEvent(
                        mailbox, list == SPACE ? AbstractMailbox.spaceAvailble : AbstractMailbox.messageAvailable);
            } catch (Throwable failure) {
                Scheduler.logRelay(null, listener, failure);
            }
        }
    }
}
