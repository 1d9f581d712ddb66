package kilim;

/** A mailbox's one-shot listeners for one event. Null stands for none. The mailbox's lock guards it. */
final class Listeners extends RingQueue<EventSubscriber> {
    private Listeners() {
        super(1);
    }

    /** Adds a listener, unless it is null or there already, and returns the list. */
    static Listeners add(Listeners list, EventSubscriber listener) {
        if (listener == null || has(list, listener)) {
            return list;
        }
        Listeners result = list == null ? new Listeners() : list;
        result.put(listener);
        return result;
    }

    static void remove(Listeners list, EventSubscriber listener) {
        if (has(list, listener)) {
            list.remove(list.indexOf(listener));
        }
    }

    static boolean has(Listeners list, EventSubscriber listener) {
        return list != null && list.contains(listener);
    }

    static int count(Listeners list) {
        return list == null ? 0 : list.size();
    }

    /**
     * Removes and calls the oldest {@code count}, so that one which listens again is not called twice. The caller does
     * not hold the lock. The operation that caused the event has succeeded, so a listener's failure is only logged.
     */
    void call(int count, AbstractMailbox<?> mailbox, Event event) {
        for (int i = 0; i < count; i++) {
            mailbox.latch();
            EventSubscriber listener = get();
            mailbox.unlatch();
            if (listener == null) {
                return;
            }
            try {
                listener.onEvent(mailbox, event);
            } catch (RuntimeException | Error failure) {
                Scheduler.logRelay(null, mailbox, failure);
            }
        }
    }
}
