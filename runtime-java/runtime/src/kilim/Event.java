package kilim;

/** Something that happened to an {@link EventPublisher}. */
public class Event {
    /** What happened, such as {@link AbstractMailbox#MSG_AVAILABLE}. */
    public final int eventType;

    /** Creates an event of the given type. */
    public Event(int eventType) {
        this.eventType = eventType;
    }
}
