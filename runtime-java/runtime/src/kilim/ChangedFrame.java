package kilim;

import java.util.Map;

/** A saved frame of a method whose code has changed since. See {@link Continuation#carryOver}. */
public interface ChangedFrame {
    /** Returns the name of the method's class, a dot, and the method's name. */
    String method();

    /** Returns eight hexadecimal digits that stand for the code that was saved. The refusal to resume quotes them. */
    String version();

    /**
     * Returns which of the old code's calls to the same callee it is paused in, counting from 1 in the code's order.
     */
    int call();

    /** Returns the variables that were live, by name. Put in it what else the new code needs. It needs {@code -g}. */
    Map<String, Object> variables();

    /** Accepts the change. The frame goes on from this one of the new code's calls to that callee, counting from 1. */
    void resumeAt(int call);
}
