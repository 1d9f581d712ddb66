package kilim.internal.frames;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import kilim.Continuation;
import kilim.Fiber;
import kilim.Pausable;
import kilim.internal.reflect.Failures;

/**
 * The segments that a fiber is in, outermost first, and the loop that runs them. A segment's body is a
 * {@link Pausable.Spawn}, or a generator that another yields all of.
 *
 * <p>The frames of all segments share the fiber's array. Entering one saves the frames outside it as a pause does, and
 * the loop then calls the body from its own depth. It resumes the innermost body directly. When that ends, it rewinds
 * the next one out, down to the call that entered the segment, and that call takes the outcome.
 */
public final class Segments {
    private static final int INITIAL_CAPACITY = 4;

    /** See {@link Fibers#bindingOf}. It is here so that a fiber with neither pays for one test. */
    Fibers.Binding binding;

    private Object[] bodies;
    /** For each segment, the number of frames outside it. */
    private int[] starts;
    private int count;
    /** The class of the last body, which needs no second look. */
    private Class<?> lastClass;
    private Object result;
    private Throwable failure;
    /** The last exception that gained the outer frames. It gains them all when it first leaves a segment. */
    private WeakReference<Throwable> traced;

    Segments() {
        bodies = new Object[INITIAL_CAPACITY];
        starts = new int[INITIAL_CAPACITY];
    }

    /** Keeps the arrays, which are full. */
    Segments(Object[] bodies, int[] starts) {
        this.bodies = bodies;
        this.starts = starts;
        count = bodies.length;
    }

    static Segments of(Fiber fiber) {
        if (fiber.segments == null) {
            fiber.segments = new Segments();
        }
        return fiber.segments;
    }

    /** The twin of {@link Fiber#segment}. */
    public static Object run(Pausable.Spawn<?> body, Fiber fiber) throws Exception {
        if (Fibers.inTransit(fiber)) {
            return Fibers.hasFramesToRewind(fiber) ? Bodies.executeInFrame(null, fiber) : leave(fiber);
        }
        if (fiber.driver == Fibers.BY_HAND || fiber.driver == Fibers.PLAIN || body == null
                || !knows(fiber, body) && Bodies.needsPlainCall(body)) {
            return Bodies.executeInFrame(body, fiber);
        }
        enter(fiber, body);
        return null;
    }

    /** Whether a body of this one's class has run as a segment lately, which saves looking at the class. */
    public static boolean knows(Fiber fiber, Object body) {
        return fiber.segments != null && fiber.segments.lastClass == body.getClass();
    }

    /** Starts to save the frames, for the driver to run a body in their place. */
    public static void enter(Fiber fiber, Object body) {
        of(fiber).prepare(body);
        fiber.atPause = Fibers.DROP_SEGMENT;
        fiber.needsWeftRuntimeProtocol1 = 1;
    }

    /** Ends rewinding at the call that entered a segment, and returns or throws as the segment did. */
    public static Object leave(Fiber fiber) {
        Fibers.togglePause(fiber);
        return Fibers.inTransit(fiber) ? null : fiber.segments.takeOutcome();
    }

    /** The bodies of the segments that a fiber is in, outermost first. */
    public static Object[] bodiesOf(Fiber fiber) {
        return fiber.segments == null ? new Object[0] : Arrays.copyOf(fiber.segments.bodies, fiber.segments.count);
    }

    /** Calls the twin of a segment's body. */
    private static Object call(Object body, Fiber fiber) throws Exception {
        if (body instanceof Continuation) {
            ((Continuation) body).execute(fiber);
            return null;
        }
        return ((Pausable.Spawn<?>) body).execute(fiber);
    }

    int count() {
        return count;
    }

    Object body(int index) {
        return bodies[index];
    }

    int start(int index) {
        return starts[index];
    }

    /** Notes the body that is to start once the frames are saved. */
    private void prepare(Object body) {
        if (count == bodies.length) {
            int capacity = Math.max(INITIAL_CAPACITY, count * 2);
            starts = Arrays.copyOf(starts, capacity);
            bodies = Arrays.copyOf(bodies, capacity);
        }
        bodies[count] = body;
        if (lastClass != body.getClass()) {
            lastClass = body.getClass();
        }
    }

    /** As {@link FrameArrays#renewed}, for the bodies. */
    void renew() {
        bodies = FrameArrays.renewedBodies(bodies);
    }

    /** As {@link Fibers#drive}, for a fiber that is paused. The usual outcome needs no loop. */
    boolean resume(Fiber fiber, Fiber.Worker worker) throws Exception {
        if (binding != null) {
            binding.resume();
        }
        beginInnermost(fiber);
        return count == 0             ? runWorker(fiber, worker) || goOn(fiber, worker)
        : runInnermost(fiber, worker) ? drive(fiber, worker)
                                      : goOn(fiber, worker);
    }

    /** As {@link Fibers#drive}, for a fiber that has just saved its frames, to pause or to enter a segment. */
    boolean goOn(Fiber fiber, Fiber.Worker worker) throws Exception {
        return Fibers.isEnteringSegment(fiber) ? drive(fiber, worker) : pause();
    }

    /** A segment is to start, or one has ended. */
    private boolean drive(Fiber fiber, Fiber.Worker worker) throws Exception {
        while (true) {
            if (Fibers.isEnteringSegment(fiber)) { // the body's frames will lie on the saved ones
                fiber.atPause = Fibers.TOGGLE;
                fiber.needsWeftRuntimeProtocol1 = 0;
                starts[count++] = fiber.depth;
            } else {
                beginInnermost(fiber);
            }
            if (count == 0) {
                if (runWorker(fiber, worker)) {
                    return true;
                }
            } else if (runInnermost(fiber, worker)) {
                continue;
            }
            if (!Fibers.isEnteringSegment(fiber)) {
                return pause();
            }
        }
    }

    private boolean pause() {
        if (binding != null) {
            binding.suspend();
        }
        return false;
    }

    private void beginInnermost(Fiber fiber) {
        fiber.needsWeftRuntimeProtocol1 = count == 0 ? 1 : starts[count - 1] + 1;
    }

    private static boolean runWorker(Fiber fiber, Fiber.Worker worker) throws Exception {
        worker.execute(fiber);
        return fiber.end();
    }

    /** Returns or throws as the segment did that has just ended. */
    private Object takeOutcome() {
        Object value = result;
        Throwable thrown = failure;
        result = null;
        if (thrown != null) {
            failure = null;
            throw Failures.rethrow(thrown);
        }
        return value;
    }

    /** True if the segment ended. */
    private boolean runInnermost(Fiber fiber, Fiber.Worker worker) {
        Object value;
        try {
            value = call(bodies[count - 1], fiber);
        } catch (Throwable thrown) {
            pop(fiber, false);
            failure = thrown;
            addOuterFrames(fiber, worker);
            return true;
        }
        if (!fiber.end()) {
            return false;
        }
        pop(fiber, true);
        result = value;
        return true;
    }

    private void addOuterFrames(Fiber fiber, Fiber.Worker worker) {
        try {
            if (traced == null || traced.get() != failure) {
                traced = new WeakReference<>(failure);
                PausedStack.addOuterFrames(failure, fiber, worker);
            }
        } catch (VirtualMachineError | LinkageError | IllegalStateException ignored) {
            // The exception matters more than its trace.
        }
    }

    /** Makes spares of the innermost segment's frames, which an exception has left uncleared. */
    private void pop(Fiber fiber, boolean returned) {
        bodies[--count] = null;
        fiber.floor = starts[count] + 1;
        if (!returned) {
            fiber.unwound();
        }
        fiber.depth = starts[count];
        fiber.atPause = Fibers.TOGGLE;
    }
}
