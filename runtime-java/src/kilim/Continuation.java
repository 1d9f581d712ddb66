package kilim;

/**
 * A computation that pauses and is resumed by its caller, with no scheduler and no thread of its own.
 * Override {@link #execute()}, pause with {@link Fiber#yield()}, and call {@link #run()} until it returns true.
 *
 * <p>One thread may use a continuation at a time. Handing it to another needs a happens-before edge.
 */
public abstract class Continuation implements Fiber.Worker {
    private static final FakeTask NO_TASK = new FakeTask();

    /** Null until the first run. */
    private Fiber fiber;
    private Exception failure;

    /** What {@link Task#getCurrentTask()} returns where there is no task. It is never scheduled. */
    @SuppressWarnings("rawtypes")
    public static class FakeTask extends Task {
        /** Creates a stand-in for a fiber that is driven by hand. */
        protected FakeTask() {}
    }

    /** Creates a continuation that has not started. */
    public Continuation() {}

    /**
     * Runs on the calling thread until the next pause or the end. After the end, it starts from the top again.
     * An {@code Exception} ends the computation and is kept for {@link #ex()}; an {@code Error} ends it and is thrown.
     *
     * @return true if the computation ended, false if it paused
     */
    public boolean run() throws NotPausable {
        Fiber current = fiber;
        if (current == null) {
            current = prepare();
        }
        try {
            execute(current.begin());
        } catch (Throwable thrown) {
            return fail(thrown);
        }
        if (!current.end()) {
            return false;
        }
        current.reset();
        return true;
    }

    /** Returns the exception that ended the computation, or null. */
    public Exception ex() {
        return failure;
    }

    /** Forgets the place of the pause and the exception. Pending {@code finally} blocks do not run. */
    public void reset() {
        fiber = null;
        failure = null;
    }

    /** The computation. The default does nothing. */
    @Override
    public void execute() throws Pausable, Exception {
        throw Fiber.notWoven();
    }

    /** The woven form of {@link #execute()}, which the weaver overrides in each subclass. */
    @Override
    public void execute(Fiber current) {
        Overrides.executePlain(this);
    }

    private Fiber prepare() {
        Overrides.check(this);
        fiber = new Fiber(NO_TASK);
        return fiber;
    }

    private boolean fail(Throwable thrown) {
        fiber = null;
        if (thrown instanceof Exception) {
            failure = (Exception) thrown;
            return true;
        }
        throw Overrides.<RuntimeException>rethrow(
                thrown instanceof Error ? WeavingErrors.explain((Error) thrown) : thrown);
    }
}
