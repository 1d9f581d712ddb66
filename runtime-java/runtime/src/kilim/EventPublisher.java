package kilim;

/** Marks a source of {@link Event}s. */
public interface EventPublisher {}
