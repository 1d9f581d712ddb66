package kilim;

import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.util.Arrays;
import kilim.internal.stack.ClassCache;

/**
 * The segments that a fiber is in, outermost first, and the loop that runs them. A segment's body is a
 * {@link Pausable.Spawn}, or a generator that another yields all of.
 *
 * <p>The frames of all segments share the fiber's array. Entering one saves the frames outside it as a pause does, and
 * the loop then calls the body from its own depth. It resumes the innermost body directly. When that ends, it rewinds
 * the next one out, down to the call that entered the segment, and that call takes the outcome.
 */
final class Segments {
    /** Runs a body as an ordinary call. It is an object because only an interface lets source code name a twin. */
    static final Pausable.Pfun<Pausable.Spawn<?>, Object, Exception> IN_PLACE =
            new Pausable.Pfun<Pausable.Spawn<?>, Object, Exception>() {
                @Override
                public Object apply(Pausable.Spawn<?> body) throws Pausable, Exception {
                    return body.execute();
                }
            };

    private static final int INITIAL_CAPACITY = 4;
    /** The answer of {@link #canStart} for each class, once an instance has been seen. */
    private static final ClassCache<Boolean[]> VERDICTS = new ClassCache<>(type -> new Boolean[1]);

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

    /** Whether a driver may call the twin of a segment's body or of a continuation. A proxy needs the plain call. */
    static boolean canStart(Object body) {
        if (body == null) {
            return false;
        }
        Boolean[] verdict = VERDICTS.get(body.getClass());
        if (verdict[0] == null) {
            verdict[0] = body instanceof Continuation ? !Overrides.needsPlainCall((Continuation) body)
                                                      : !Receivers.needsPlainCall(body, plainFormOfSpawn());
        }
        return verdict[0];
    }

    /** Finds it without its name, which an obfuscator may have changed. */
    private static Method plainFormOfSpawn() {
        for (Method method : Pausable.Spawn.class.getDeclaredMethods()) {
            if (method.getParameterCount() == 0 && !method.isSynthetic()) {
                return method;
            }
        }
        throw new AssertionError("a shrinker has removed Spawn.execute()");
    }

    /** Calls the twin of a segment's body, or of the worker that is outside them all. */
    static Object call(Object body, Fiber fiber) throws Exception {
        if (body instanceof Continuation) {
            ((Continuation) body).execute(fiber);
        } else if (body instanceof Task) {
            ((Task<?>) body).execute(fiber);
        } else {
            return ((Pausable.Spawn<?>) body).execute(fiber);
        }
        return null;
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
    void prepare(Object body) {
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

    /** Whether a body of this one's class has been started before. */
    boolean knows(Object body) {
        return body != null && body.getClass() == lastClass;
    }

    /** As {@link FrameArrays#renewed}, for the bodies. */
    void renew() {
        bodies = FrameArrays.renewedBodies(bodies);
    }

    /** As {@link Fiber#drive}, for a fiber that is paused. The usual outcome needs no loop. */
    boolean resume(Fiber fiber, Fiber.Worker worker) throws Exception {
        if (count > 0) {
            fiber.beginAbove(starts[count - 1]);
            if (!runInnermost(fiber, worker) && !fiber.isEnteringSegment()) {
                return false;
            }
        }
        return drive(fiber, worker);
    }

    /** As {@link Fiber#drive}. The fiber is paused, or has just saved its frames to enter a segment. */
    boolean drive(Fiber fiber, Fiber.Worker worker) throws Exception {
        while (true) {
            if (fiber.isEnteringSegment()) {
                starts[count++] = fiber.beginOnTop();
            } else {
                fiber.beginAbove(count == 0 ? 0 : starts[count - 1]);
            }
            if (count == 0) {
                worker.execute(fiber);
                if (fiber.end()) {
                    return true;
                }
            } else if (runInnermost(fiber, worker)) {
                continue;
            }
            if (!fiber.isEnteringSegment()) {
                return false;
            }
        }
    }

    /** Returns or throws as the segment did that has just ended. */
    Object takeOutcome() {
        Object value = result;
        Throwable thrown = failure;
        result = null;
        if (thrown != null) {
            failure = null;
            throw Overrides.<RuntimeException>rethrow(thrown);
        }
        return value;
    }

    /** True if the segment ended. */
    private boolean runInnermost(Fiber fiber, Fiber.Worker worker) {
        Object value;
        try {
            value = call(bodies[count - 1], fiber);
        } catch (Throwable thrown) {
            leave(fiber, false);
            failure = thrown;
            addOuterFrames(fiber, worker);
            return true;
        }
        if (!fiber.end()) {
            return false;
        }
        leave(fiber, true);
        result = value;
        return true;
    }

    private void addOuterFrames(Fiber fiber, Fiber.Worker worker) {
        try {
            if (traced == null || traced.get() != failure) {
                traced = new WeakReference<>(failure);
                PausedStack.addOuterFrames(failure, fiber, worker);
            }
        } catch (VirtualMachineError | IllegalStateException ignored) {
            // The exception matters more than its trace.
        }
    }

    private void leave(Fiber fiber, boolean returned) {
        Object body = bodies[--count];
        bodies[count] = null;
        fiber.dropAbove(starts[count], returned);
        if (body instanceof Generator) {
            ((Generator<?>) body).endAsSegment();
        }
    }
}
