package kilim;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import kilim.internal.frames.PausedStack;
import kilim.internal.save.Frame;
import kilim.internal.save.FrameWalk;

/** One method of a paused stack, with the values that it had when it was looked at. */
public final class PausedFrame {
    private final StackTraceElement location;
    private final Map<String, Object> variables;

    private PausedFrame(StackTraceElement location, Map<String, Object> variables) {
        this.location = location;
        this.variables = Collections.unmodifiableMap(variables);
    }

    /** The frames of a worker, innermost first. Empty if the fiber is null or is not paused. */
    static List<PausedFrame> allOf(Fiber fiber, Fiber.Worker worker) {
        List<PausedFrame> all = new ArrayList<>();
        PausedStack stack = PausedStack.of(fiber, worker);
        for (Frame frame : stack == null ? Collections.<Frame>emptyList() : FrameWalk.shown(stack)) {
            all.add(new PausedFrame(frame.location(), frame.variables()));
        }
        return all;
    }

    static List<PausedFrame> withoutVariables(StackTraceElement[] locations) {
        List<PausedFrame> all = new ArrayList<>();
        for (StackTraceElement location : locations) {
            all.add(new PausedFrame(location, Collections.emptyMap()));
        }
        return all;
    }

    /** Returns the method, and the line of the call that it is paused in. */
    public StackTraceElement location() {
        return location;
    }

    /**
     * Returns {@code this} and the variables that the method will still read, by name. The objects are the program's
     * own, not copies. Variables have names only in a class that was compiled with {@code -g}.
     */
    public Map<String, Object> variables() {
        return variables;
    }

    @Override
    public String toString() {
        return location + " " + variables;
    }
}
