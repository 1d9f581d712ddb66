package kilim;

import java.util.Arrays;
import kilim.internal.StackRoom;

/**
 * A wait until one of some mailboxes has enough messages.
 *
 * <p>A message wakes only the first few tasks that wait for one in this way. Each wakes the next as it leaves, if a
 * message is still there. So a message that stays reaches them all, and one that is taken costs the same for any crowd.
 */
@SuppressWarnings("rawtypes")
final class Selection implements PauseReason {
    private final Mailbox[] mailboxes;
    private final int count;
    /** Null outside a task, where each resume looks again. */
    private final Waiter waiter;

    private Selection(Mailbox[] mailboxes, int count, Waiter waiter) {
        this.mailboxes = mailboxes;
        this.count = count;
        this.waiter = waiter;
    }

    /** Returns the lowest index of a mailbox that has {@code count} messages. */
    static int await(Mailbox[] mailboxes, int count) throws Pausable {
        Waiter waiter = Waiter.current();
        StackRoom.require();
        int ready = firstWith(mailboxes, count, null);
        if (ready >= 0) {
            return ready;
        }
        Selection selection = new Selection(mailboxes, count, waiter);
        if (waiter != null) {
            waiter.task().openWait(selection);
        }
        try {
            for (ready = selection.enter(); ready < 0; ready = selection.enter()) {
                Pauses.await(selection);
            }
            return ready;
        } finally {
            if (waiter != null) {
                Pauses.dropBrokenWait(waiter.task()); // which calls leave()
            }
        }
    }

    void leave() {
        for (Mailbox mailbox : mailboxes) {
            mailbox.removeListener(listFor(count), waiter);
        }
    }

    @Override
    public boolean isValid(Task task) {
        return firstWith(mailboxes, count, null) < 0;
    }

    @Override
    public String toString() {
        return mailboxes.length == 1 ? mailboxes[0].toString() : "a message in any of " + Arrays.toString(mailboxes);
    }

    private int enter() {
        return firstWith(mailboxes, count, waiter);
    }

    /** One message may not be enough for those who want several, so each wakes them all. */
    private static int listFor(int count) {
        return count == 1 ? MailboxListeners.SELECTORS : MailboxListeners.MESSAGE;
    }

    private static int firstWith(Mailbox[] mailboxes, int count, Waiter waiter) {
        for (int i = 0; i < mailboxes.length; i++) {
            if (mailboxes[i].holdsOrListen(count, listFor(count), waiter)) {
                return i;
            }
        }
        return -1;
    }
}
