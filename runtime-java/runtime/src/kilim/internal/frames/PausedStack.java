package kilim.internal.frames;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import kilim.Fiber;
import kilim.State;
import kilim.internal.reflect.Trace;

/**
 * Looks at the stack of a paused fiber. Nothing may run the fiber meanwhile.
 *
 * <p>The stack has a piece for its worker, and one more for each segment.
 */
public final class PausedStack {
    /** As many as the JVM records by default. */
    private static final int MAX_TRACE_LENGTH = 1024;

    private final Fiber fiber;
    private final Fiber.Worker worker;

    private PausedStack(Fiber fiber, Fiber.Worker worker) {
        this.fiber = fiber;
        this.worker = worker;
    }

    /** Null if the fiber is null or is not paused. */
    public static PausedStack of(Fiber fiber, Fiber.Worker worker) {
        return fiber == null || !Fibers.isPaused(fiber) ? null : new PausedStack(fiber, worker);
    }

    /** Where the worker is paused, innermost first. Empty if the fiber is null or is not paused. */
    public static StackTraceElement[] trace(Fiber fiber, Fiber.Worker worker) {
        PausedStack stack = of(fiber, worker);
        return stack == null ? new StackTraceElement[0]
                             : stack.locations(Integer.MAX_VALUE, true).toArray(new StackTraceElement[0]);
    }

    /** Puts the frames outside a segment into the trace of an exception that has left it, in place of the driver's. */
    static void addOuterFrames(Throwable thrown, Fiber fiber, Fiber.Worker worker) {
        StackTraceElement[] frames = thrown.getStackTrace();
        List<StackTraceElement> trace = new ArrayList<>(Arrays.asList(frames));
        int driver = new Trace(frames).indexOf(Segments.class, 0);
        while (driver < frames.length && !frames[driver].getMethodName().equals("call")) {
            driver = new Trace(frames).indexOf(Segments.class, driver + 1);
        }
        if (driver < trace.size()) {
            trace.remove(driver);
            trace.addAll(driver, new PausedStack(fiber, worker).locations(MAX_TRACE_LENGTH, false));
            thrown.setStackTrace(trace.toArray(new StackTraceElement[0]));
        }
    }

    /** The number of pieces. */
    public int count() {
        return fiber.segments == null ? 1 : fiber.segments.count() + 1;
    }

    /** What the driver calls to resume the piece. */
    public Object body(int piece) {
        return piece == 0 ? worker : fiber.segments.body(piece - 1);
    }

    /** The index of its first state. For {@link #count()}, the number of states. */
    public int start(int piece) {
        return piece == 0 ? 0 : piece == count() ? fiber.depth : fiber.segments.start(piece - 1);
    }

    /** The states of all the pieces, outermost first, and after them the spares. */
    public State[] states() {
        return fiber.frames;
    }

    private List<StackTraceElement> locations(int limit, boolean isStrict) {
        return ((FiberState) fiber).locations(this, limit, isStrict);
    }
}
