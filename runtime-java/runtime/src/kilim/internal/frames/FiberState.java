package kilim.internal.frames;

import java.util.List;
import kilim.State;

/**
 * The fields of a {@code Fiber} that this package works on, through {@link Fibers}, and its calls up. They are
 * inherited so that a fiber is one object. {@code Fiber} explains the array.
 */
public abstract class FiberState {
    /** In {@code Fiber.needsWeftRuntimeProtocol1}: nothing has run since the last pause. */
    protected static final int PAUSED = -1;
    /** The array of a fiber that has saved nothing. */
    protected static final State[] NO_FRAMES = {};

    /** The saved frames, outermost first, and after them the spares. */
    protected State[] frames = NO_FRAMES;
    /** The number of saved frames. */
    protected int depth;
    /** Null until the computation enters a segment or binds something to its frames. */
    protected Segments segments;
    /** Who runs the fiber: a constant of {@link Fibers}. */
    protected byte driver;
    /** What the innermost pause has to do. 0 is to pause. */
    protected byte atPause;

    /** Creates the state of a fiber that is driven by hand, with nothing saved. */
    protected FiberState() {}

    /** Returns the error that ends a computation which is being closed. */
    protected abstract Error closing();

    /** Returns where at most so many frames are, innermost first. If strict, it throws unless they all know. */
    protected abstract List<StackTraceElement> locations(PausedStack stack, int limit, boolean isStrict);
}
