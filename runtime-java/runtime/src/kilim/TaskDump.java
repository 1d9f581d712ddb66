package kilim;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import kilim.internal.StackRoom;

/** Describes a task from any thread. The task may move on meanwhile, so each field is read once. */
final class TaskDump {
    private static final StackTraceElement[] NO_FRAMES = {};

    private TaskDump() {}

    static String describe(Task<?> task) {
        String name = task.getName();
        return "task " + task.id + (name == null ? "" : " \"" + name + "\"") + " (" + task.getClass().getName() + ") "
                + activity(task);
    }

    /** Adds the task's line, and a line for each of its frames. */
    static void appendWithStack(Task<?> task, StringBuilder dump) {
        dump.append(task.dump()).append('\n');
        try {
            for (StackTraceElement frame : anyStack(task)) {
                dump.append("\tat ").append(frame).append('\n');
            }
        } catch (IllegalStateException unreadable) {
            dump.append("\t(").append(unreadable.getMessage()).append(")\n");
        }
    }

    static StackTraceElement[] pausedStack(Task<?> task) {
        StackRoom.require();
        if (task.tryBeginInspection()) {
            try {
                return PausedStack.trace(task.fiber, task);
            } finally {
                task.endInspection();
            }
        }
        return heldStack(task);
    }

    static List<PausedFrame> pausedFrames(Task<?> task) {
        StackRoom.require();
        if (task.tryBeginInspection()) {
            try {
                return PausedStack.frames(task.fiber, task);
            } finally {
                task.endInspection();
            }
        }
        List<PausedFrame> frames = new ArrayList<>();
        for (StackTraceElement location : heldStack(task)) {
            frames.add(new PausedFrame(location, Collections.emptyMap()));
        }
        return frames;
    }

    private static StackTraceElement[] heldStack(Task<?> task) {
        HeldThread held = heldThread(task);
        StackTraceElement[] stack = held == null ? NO_FRAMES : held.thread.getStackTrace();
        return held != null && heldThread(task) == held ? ownFrames(stack) : NO_FRAMES;
    }

    /** As {@link #pausedStack}, or for a task that is running, its thread's frames. */
    private static StackTraceElement[] anyStack(Task<?> task) {
        Thread thread = heldThread(task) == null ? runningThread(task) : null;
        if (thread == null) {
            return pausedStack(task);
        }
        StackTraceElement[] stack = thread.getStackTrace();
        return runningThread(task) == thread ? framesFrom(0, stack) : NO_FRAMES;
    }

    private static Thread runningThread(Task<?> task) {
        Scheduler scheduler = task.scheduler;
        return scheduler != null && task.isRunning() ? scheduler.threadOf(task) : null;
    }

    private static String activity(Task<?> task) {
        if (task.done) {
            return "is done";
        }
        HeldThread held = heldThread(task);
        if (held != null) {
            String doing = held.awaitedLock != null ? "waits for " + held.awaitedLock : waitOf(task);
            return "is blocked: it " + doing + ", and holds its thread " + held.thread.getName() + why(task, held);
        }
        if (task.isRunning()) {
            Thread thread = runningThread(task);
            return thread == null
                    ? "is running"
                    : "is running on " + thread.getName()
                              + (thread.getState() == Thread.State.RUNNABLE ? "" : ", which it has blocked");
        }
        return task.hasStarted() || task.isQueuedOrRunning() ? waitOf(task) : "has not started";
    }

    private static String waitOf(Task<?> task) {
        if (task.isQueuedOrRunning()) {
            return "is runnable";
        }
        PauseReason reason = task.pauseReason;
        Timeout timer = task.armedTimeout();
        long left = timer == null ? Long.MAX_VALUE
                                  : TimeUnit.NANOSECONDS.toMillis(Math.max(0, timer.getDeadline() - timer.readClock()));
        return "waits for " + (reason == null ? "a call of resume()" : reason)
                + (left < Integer.MAX_VALUE ? ", " + left + " ms left" : "");
    }

    private static String why(Task<?> task, HeldThread held) {
        JdkLocks.Hold hold = task.extras().jdkLocks;
        if (held.awaitedLock != null) {
            return "";
        }
        if (hold != null) {
            return " because it has locked " + hold.lock;
        }
        return " because it paused beneath a plain call, from a proxy, reflection or other code that is not woven";
    }

    private static HeldThread heldThread(Task<?> task) {
        return task.extras() == null ? null : task.extras().heldThread;
    }

    /** Leaves out the wait at one end, and the scheduler at the other. */
    private static StackTraceElement[] ownFrames(StackTraceElement[] stack) {
        int end = 0;
        while (end < stack.length && !isIn(stack[end], "kilim.")) {
            end++;
        }
        while (end < stack.length && isIn(stack[end], "kilim.")) {
            end++;
        }
        return framesFrom(end, stack);
    }

    private static StackTraceElement[] framesFrom(int first, StackTraceElement[] stack) {
        int end = first;
        while (end < stack.length && !isIn(stack[end], TaskRunner.class.getName())) {
            end++;
        }
        while (end > first && isIn(stack[end - 1], "kilim.")) {
            end--;
        }
        List<StackTraceElement> own = new ArrayList<>();
        for (int i = first; i < end; i++) {
            if (!stack[i].getClassName().contains("$$Lambda")) {
                own.add(stack[i]);
            }
        }
        return own.toArray(NO_FRAMES);
    }

    private static boolean isIn(StackTraceElement frame, String prefix) {
        return frame.getClassName().startsWith(prefix);
    }
}
