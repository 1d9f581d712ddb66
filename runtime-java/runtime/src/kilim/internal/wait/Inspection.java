package kilim.internal.wait;

import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import kilim.PauseReason;
import kilim.internal.frames.StackRoom;
import kilim.internal.reflect.Trace;
import kilim.internal.reflect.WeavingErrors;

/** Describes a strand from any thread. The strand may move on meanwhile, so each field is read once. */
public final class Inspection {
    private static final StackTraceElement[] NO_FRAMES = {};

    private Inspection() {}

    /** Keeps a strand that is at rest from running while it is looked at. Returns null for any other. */
    public static <T> T atRest(Strand strand, Supplier<T> look) {
        StackRoom.require();
        if (!Phases.tryBeginInspection(strand)) {
            return null;
        }
        try {
            return look.get();
        } finally {
            Phases.endInspection(strand);
        }
    }

    /** The frames of a strand that holds its thread, without the wait at one end and the scheduler at the other. */
    public static StackTraceElement[] heldStack(Strand strand) {
        HeldThread held = heldThread(strand);
        Trace trace = new Trace(held == null ? NO_FRAMES : held.thread.getStackTrace());
        int first = trace.indexOfRuntime(false, trace.indexOfRuntime(true, 0));
        return heldThread(strand) == held ? trace.upTo(Strand.host.getClass(), first) : NO_FRAMES;
    }

    /** Whether it waits without leaving its thread. */
    public static boolean holdsThread(Strand strand) {
        return heldThread(strand) != null;
    }

    /** Says where a task with this trace holds its thread, and what to do. Null if it shows no such place. */
    public static String explainHold(Strand task, StackTraceElement[] stack) {
        StackTraceElement[] frames = new Trace(stack).upTo(Strand.host.getClass(), 0);
        Trace trace = new Trace(frames);
        int first = trace.indexOfUsers(0);
        if (first == frames.length) {
            return null;
        }
        HeldThread held = heldThread(task);
        if (held == null || held.awaited != null) {
            return "blocks at " + frames[first]
                    + ". If it waits there for what other tasks hold, such as a pooled connection, let tasks queue on a "
                    + "PausableSemaphore or a PausableLock first. Otherwise make that call through Task.callBlocking.";
        }
        if (WeavingErrors.hasPlainForm(trace, first)) {
            return "pauses " + WeavingErrors.beneath(trace, first)
                    + ". Move the wait outside that call, or weave that class if it is yours and was left out.";
        }
        if (task.extras.jdkLocks != null) {
            return "pauses with a JDK lock at " + frames[first] + ". Use a PausableLock.";
        }
        int caller = trace.indexOfUsers(trace.indexOfRuntime(true, first));
        return "pauses at " + frames[first] + ", in a generator or in Task.runBlocking"
                + (caller < frames.length ? ", beneath " + frames[caller] : "")
                + ". Make the wait in the task's own pausable code.";
    }

    /** What the strand is doing or waiting for, given the thread that seems to be running it, or null. */
    public static String activity(Strand strand, Thread thread) {
        if (strand.done) {
            return "is done";
        }
        HeldThread held = heldThread(strand);
        if (held != null) {
            String doing = held.awaited != null ? "waits for " + held.awaited : waitOf(strand);
            return "is blocked: it " + doing + ", and holds its thread " + held.thread.getName() + why(strand, held);
        }
        if (Phases.isRunning(strand)) {
            return thread == null
                    ? "is running"
                    : "is running on " + thread.getName()
                              + (thread.getState() == Thread.State.RUNNABLE ? "" : ", which it has blocked");
        }
        return strand.started || Phases.isQueuedOrRunning(strand) ? waitOf(strand) : "has not started";
    }

    private static String waitOf(Strand strand) {
        if (Phases.isQueuedOrRunning(strand)) {
            return "is runnable";
        }
        PauseReason reason = strand.pauseReason;
        Timeout timer = strand.armedTimeout();
        long left = timer == null ? Long.MAX_VALUE : TimeUnit.NANOSECONDS.toMillis(Math.max(0, timer.getDelay()));
        return "waits for " + (reason == null ? "a call of resume()" : reason)
                + (left < Integer.MAX_VALUE ? ", " + left + " ms left" : "");
    }

    private static String why(Strand strand, HeldThread held) {
        Hold hold = strand.extras.jdkLocks;
        if (held.awaited != null) {
            return "";
        }
        if (hold != null) {
            return " because it has locked " + hold;
        }
        return " because it paused in a generator, or beneath a plain call from a proxy, reflection or other code "
                + "that is not woven";
    }

    private static HeldThread heldThread(Strand strand) {
        return strand.extras == null ? null : strand.extras.heldThread;
    }
}
