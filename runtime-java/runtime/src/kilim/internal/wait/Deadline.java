package kilim.internal.wait;

import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import kilim.Event;
import kilim.EventPublisher;
import kilim.EventSubscriber;
import kilim.Fiber;
import kilim.Pausable;
import kilim.internal.frames.Bodies;
import kilim.internal.frames.Fibers;
import kilim.internal.frames.StackRoom;
import kilim.internal.reflect.Failures;

/**
 * One call of {@code Task.withTimeout}. When its time is up it cancels the current or next wait of the strand that it
 * covers. The monitor of that strand's extras guards the fields, so a deadline can leave no cancellation behind.
 *
 * <p>It covers a strand while the frames of its body are that strand's. So one in a generator is taken off at each
 * element, and is put on whoever asks for the next. Its time runs on meanwhile.
 *
 * <p>One call of {@code Task.uncancellable} is a <em>shield</em>: a deadline that never passes, and that keeps whatever
 * lies outside it pending.
 */
public final class Deadline extends Timeout implements EventSubscriber, Fibers.Binding {
    private final Pausable.Spawn<?> body;
    private final boolean isShield;
    /** The generator's fiber that it is bound to, and the deadline that was bound before; or null. */
    private final Fiber generator;
    private final Fibers.Binding outerBinding;
    private volatile Strand strand;
    private Deadline outer;
    private boolean covering;
    /** By the strand's clock, while it covers no one. */
    private long due;
    private volatile boolean passed;
    /** The cancellation that the body has been thrown for this deadline, or null. */
    private CancellationException thrown;
    /** Whether it has been thrown one that is meant to go further: for a request, or for a deadline outside. */
    private boolean overtaken;
    /** Whether its call's frame is off the stack. If so while the strand runs, an error has skipped its closing. */
    private boolean offStack;

    private Deadline(Strand strand, Pausable.Spawn<?> body, boolean isShield, Fiber fiber) {
        super(strand);
        this.strand = strand;
        this.body = body;
        this.isShield = isShield;
        es = this;
        generator = Fibers.driverOf(fiber) == Fibers.GENERATOR ? fiber : null;
        outerBinding = Fibers.bindingOf(fiber);
        strand.ownExtras();
    }

    /** What {@code Task.withTimeout} does. */
    @SuppressWarnings("unchecked")
    public static <T> T run(long millis, Pausable.Spawn<T> body) throws Pausable, Exception {
        Deadline deadline = create(body, false);
        try {
            deadline.open(Math.min(TimeUnit.MILLISECONDS.toNanos(millis), Waits.ALMOST_FOREVER));
            return (T) deadline.runBody();
        } catch (CancellationException cancellation) {
            if (deadline.thrown == null || deadline.overtaken) {
                throw cancellation;
            }
            throw Failures.rethrow(inPlaceOf(cancellation, millis));
        } finally {
            deadline.offStack = true;
            deadline.close();
        }
    }

    /** What {@code Task.uncancellable} does. */
    @SuppressWarnings("unchecked")
    public static <T> T shield(Pausable.Spawn<T> body) throws Pausable, Exception {
        Deadline shield = create(body, true);
        if (shield == null) {
            return body.execute();
        }
        try {
            shield.open(Waits.FOREVER);
            return (T) shield.runBody();
        } finally {
            shield.offStack = true;
            shield.close();
        }
    }

    /** The innermost shield, or null. */
    static Deadline shieldOf(Extras extras) {
        Deadline shield = extras.deadline;
        while (shield != null && !shield.isShield) {
            shield = shield.outer;
        }
        return shield;
    }

    /** Closes the deadlines whose frames were lost to an error in saving or rewinding. The strand itself calls it. */
    static void closeAbandoned(Extras extras) {
        while (extras.deadline != null && extras.deadline.offStack) {
            extras.deadline.close();
        }
    }

    /** Whether the strand is in a body whose time is up, and which has not been told or is still computing. */
    static boolean hasPassed(Strand strand) {
        Deadline deadline = strand.extras == null ? null : strand.extras.deadline;
        while (deadline != null && !deadline.passed && !deadline.isShield) {
            deadline = deadline.outer;
        }
        return deadline != null && deadline.passed;
    }

    /** The strand is about to be thrown a cancellation, which stands for all the deadlines that have passed. */
    static void noteCancellation(Strand strand, CancellationException cancellation, boolean requested) {
        Extras extras = strand.extras;
        if (extras == null) {
            return;
        }
        synchronized (extras) {
            Phases.change(strand, Phases.DEADLINE_PENDING, 0);
            Deadline outermost = null;
            for (Deadline each = extras.deadline; each != null && !each.isShield; each = each.outer) {
                if (each.passed && each.thrown == null) {
                    each.thrown = cancellation;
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
    public void onEvent(EventPublisher publisher, Event event) {
        Strand covered = strand;
        boolean woken;
        synchronized (covered.extras) {
            if (!covering || covered != strand || thrown != null) {
                return;
            }
            passed = true;
            woken = isAnyDue(covered.extras) && Phases.signal(covered, Phases.DEADLINE_PENDING);
        }
        if (woken) {
            Slices.requeue(covered);
        }
    }

    @Override
    public void resume() {
        StackRoom.require();
        if (outerBinding != null) {
            outerBinding.resume();
        }
        Strand next = Strands.current();
        next.ownExtras();
        long left = isShield ? Waits.FOREVER : passed ? 0 : due - readClock();
        strand = next;
        cover(left);
    }

    @Override
    public void suspend() {
        due = getDeadline();
        uncover();
        if (outerBinding != null) {
            outerBinding.suspend();
        }
    }

    @Override
    Strand strand() {
        return strand;
    }

    void close() {
        uncover();
        if (generator != null) {
            Fibers.bind(generator, outerBinding);
        }
    }

    private static Deadline create(Pausable.Spawn<?> body, boolean isShield) throws Pausable {
        return create(body, isShield, Strands.plainFiber());
    }

    /** Nothing cancels a continuation, so it gets no shield. */
    private static Deadline create(Pausable.Spawn<?> body, boolean isShield, Fiber fiber) {
        Strand strand = isShield ? Strands.of(fiber) : Strands.require("Task.withTimeout", fiber);
        if (strand == null) {
            return null;
        }
        Waits.begin(strand);
        if (!isShield) {
            Cancellation.throwIfPending(strand);
        }
        return new Deadline(strand, body, isShield, fiber);
    }

    /** The timeout, or what the cancellation carries. That must not lead back to itself through a cause. */
    private static Throwable inPlaceOf(CancellationException cancellation, long millis) {
        TimeoutException timeout = new TimeoutException("timed out after " + millis + " ms");
        Throwable real = Carried.behind(cancellation);
        if (real == cancellation) {
            return timeout.initCause(cancellation);
        }
        if (!(real instanceof TaskExit)) {
            timeout.setStackTrace(cancellation.getStackTrace());
            real.addSuppressed(timeout);
        }
        return real;
    }

    /** Whether a deadline within the innermost shield has passed, and has not been thrown. */
    private static boolean isAnyDue(Extras extras) {
        Deadline due = extras.deadline;
        while (due != null && !due.isShield && !(due.passed && due.thrown == null)) {
            due = due.outer;
        }
        return due != null && !due.isShield;
    }

    private Object runBody() throws Pausable, Exception {
        return runBody(Strands.plainFiber());
    }

    private Object runBody(Fiber fiber) throws Exception {
        offStack = false;
        Object result = Bodies.execute(body, fiber);
        offStack = Fibers.inTransit(fiber) && !Fibers.isEnteringSegment(fiber);
        return result;
    }

    private void open(long nanos) {
        if (generator != null) {
            Fibers.bind(generator, this);
        }
        cover(nanos);
    }

    private void cover(long nanos) {
        Extras extras = strand.extras;
        synchronized (extras) {
            outer = extras.deadline;
            extras.deadline = this;
            covering = true;
            if (isShield) {
                review();
                return;
            }
        }
        if (nanos > 0) {
            arm(nanos);
        } else {
            onEvent(null, null);
        }
    }

    /** Also closes any within it that an error in the runtime has left open. */
    private void uncover() {
        StackRoom.requireToRelease();
        Extras extras = strand.extras;
        while (covering && extras.deadline != this) {
            extras.deadline.close();
        }
        cancel();
        synchronized (extras) {
            if (!covering) {
                return;
            }
            covering = false;
            extras.deadline = outer;
            if (isShield || passed && thrown == null) {
                review();
            }
        }
    }

    /** Makes the strand's flags agree with what covers it now. It needs the monitor. */
    private void review() {
        Extras extras = strand.extras;
        Phases.change(strand, Phases.DEADLINE_PENDING | Phases.SHIELDED,
                (isAnyDue(extras) ? Phases.DEADLINE_PENDING : 0) | (shieldOf(extras) != null ? Phases.SHIELDED : 0));
        Scope.review(strand);
        if (strand instanceof StandIn) {
            ((StandIn) strand).reviewShield();
        }
    }
}
