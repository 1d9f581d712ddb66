package kilim;

import java.util.Collections;
import java.util.Map;

/** One method of a paused stack, with the values that it had when it was looked at. */
public final class PausedFrame {
    private final StackTraceElement location;
    private final Map<String, Object> variables;

    PausedFrame(StackTraceElement location, Map<String, Object> variables) {
        this.location = location;
        this.variables = Collections.unmodifiableMap(variables);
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
