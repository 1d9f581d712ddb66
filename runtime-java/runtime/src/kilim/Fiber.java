package kilim;

import java.io.Serializable;

/**
 * The saved stack of a computation that can pause. Every woven method takes one as its last argument.
 *
 * <p>{@link Continuation} and {@link Task} drive a fiber for you. To drive one by hand, call a twin with
 * {@link #begin()} and then ask {@link #end()}:
 *
 * <pre>{@code
 * do {
 *     worker.execute(fiber.begin());
 * } while (!fiber.end());
 * }</pre>
 *
 * <p>One thread may use a fiber at a time. Handing it to another needs a happens-before edge.
 */
public final class Fiber {
    /*
     * Saved frames have levels from 1, the outermost, and level n lives in frames[n - 1].
     *
     *     1 ........ floor-1 | floor ........ depth | depth+1 ...
     *     still paused       | resumed, so reusable | spares, or null
     *
     * Frames are saved innermost first, and how many will come is unknown. The guess is "as many as were resumed":
     * they fill the middle part from the right, and spill into the spares. When the guess holds, each method meets
     * the state object that it used last time, and a pause neither allocates nor stores into the array.
     *
     * `transit` below is the field needsWeftRuntimeProtocol1. While pausing, it is k for the k-th frame to be saved:
     *
     *   - That frame takes level depth + 1 - k, which is index depth - transit, as long as that is at or past the
     * floor.
     *   - The middle part has room for depth - floor + 1 frames. The later ones go on from level depth + 1 upwards, so
     *     the k-th has level floor - 1 + k. claim() has already counted it, which makes the index floor + transit - 3.
     *   - At the end transit - 1 frames lie on the floor - 1 that never resumed, so the depth is floor + transit - 2.
     *
     * With floor 2 and depth 3, and the frames saved in the order a, b, c:
     *
     *     index       0   1   2   3
     *     saved       x   b   a   c
     *     in order    x   c   b   a      after end()
     */
    private static final State[] NO_FRAMES = {};
    private static final int PAUSED = -1;

    // Who runs the fiber.
    private static final byte BY_HAND = 0;
    private static final byte CONTINUATION = 1;
    private static final byte GENERATOR = 2;
    private static final byte TASK = 3;

    // What the innermost pause has to do.
    private static final byte TOGGLE = 0;
    /** Refuse: a frame that is not woven lies below. */
    private static final byte REFUSE = 1;
    /** The frames are being saved for the driver to start a segment. A pause shows that an exception ended that. */
    private static final byte DROP_SEGMENT = 2;
    /** Throw {@link Closing}. */
    private static final byte CLOSE = 3;
    /** Tell the {@link Probe}, and stay paused. */
    private static final byte REPORT = 4;

    /**
     * For woven code: 0 while the computation runs. While it rewinds, the level of the next frame; while it pauses,
     * one more than the number of frames saved. The name is the protocol's version, so that a runtime without it
     * fails to link with a message that says what is wrong.
     */
    public int needsWeftRuntimeProtocol1;

    /** For woven code: the level of the outermost frame that has resumed. */
    public int floor = 1;

    /** The task that runs on this fiber, or null. */
    @SuppressWarnings("rawtypes") public Task task;

    private State[] frames = NO_FRAMES;
    private int depth;
    private Segments segments;
    private byte runner;
    private byte atPause;
    private char pauses; // wraps around

    static {
        Receivers.prepare();
        FrameArrays.prepare();
    }

    /** Something that a fiber can run. */
    public interface Worker {
        /**
         * The computation.
         *
         * @throws Pausable never: it marks the method as pausable
         * @throws Exception whatever the computation throws
         */
        void execute() throws Pausable, Exception;

        /**
         * The woven form of {@link #execute()}.
         *
         * @param fiber the result of {@link Fiber#begin()}
         * @throws Exception whatever the computation throws
         */
        void execute(Fiber fiber) throws Exception;
    }

    /**
     * What a lambda becomes when it is written in a call of {@link Fiber#segment}, so that a pause in it can be saved.
     *
     * @param <T> the result's type
     */
    public interface Segment<T> extends Pausable.Spawn<T>, Serializable {}

    /** Names the method that drives a fiber. Kilim needed that to measure the stack; Weft ignores it. */
    public static class MethodRef {
        /**
         * Accepts Kilim's arguments.
         *
         * @param className the driver's class
         * @param methodName the driver's method
         */
        public MethodRef(String className, String methodName) {}
    }

    /**
     * Creates a fiber with nothing saved.
     *
     * @param task the task that will run on it, or null
     */
    public Fiber(Task<?> task) {
        this.task = task;
    }

    /** Creates the fiber of a continuation, which runs it with {@link #drive}. */
    static Fiber of(Continuation continuation, Task<?> standIn) {
        Fiber fiber = new Fiber(standIn);
        fiber.runner = continuation instanceof Generator ? GENERATOR : CONTINUATION;
        return fiber;
    }

    /** Creates a fiber for the plain form of a method. It never unwinds, so calls on one thread can share it. */
    static Fiber blocking(Task<?> task) {
        Fiber fiber = new Fiber(task);
        fiber.atPause = REFUSE;
        return fiber;
    }

    /**
     * Returns the task that runs on this fiber.
     *
     * @return the task, or null
     */
    @SuppressWarnings("rawtypes")
    public Task task() {
        return task;
    }

    /**
     * Exists for Kilim's API. Ask {@link #end()} whether a computation has finished.
     *
     * @return false
     */
    public boolean isDone() {
        return false;
    }

    /**
     * Pauses the computation until its driver runs it again.
     *
     * @throws Pausable never: it marks the method as pausable
     */
    public static void yield() throws Pausable {
        Fiber.yield(PlainCalls.fiberForRuntime());
    }

    /**
     * The woven form of {@link #yield()}.
     *
     * @param fiber the current fiber
     */
    public static void yield(Fiber fiber) {
        fiber.togglePause();
    }

    /**
     * The same as {@link #yield()}, but a task stays paused until something calls {@link Task#resume()}.
     *
     * @throws Pausable never: it marks the method as pausable
     */
    public static void pause() throws Pausable {
        pause(PlainCalls.fiberForRuntime());
    }

    /**
     * The woven form of {@link #pause()}.
     *
     * @param fiber the current fiber
     */
    public static void pause(Fiber fiber) {
        Pauses.once(Pauses.PAUSE, null, fiber);
    }

    /**
     * Runs a body so that a pause in it costs the same however many frames lie outside it, and so that recursion
     * through it needs no more of the thread's stack. Starting a segment costs about as much as a pause.
     *
     * <p>While the body runs, a stack trace ends at it. An exception gains the outer frames when it leaves the body.
     * Beneath a method that is not woven, and on a fiber that is driven by hand, this is an ordinary call.
     *
     * @param <T> the result's type
     * @param body the code to run
     * @return the body's result
     * @throws Pausable never: it marks the method as pausable
     * @throws Exception whatever the body throws
     */
    public static <T> T segment(Pausable.Spawn<T> body) throws Pausable, Exception {
        return segment(body, PlainCalls.fiberForRuntime());
    }

    /** The woven form of {@link #segment(Pausable.Spawn)}. */
    @SuppressWarnings("unchecked")
    public static <T> T segment(Pausable.Spawn<T> body, Fiber fiber) throws Exception {
        if (fiber.inTransit() ? fiber.hasFramesToRewind()
                              : fiber.runner == BY_HAND || !fiber.knowsSegment(body) && !Segments.canStart(body)) {
            return (T) Segments.IN_PLACE.apply(body, fiber);
        }
        if (fiber.inTransit()) {
            return (T) fiber.leaveSegment();
        }
        fiber.enterSegment(body);
        return null;
    }

    /** The same as {@link #segment(Pausable.Spawn)}. The compiler picks this one for a lambda. */
    public static <T> T segment(Segment<T> body) throws Pausable, Exception {
        return segment(body, PlainCalls.fiberForRuntime());
    }

    /** The woven form of {@link #segment(Segment)}. */
    public static <T> T segment(Segment<T> body, Fiber fiber) throws Exception {
        return segment((Pausable.Spawn<T>) body, fiber);
    }

    /**
     * Prepares for a call to a twin, which resumes if the last {@link #end()} was false and starts afresh otherwise.
     *
     * @return this fiber
     */
    public Fiber begin() {
        if (needsWeftRuntimeProtocol1 == PAUSED) {
            needsWeftRuntimeProtocol1 = 1;
        } else if (needsWeftRuntimeProtocol1 != 0 || floor != 1) {
            reset(); // an exception skipped end()
        }
        return this;
    }

    /**
     * Completes a call to a twin.
     *
     * @return true if the computation finished, false if it paused
     */
    public boolean end() {
        int transit = needsWeftRuntimeProtocol1;
        if (transit <= 0) {
            return transit == 0;
        }
        int newDepth = floor + transit - 2;
        if (newDepth != depth) {
            if (floor <= depth || transit > 2) { // one frame on top of the others is in its place
                FrameArrays.rearrange(frames, floor - 1, depth, newDepth);
            }
            depth = newDepth;
        }
        floor = newDepth + 1;
        needsWeftRuntimeProtocol1 = PAUSED;
        if (runner != GENERATOR && ++pauses == 0) { // a generator counts for itself
            renew();
        }
        return false;
    }

    /** Abandons a paused computation, without running its {@code finally} blocks. */
    public void reset() {
        needsWeftRuntimeProtocol1 = 0;
        floor = 1;
        depth = 0;
        frames = NO_FRAMES;
        segments = null;
        if (atPause != REFUSE) {
            atPause = TOGGLE;
        }
    }

    /**
     * For woven code: takes the next saved frame while rewinding.
     *
     * @return the calling method's state
     */
    public State rewind() {
        return frames[needsWeftRuntimeProtocol1++ - 1];
    }

    /**
     * For woven code: the call that a frame resumed has come back.
     *
     * @param level that frame's level
     * @return 0 if the call has returned, and the frame goes on; anything else if it has paused again
     */
    public int resumed(int level) {
        int transit = needsWeftRuntimeProtocol1;
        if (transit == 0) {
            floor = level;
        }
        return transit;
    }

    /**
     * For state classes: reserves the place of the next frame while pausing.
     *
     * @return the state that is there to be reused, or null
     */
    public State claim() {
        int index = depth - needsWeftRuntimeProtocol1++;
        int first = floor - 1;
        if (index > first) {
            return frames[index];
        }
        return index == first ? frames[first] : claimSpare(); // the JIT often knows frames[first] from rewind()
    }

    /**
     * For state classes: puts a new state in the place that {@link #claim()} has just reserved.
     *
     * @param state the state
     */
    public void adopt(State state) {
        int index = depth - (needsWeftRuntimeProtocol1 - 1);
        frames[index >= floor - 1 ? index : spareIndex()] = state;
    }

    /** For woven code: an exception has reached the frame at {@link #floor}, and the frames within it are gone. */
    public void unwound() {
        needsWeftRuntimeProtocol1 = 0;
        for (int i = floor - 1; i < depth; i++) {
            frames[i].clear();
        }
    }

    /**
     * For woven code: the error that the plain form of a pausable method throws.
     *
     * @return an error that names the caller, which was not woven
     */
    public static Error notWoven() {
        return WeavingErrors.calledPlainForm();
    }

    /** Identity, except to Mockito. That takes a twin's fiber for an argument, and a call is the same in any task. */
    @Override
    public boolean equals(Object other) {
        return this == other || other instanceof Fiber && PlainFrames.isCalledByMockito();
    }

    @Override
    public int hashCode() {
        return super.hashCode();
    }

    /** On entry to a hand-written twin, whether it is being resumed; after it calls a twin, whether that paused. */
    boolean inTransit() {
        return needsWeftRuntimeProtocol1 != 0;
    }

    /** Whether the last {@link #end()} was false, and nothing has run since. */
    boolean isPaused() {
        return needsWeftRuntimeProtocol1 == PAUSED;
    }

    /** Whether this fiber serves a plain form, and cannot unwind. */
    boolean isBlocking() {
        return atPause == REFUSE;
    }

    /** Whether this fiber runs a generator, which has to wait as on a blocking fiber. */
    boolean isGenerator() {
        return runner == GENERATOR;
    }

    /** Makes this the own fiber of its task, which runs it with {@link #drive} from now on. */
    void markAsTask() {
        runner = TASK;
    }

    /** Whether this is the own fiber of a task that has started. */
    boolean isTask() {
        return runner == TASK;
    }

    /** Whether the stack is only being looked at. The innermost twin must then call {@link #togglePause} and return. */
    boolean isProbe() {
        return atPause == REPORT;
    }

    /** The innermost pause: starts pausing and returns true, or ends rewinding. */
    boolean togglePause() {
        if (atPause != TOGGLE) {
            return pauseUnusually();
        }
        if (needsWeftRuntimeProtocol1 == 0) {
            needsWeftRuntimeProtocol1 = 1;
            return true;
        }
        needsWeftRuntimeProtocol1 = 0;
        return false;
    }

    /** Runs the worker, or the segment that it paused in, until it pauses (false) or ends (true). */
    boolean drive(Worker worker) throws Exception {
        if (segments != null) {
            return segments.resume(this, worker);
        }
        worker.execute(begin());
        return end() || segments != null && isEnteringSegment() && segments.drive(this, worker);
    }

    /** Makes the paused computation throw {@link Closing} when it is next run. */
    void closeOnResuming() {
        atPause = CLOSE;
    }

    /** See {@link FrameArrays#renewed}. The fiber is paused, or has just started to pause. */
    void renew() {
        frames = FrameArrays.renewed(frames);
        if (segments != null) {
            segments.renew();
        }
    }

    // For Segments

    /** Starts to save the frames, for the driver to run a body in their place. */
    void enterSegment(Object body) {
        if (segments == null) {
            segments = new Segments();
        }
        segments.prepare(body);
        atPause = DROP_SEGMENT;
        needsWeftRuntimeProtocol1 = 1;
    }

    /** Ends rewinding at the call that entered a segment, and returns or throws as the segment did. */
    Object leaveSegment() {
        togglePause();
        return inTransit() ? null : segments.takeOutcome();
    }

    /** Whether a body of this one's class has run as a segment lately, which saves looking at the class. */
    boolean knowsSegment(Object body) {
        return segments != null && segments.knows(body);
    }

    boolean isEnteringSegment() {
        return atPause == DROP_SEGMENT;
    }

    /** Prepares for a first call to a twin, whose frames will lie on the saved ones. Returns how many those are. */
    int beginOnTop() {
        atPause = TOGGLE;
        needsWeftRuntimeProtocol1 = 0;
        return depth;
    }

    /** Prepares to rewind all but the outermost frames. */
    void beginAbove(int skipped) {
        needsWeftRuntimeProtocol1 = skipped + 1;
    }

    /** Makes spares of all but the outermost frames. */
    void dropAbove(int kept, boolean areCleared) {
        floor = kept + 1;
        if (!areCleared) {
            unwound();
        }
        depth = kept;
        atPause = TOGGLE;
    }

    // For PausedStack

    /** The saved frames, outermost first, and after them the spares. */
    State[] frames() {
        return frames;
    }

    int depth() {
        return depth;
    }

    /** Null if the computation has entered none. */
    Segments segments() {
        return segments;
    }

    /** Makes this fiber a paused one. It keeps the arguments. */
    void load(State[] saved, int count, Segments entered) {
        frames = saved;
        depth = count;
        floor = count + 1;
        segments = entered;
        needsWeftRuntimeProtocol1 = PAUSED;
    }

    /** Creates a fiber that rewinds some frames and leaves them as they are. The last element is a {@link Probe}. */
    static Fiber probing(Task<?> task, State[] framesAndProbe) {
        Fiber fiber = new Fiber(task);
        fiber.load(framesAndProbe, framesAndProbe.length - 1, null);
        fiber.atPause = REPORT;
        return fiber.begin();
    }

    private boolean hasFramesToRewind() {
        return needsWeftRuntimeProtocol1 <= depth;
    }

    private boolean pauseUnusually() {
        byte action = atPause;
        if (action == REFUSE) {
            throw PlainFrames.cannotPause();
        }
        if (action == REPORT) {
            ((Probe) frames[depth]).arrive();
            return false;
        }
        atPause = TOGGLE;
        if (action == CLOSE) {
            needsWeftRuntimeProtocol1 = 0;
            throw new Closing();
        }
        return togglePause();
    }

    /** Where the frame that was claimed last goes, once the middle part is full. */
    private int spareIndex() {
        return floor + needsWeftRuntimeProtocol1 - 3;
    }

    private State claimSpare() {
        int index = spareIndex();
        if (index >= frames.length) {
            State[] larger = new State[Math.max(2, index * 2)];
            System.arraycopy(frames, 0, larger, 0, frames.length);
            frames = larger;
        }
        return frames[index];
    }
}
