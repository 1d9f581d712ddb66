package kilim.internal.wait;

import java.util.concurrent.Executor;
import kilim.PauseReason;
import kilim.timerservice.Timer;

/** What this layer asks of the one above: of a strand's scheduler, and of its user's code. */
public interface Host {
    /** For {@link #tell}: the strand is about to block its thread. Constants need no loading, as an enum would. */
    int BEFORE_BLOCKING = 0;
    /** It can go on. */
    int UNBLOCKED = 1;
    /** It is about to. */
    int AFTER_BLOCKING = 2;
    /** It is about to try for a JDK lock, or has released one. */
    int LOCK_USE = 3;

    /** Passes a started strand that has become runnable to its scheduler. It never throws. */
    void queue(Strand strand);

    /** Asks a user's reason. */
    boolean staysPaused(Strand strand, PauseReason reason);

    /** Reads the clock of the strand's timers. */
    long clockOf(Strand strand);

    /** Arranges for one of the strand's timers to fire. */
    void submit(Strand strand, Timer timer);

    /** Where the strand's blocking call runs, given the executor that it named or null. */
    Executor executorOf(Strand strand, Executor chosen);

    /** Calls a hook of the strand's scheduler. It never throws. */
    void tell(Strand strand, int hook);

    /** Whether one strand would keep another from running by blocking its thread. */
    boolean wouldStarve(Strand one, Strand other);

    /** Logs a problem of a strand, or of anything else. It never throws. */
    void report(Object source, Throwable problem);
}
