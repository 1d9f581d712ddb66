package kilim;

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
     */
    private static final State[] NO_FRAMES = {};
    private static final int PAUSED = -1;
    private static final int MAX_SPARES = 16;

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
        throw notWoven();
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
        throw notWoven();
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
            rearrange(newDepth);
        }
        floor = newDepth + 1;
        needsWeftRuntimeProtocol1 = PAUSED;
        return false;
    }

    /** Abandons a paused computation, without running its {@code finally} blocks. */
    public void reset() {
        needsWeftRuntimeProtocol1 = 0;
        floor = 1;
        depth = 0;
        frames = NO_FRAMES;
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

    /** On entry to a hand-written twin, whether it is being resumed; after it calls a twin, whether that paused. */
    boolean inTransit() {
        return needsWeftRuntimeProtocol1 != 0;
    }

    /** The innermost pause: starts pausing, or ends rewinding. */
    void togglePause() {
        needsWeftRuntimeProtocol1 = needsWeftRuntimeProtocol1 == 0 ? 1 : 0;
    }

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

    /** Puts the new frames in order when the guess was wrong. */
    private void rearrange(int newDepth) {
        State[] all = frames;
        int first = floor - 1;
        int oldDepth = depth;
        depth = newDepth;
        if (newDepth > oldDepth) {
            reverse(all, first, oldDepth);
            reverse(all, first, newDepth);
            return;
        }
        for (int to = first, from = first + oldDepth - newDepth; from < oldDepth; to++, from++) {
            State spare = all[to];
            all[to] = all[from];
            all[from] = spare;
        }
        for (int i = newDepth + MAX_SPARES; i < all.length && all[i] != null; i++) {
            all[i] = null;
        }
    }

    private static void reverse(State[] all, int start, int end) {
        for (int low = start, high = end - 1; low < high; low++, high--) {
            State state = all[low];
            all[low] = all[high];
            all[high] = state;
        }
    }
}
