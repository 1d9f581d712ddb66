package kilim;

import java.util.Map;

/** A saved frame of a method whose code has changed since. See {@link Continuation#carryOver}. */
public interface ChangedFrame {
    /** Returns the name of the method's class, a dot, and the method's name. */
    String method();

    /** Returns eight hexadecimal digits that stand for the code that was saved. The refusal to resume quotes them. */
    String version();

    /** Returns the method that it is paused in a call of, in the form of {@link #method()}. */
    String callee();

    /** Returns the line of that call in the old code, or -1 if the save does not say. */
    int line();

    /**
     * Returns which of the old code's calls to the same callee it is paused in, counting from 1 in the order of the
     * source. A save in form 1 counts a call in a {@code finally} block once for each way out of the {@code try}.
     */
    int call();

    /**
     * Returns the variables that were live, by name, which is the new name if a record of releases has one. Put in it
     * what else the new code needs. It needs {@code -g}.
     */
    Map<String, Object> variables();

    /**
     * Accepts the change. The frame goes on from this one of the new code's calls to that callee, counted as in {@link
     * #call()}. In a {@code finally} block it keeps its way out. Where a record of releases carries the frame, there is
     * no need to call this, and {@code resumeAt(call())} means the call that the record has found.
     */
    void resumeAt(int call);
}
