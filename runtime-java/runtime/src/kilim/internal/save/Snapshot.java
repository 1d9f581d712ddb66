package kilim.internal.save;

import kilim.Generator;
import kilim.State;

/** What is saved of a continuation, apart from the fields of its own class. What it does not have is null. */
public final class Snapshot {
    public Exception failure;
    /** Whether it has ended. */
    public boolean isFinished;
    public boolean hasElement;
    public Object element;
    /** The generator that is yielding all of this one, and has its frames. */
    public Generator<?> outermost;

    /** Only restoring sets the rest: the states, each segment's body and first state, and what is left to do. */
    public State[] states;
    public Object[] bodies;
    public int[] starts;
    public Unfinished unfinished;

    /** Creates one of a continuation that has not started. */
    public Snapshot() {}
}
