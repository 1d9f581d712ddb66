package kilim;

import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import kilim.internal.StackRoom;

/**
 * One call of {@link Task#withTimeout}. When its time is up it cancels the task's current or next wait. The monitor of
 * the task's extras guards the fields, so a deadline that has been closed can leave no cancellation behind.
 */
final class Deadline extends Timeout implements EventSubscriber {
    private final Task<?> task;
    private final TaskExtras extras;
    private final Deadline outer;
    private final Pausable.Spawn<?> body;
    private boolean closed;
    private volatile boolean passed;
    /** Whether the body has been thrown a cancellation for this deadline. */
    private boolean delivered;
    /** Whether it has been thrown one that is meant to go further: for a request, or for a deadline outside. */
    private boolean overtaken;
    /** Whether its call's frame is off the stack. If so while the task runs, an error has skipped its closing. */
    private boolean offStack;

    private Deadline(Task<?> task, Pausable.Spawn<?> body) {
        super(task);
        this.task = task;
        this.body = body;
        es = this;
        extras = task.ownExtras();
        outer = extras.deadline;
    }

    @SuppressWarnings("unchecked")
    static <T> T run(long millis, Pausable.Spawn<T> body) throws Pausable, Exception {
        Deadline deadline = new Deadline(Waiter.required("Task.withTimeout").task(), body);
        StackRoom.require();
        try {
            deadline.open(millis);
            return (T) deadline.runBody();
        } catch (CancellationException cancellation) {
            if (!deadline.passed || deadline.overtaken) {
                throw cancellation;
            }
            TimeoutException timeout = new TimeoutException("timed out after " + millis + " ms");
            timeout.initCause(cancellation);
            throw timeout;
        } finally {
            deadline.offStack = true;
            StackRoom.requireToRelease();
            deadline.close();
        }
    }

    /** Closes the deadlines whose frames were lost to an error in saving or rewinding. The task itself calls it. */
    static void closeAbandoned(TaskExtras extras) {
        while (extras.deadline != null && extras.deadline.offStack) {
            StackRoom.requireToRelease();
            extras.deadline.close();
        }
    }

    /** Whether the task is in a body whose time is up, and which has not been told or is still computing. */
    static boolean hasPassed(Task<?> task) {
        Deadline deadline = task.extras() == null ? null : task.extras().deadline;
        while (deadline != null && !deadline.passed) {
            deadline = deadline.outer;
        }
        return deadline != null;
    }

    /** The task is about to be thrown a cancellation, which stands for all the deadlines that have passed. */
    static void noteCancellation(Task<?> task, boolean requested) {
        TaskExtras extras = task.extras();
        if (extras == null) {
            return;
        }
        synchronized (extras) {
            task.clearPendingDeadline();
            Deadline outermost = null;
            for (Deadline each = extras.deadline; each != null; each = each.outer) {
                if (each.passed && !each.delivered) {
                    each.delivered = true;
                    outermost = each;
                }
            }
            if (requested || outermost != null) {
                for (Deadline each = extras.deadline; each != (requested ? null : outermost); each = each.outer) {
                    each.overtaken = true;
                }
            }
        }
    }

    @Override
    Task<?> task() {
        return task;
    }

    @Override
    public void onEvent(EventPublisher publisher, Event event) {
        boolean woken;
        synchronized (extras) {
            if (closed || passed) {
                return;
            }
            passed = true;
            woken = task.signalDeadline();
        }
        if (woken) {
            TaskRunner.requeue(task);
        }
    }

    /** Also closes any within it that an error in the runtime has left open. */
    void close() {
        while (!closed) {
            extras.deadline.closeInnermost();
        }
    }

    private Object runBody() throws Pausable, Exception {
        return runBody(PlainCalls.fiber());
    }

    private Object runBody(Fiber fiber) throws Exception {
        if (fiber.isProbe()) {
            return Overrides.execute(body, fiber);
        }
        offStack = false;
        Object result = Overrides.execute(body, fiber);
        offStack = fiber.inTransit() && !fiber.isEnteringSegment();
        return result;
    }

    private void open(long millis) {
        synchronized (extras) {
            extras.deadline = this;
        }
        if (millis > 0) {
            arm(Math.min(TimeUnit.MILLISECONDS.toNanos(millis), Waiter.FOREVER - 1));
        } else {
            onEvent(null, null);
        }
    }

    private void closeInnermost() {
        cancel();
        synchronized (extras) {
            closed = true;
            extras.deadline = outer;
            if (passed && !delivered) {
                Deadline pending = outer;
                while (pending != null && (!pending.passed || pending.delivered)) {
                    pending = pending.outer;
                }
                if (pending == null) {
                    task.clearPendingDeadline();
                }
            }
        }
    }
}
