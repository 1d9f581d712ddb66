package kilim.internal.wait;

import java.util.Arrays;

/**
 * A wait until one of some mailboxes has enough messages. Its result is the lowest such index.
 *
 * <p>A message wakes only the first few tasks that wait for one in this way. Each wakes the next as it leaves, if a
 * message is still there. So a message that stays reaches them all, and one that is taken costs the same for any crowd.
 */
public final class Selection extends Recheck {
    private final Channel[] channels;
    private final int count;
    /** One message may not be enough for those who want several, so each wakes them all. */
    private final int list;
    private boolean listening;

    /** Prepares a wait for {@code count} messages. */
    public Selection(int count, Channel... channels) {
        this.channels = channels;
        this.count = count;
        list = count == 1 ? Channel.SELECTORS : Channel.CONSUMERS;
    }

    @Override
    protected Object attempt(Waiter waiter) {
        Integer ready = firstWithEnough(null);
        if (ready != null || waiter == null) {
            return ready;
        }
        listening = true;
        return firstWithEnough(waiter);
    }

    @Override
    protected void withdraw(Waiter waiter) {
        for (int i = 0; listening && i < channels.length; i++) {
            channels[i].removeListener(list, waiter);
        }
    }

    @Override
    public String toString() {
        return channels.length == 1 ? channels[0].toString() : "a message in any of " + Arrays.toString(channels);
    }

    private Integer firstWithEnough(Waiter waiter) {
        for (int i = 0; i < channels.length; i++) {
            if (channels[i].holdsOrListen(count, list, waiter)) {
                return i;
            }
        }
        return null;
    }
}
