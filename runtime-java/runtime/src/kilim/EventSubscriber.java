package kilim;

/** A listener for a mailbox or a timer. */
public interface EventSubscriber {
    /**
     * Is called on the thread that caused the event, with no lock held. It should return quickly.
     *
     * @param publisher the mailbox, or null for a timer
     * @param event what happened
     */
    void onEvent(EventPublisher publisher, Event event);
}
