package kilim;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import kilim.internal.stack.Frame;
import kilim.internal.stack.FrameWalk;
import kilim.internal.stack.Pieces;

/**
 * Looks at the stack of a paused fiber. Nothing may run the fiber meanwhile.
 *
 * <p>The stack has a piece for its worker, and one more for each segment.
 */
final class PausedStack implements Pieces {
    /** As many as the JVM records by default. */
    private static final int MAX_TRACE_LENGTH = 1024;

    private final Fiber fiber;
    private final Fiber.Worker worker;

    private PausedStack(Fiber fiber, Fiber.Worker worker) {
        this.fiber = fiber;
        this.worker = worker;
    }

    /** Null if the fiber is null or is not paused. */
    static PausedStack of(Fiber fiber, Fiber.Worker worker) {
        return fiber == null || !fiber.isPaused() ? null : new PausedStack(fiber, worker);
    }

    /** Where the worker is paused, innermost first. Empty if the fiber is null or is not paused. */
    static StackTraceElement[] trace(Fiber fiber, Fiber.Worker worker) {
        PausedStack stack = of(fiber, worker);
        return stack == null ? new StackTraceElement[0]
                             : stack.locations(Integer.MAX_VALUE).toArray(new StackTraceElement[0]);
    }

    /** The same, with the variables. */
    static List<PausedFrame> frames(Fiber fiber, Fiber.Worker worker) {
        List<PausedFrame> all = new ArrayList<>();
        PausedStack stack = of(fiber, worker);
        for (int piece = stack == null ? -1 : stack.count() - 1; piece >= 0; piece--) {
            StackTraceElement[] trace = stack.trace(piece);
            List<Frame> frames = FrameWalk.along(trace, stack, piece);
            for (int i = firstShown(trace); i < trace.length; i++) {
                all.add(new PausedFrame(trace[i], frames.get(trace.length - 1 - i).variables()));
            }
        }
        return all;
    }

    /** Puts the frames outside a segment into the trace of an exception that has left it, in place of the driver's. */
    static void addOuterFrames(Throwable thrown, Fiber fiber, Fiber.Worker worker) {
        List<StackTraceElement> trace = new ArrayList<>(Arrays.asList(thrown.getStackTrace()));
        int driver = 0;
        while (driver < trace.size() && !isSegmentCall(trace.get(driver))) {
            driver++;
        }
        if (driver < trace.size()) {
            trace.remove(driver);
            trace.addAll(driver, new PausedStack(fiber, worker).locations(MAX_TRACE_LENGTH));
            thrown.setStackTrace(trace.toArray(new StackTraceElement[0]));
        }
    }

    @Override
    public int count() {
        return fiber.segments() == null ? 1 : fiber.segments().count() + 1;
    }

    @Override
    public Object body(int piece) {
        return piece == 0 ? worker : fiber.segments().body(piece - 1);
    }

    @Override
    public int start(int piece) {
        return piece == 0 ? 0 : piece == count() ? fiber.depth() : fiber.segments().start(piece - 1);
    }

    @Override
    public State[] states() {
        return fiber.frames();
    }

    @Override
    public StackTraceElement[] trace(int piece) {
        return Probe.trace(body(piece), fiber, start(piece), start(piece + 1));
    }

    private static boolean isSegmentCall(StackTraceElement frame) {
        return frame.getMethodName().equals("call") && frame.getClassName().equals(Segments.class.getName());
    }

    /** How the runtime pauses is of no interest. */
    private static int firstShown(StackTraceElement[] trace) {
        int first = 0;
        while (first < trace.length - 1 && trace[first].getClassName().startsWith("kilim.")) {
            first++;
        }
        return first;
    }

    private List<StackTraceElement> locations(int limit) {
        List<StackTraceElement> all = new ArrayList<>();
        for (int piece = count() - 1; piece >= 0 && all.size() < limit; piece--) {
            StackTraceElement[] trace = trace(piece);
            for (int i = firstShown(trace); i < trace.length; i++) {
                all.add(trace[i]);
            }
        }
        return all;
    }
}
