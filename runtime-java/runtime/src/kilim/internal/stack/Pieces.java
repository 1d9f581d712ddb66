package kilim.internal.stack;

import kilim.State;

/** A paused stack. Piece 0 is the continuation's or the task's own, and each segment adds one. */
public interface Pieces {
    /** The number of pieces. */
    int count();

    /** What the driver calls to resume the piece. */
    Object body(int piece);

    /** The index of its first state. For {@link #count()}, the number of states. */
    int start(int piece);

    /** The states of all the pieces, outermost first. */
    State[] states();

    /** The methods that it is paused in, innermost first. This is slow. */
    StackTraceElement[] trace(int piece);
}
