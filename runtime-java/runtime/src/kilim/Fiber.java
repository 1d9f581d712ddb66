package kilim;

import java.io.Serializable;
import java.util.List;
import kilim.internal.frames.FiberState;
import kilim.internal.frames.Fibers;
import kilim.internal.frames.FrameArrays;
import kilim.internal.frames.PausedStack;
import kilim.internal.frames.Segments;
import kilim.internal.reflect.Receivers;
import kilim.internal.reflect.WeavingErrors;
import kilim.internal.save.FrameWalk;
import kilim.internal.wait.Strands;
import kilim.internal.wait.Waits;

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
public final class Fiber extends FiberState {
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
        Fiber.yield(Strands.guardedFiber());
    }

    /**
     * The woven form of {@link #yield()}.
     *
     * @param fiber the current fiber
     */
    public static void yield(Fiber fiber) {
        Fibers.togglePause(fiber);
    }

    /**
     * The same as {@link #yield()}, but a task stays paused until something calls {@link Task#resume()}.
     *
     * @throws Pausable never: it marks the method as pausable
     */
    public static void pause() throws Pausable {
        pause(Strands.guardedFiber());
    }

    /**
     * The woven form of {@link #pause()}.
     *
     * @param fiber the current fiber
     */
    public static void pause(Fiber fiber) {
        Waits.pause(null, fiber);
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
        return segment(body, Strands.guardedFiber());
    }

    /** The woven form of {@link #segment(Pausable.Spawn)}. */
    @SuppressWarnings("unchecked")
    public static <T> T segment(Pausable.Spawn<T> body, Fiber fiber) throws Exception {
        return (T) Segments.run(body, fiber);
    }

    /** The same as {@link #segment(Pausable.Spawn)}. The compiler picks this one for a lambda. */
    public static <T> T segment(Segment<T> body) throws Pausable, Exception {
        return segment(body, Strands.guardedFiber());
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
        if (driver != Fibers.GENERATOR && ++pauses == 0) { // a generator counts for itself
            Fibers.renew(this);
        }
        return false;
    }

    /** Abandons a paused computation, without running its {@code finally} blocks. */
    public void reset() {
        Fibers.reset(this);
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
        return WeavingErrors.calledPlainForm(Fiber.class);
    }

    @Override
    protected Error closing() {
        return Closing.create();
    }

    @Override
    protected List<StackTraceElement> locations(PausedStack stack, int limit, boolean isStrict) {
        return FrameWalk.locations(stack, limit, isStrict);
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
