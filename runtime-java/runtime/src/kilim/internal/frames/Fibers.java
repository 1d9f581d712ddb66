package kilim.internal.frames;

import kilim.Fiber;
import kilim.State;
import kilim.internal.reflect.WeavingErrors;

/** What the runtime does with a fiber. These are not its methods, so that they are no part of the API. */
public final class Fibers {
    /** The driver is the user's own code. */
    public static final byte BY_HAND = 0;
    /** The driver is a continuation. */
    public static final byte CONTINUATION = 1;
    /** The driver is a generator, whose pauses hand over its elements. */
    public static final byte GENERATOR = 2;
    /** The driver is a task, and this is its own fiber. */
    public static final byte TASK = 3;
    /** The fiber serves plain forms. It never unwinds, so the calls of one strand share it. */
    public static final byte PLAIN = 4;

    // What the innermost pause has to do.
    static final byte TOGGLE = 0;
    /** Refuse: a frame that is not woven lies below. */
    static final byte REFUSE = 1;
    /** The frames are being saved for the driver to start a segment. A pause shows that an exception ended that. */
    static final byte DROP_SEGMENT = 2;
    /** Throw {@link FiberState#closing}. */
    static final byte CLOSE = 3;

    /** False until the layers above have been needed, so that a program that has only generators never loads them. */
    public static boolean mayHaveStrands;

    /** Something that holds only while its frames are running, though they stay when the computation pauses. */
    public interface Binding {
        /** The computation is about to go on. */
        void resume();

        /** It has paused. */
        void suspend();
    }

    private Fibers() {}

    /** Says who runs the fiber from now on, and returns it. */
    public static Fiber drivenBy(byte driver, Fiber fiber) {
        fiber.driver = driver;
        fiber.atPause = driver == PLAIN ? REFUSE : fiber.atPause;
        return fiber;
    }

    /** Who runs the fiber. */
    public static byte driverOf(Fiber fiber) {
        return fiber.driver;
    }

    /** On entry to a hand-written twin, whether it is being resumed; after it calls a twin, whether that paused. */
    public static boolean inTransit(Fiber fiber) {
        return fiber.needsWeftRuntimeProtocol1 != 0;
    }

    /** For a hand-written twin that is being resumed: whether it had called a twin that saved a frame. */
    public static boolean hasFramesToRewind(Fiber fiber) {
        return fiber.needsWeftRuntimeProtocol1 <= fiber.depth;
    }

    /** Whether the last {@link Fiber#end()} was false, and nothing has run since. */
    public static boolean isPaused(Fiber fiber) {
        return fiber.needsWeftRuntimeProtocol1 == FiberState.PAUSED;
    }

    /** Whether it is a continuation's or a generator's, and so may be saved or cloned. */
    public static boolean mayBeCopied(Fiber fiber) {
        return fiber.driver == CONTINUATION || fiber.driver == GENERATOR;
    }

    /** Whether the frames are being saved for a segment to start, and not for a pause. */
    public static boolean isEnteringSegment(Fiber fiber) {
        return fiber.atPause == DROP_SEGMENT;
    }

    /** The innermost pause: starts pausing and returns true, or ends rewinding. */
    public static boolean togglePause(Fiber fiber) {
        if (fiber.atPause != TOGGLE) {
            return pauseUnusually(fiber);
        }
        if (fiber.needsWeftRuntimeProtocol1 == 0) {
            fiber.needsWeftRuntimeProtocol1 = 1;
            return true;
        }
        fiber.needsWeftRuntimeProtocol1 = 0;
        return false;
    }

    /** Runs the worker, or the segment that it paused in, until it pauses (false) or ends (true). */
    public static boolean drive(Fiber fiber, Fiber.Worker worker) throws Exception {
        if (fiber.segments != null) {
            return fiber.segments.resume(fiber, worker);
        }
        worker.execute(fiber.begin());
        return fiber.end() || fiber.segments != null && fiber.segments.goOn(fiber, worker);
    }

    /** Makes the paused computation throw when it is next run. */
    public static void closeOnResuming(Fiber fiber) {
        fiber.atPause = CLOSE;
    }

    /** Forgets the paused computation. */
    public static void reset(Fiber fiber) {
        fiber.needsWeftRuntimeProtocol1 = 0;
        fiber.floor = 1;
        fiber.depth = 0;
        fiber.frames = FiberState.NO_FRAMES;
        fiber.segments = null;
        fiber.atPause = fiber.driver == PLAIN ? REFUSE : TOGGLE;
    }

    /** Makes a fiber a paused one, in the segments that have these bodies and first frames. It keeps the arrays. */
    public static Fiber load(Fiber fiber, State[] frames, Object[] bodies, int[] starts) {
        fiber.frames = frames;
        fiber.depth = frames.length;
        fiber.floor = frames.length + 1;
        fiber.segments = bodies.length == 0 ? null : new Segments(bodies, starts);
        fiber.needsWeftRuntimeProtocol1 = FiberState.PAUSED;
        return fiber;
    }

    /** The innermost binding, which answers for the others; or null. */
    public static Binding bindingOf(Fiber fiber) {
        return fiber.segments == null ? null : fiber.segments.binding;
    }

    /** Sets the innermost binding. */
    public static void bind(Fiber fiber, Binding binding) {
        Segments.of(fiber).binding = binding;
    }

    /** See {@link FrameArrays#renewed}. The fiber is paused, or has just started to pause. */
    public static void renew(Fiber fiber) {
        fiber.frames = FrameArrays.renewed(fiber.frames);
        if (fiber.segments != null) {
            fiber.segments.renew();
        }
    }

    private static boolean pauseUnusually(Fiber fiber) {
        byte action = fiber.atPause;
        if (action == REFUSE) {
            throw WeavingErrors.cannotYield();
        }
        fiber.atPause = TOGGLE;
        if (action == CLOSE) {
            fiber.needsWeftRuntimeProtocol1 = 0;
            throw((FiberState) fiber).closing();
        }
        return togglePause(fiber);
    }
}
