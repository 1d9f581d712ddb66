package kilim;

import java.io.NotSerializableException;
import java.io.ObjectStreamException;
import java.util.List;
import kilim.internal.frames.Bodies;
import kilim.internal.frames.Fibers;
import kilim.internal.frames.PausedStack;
import kilim.internal.reflect.Failures;
import kilim.internal.reflect.WeavingErrors;
import kilim.internal.save.Snapshot;
import kilim.internal.save.StackCopier;
import kilim.internal.save.StackReader;
import kilim.internal.save.StackWriter;

/**
 * A computation that pauses and is resumed by its caller, with no scheduler and no thread of its own.
 * Override {@link #execute()}, pause with {@link Fiber#yield()}, and call {@link #runOrThrow()} until it returns true.
 *
 * <p>If the subclass is {@code Serializable}, {@code ObjectOutputStream} writes its paused stack. If it is
 * {@code Cloneable}, {@link #clone()} copies that.
 *
 * <p>One thread may use a continuation at a time. Handing it to another needs a happens-before edge.
 */
public abstract class Continuation implements Fiber.Worker {
    private static final int MAX_PAUSES_WHILE_CLOSING = 1000;

    /** Null unless the computation is running or paused. */
    transient Fiber ownFiber;
    private transient Exception failure;
    /** Whether it has a fiber. A serialiser that copies the fields and leaves out the stack copies this. */
    private boolean hasBegun;

    /** What {@link Task#getCurrentTask()} returns where there is no task. It is never scheduled. */
    @SuppressWarnings("rawtypes")
    public static class FakeTask extends Task {
        static final FakeTask INSTANCE = new FakeTask();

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
     * @throws IllegalStateException if it is running already
     */
    public boolean run() throws NotPausable {
        Fiber current = ownFiber;
        if (current == null || !Fibers.isPaused(current)) {
            current = startAfresh();
            if (Bodies.needsPlainCall(this)) {
                return runPlainForm();
            }
        }
        try {
            if (!Fibers.drive(current, this)) {
                return false;
            }
        } catch (Throwable thrown) {
            ownFiber = null; // before any call, since the stack may be full
            hasBegun = false;
            return fail(thrown);
        }
        dropFiber();
        return true;
    }

    /**
     * As {@link #run()}, but throws the exception that ends the computation.
     *
     * @return true if the computation ended, false if it paused
     */
    public final boolean runOrThrow() throws Exception {
        boolean ended = run();
        if (ended && failure != null) {
            throw failure;
        }
        return ended;
    }

    /** Returns the exception that ended the last run, or null. */
    public Exception ex() {
        return failure;
    }

    /**
     * Forgets the place of the pause and the exception. Pending {@code finally} blocks do not run.
     *
     * @throws IllegalStateException if the computation is running
     */
    public void reset() {
        requireNotRunning("reset");
        dropFiber();
        failure = null;
    }

    /**
     * Ends a paused computation by throwing an {@code Error} at its pause, so that its {@code finally} blocks run. If
     * they pause, they are resumed at once. An exception from them is thrown as it is, checked or not.
     *
     * @throws IllegalStateException if the computation is running, or pauses 1,000 more times without ending
     */
    public void close() {
        requireNotRunning("close");
        Fiber current = ownFiber;
        if (current == null) {
            return;
        }
        Fibers.closeOnResuming(current);
        try {
            for (int pauses = 0; !Fibers.drive(current, this); pauses++) {
                if (pauses == MAX_PAUSES_WHILE_CLOSING) {
                    throw new IllegalStateException(getClass().getName() + " goes on pausing after close(). "
                                                    + "Code that catches Throwable or Error must throw it again.");
                }
            }
        } catch (Throwable thrown) {
            Closing.finish(thrown);
        } finally {
            ownFiber = null;
            hasBegun = false;
        }
    }

    /**
     * Returns where the computation is paused, innermost first. The array is empty unless it is paused.
     */
    public final StackTraceElement[] pausedStack() {
        return PausedStack.trace(ownFiber, this);
    }

    /** As {@link #pausedStack()}, with each method's live variables. */
    public final List<PausedFrame> pausedFrames() {
        return PausedFrame.allOf(ownFiber, this);
    }

    /**
     * Returns the paused stack as plain data, for a serialiser other than {@code ObjectOutputStream}. Store it in one
     * graph with this object, and before this runs again.
     *
     * @throws NotSerializableException if it is running, or is paused in code that cannot be saved
     */
    public final SavedStack saveStack() throws NotSerializableException {
        requireSavable();
        StackWriter writer = new StackWriter(this, PausedStack.of(ownFiber, this));
        return new SavedStack(writer.write(snapshot()), writer.objects().toArray());
    }

    /**
     * Makes this paused where a continuation of its class was saved. If it throws, this is as it was.
     *
     * @throws java.io.InvalidClassException if the code that was paused has changed
     * @throws ObjectStreamException if the data is damaged
     * @throws IllegalStateException if it is running
     */
    public final void restoreStack(SavedStack saved) throws ObjectStreamException {
        if (ownFiber != null) {
            requireNotRunning("restore");
        }
        restore(StackReader.read(this, saved.bytes(), saved.objects(), this::carryOver));
    }

    /**
     * Is called while restoring, for each saved frame whose method has changed since. To accept one, call
     * {@link ChangedFrame#resumeAt}. The default accepts none.
     */
    protected void carryOver(ChangedFrame frame) {}

    /**
     * Returns a copy that goes on from the same pause by itself. It has its own frames and its own places in for-each
     * loops, and where the frames refer to this object they refer to the copy. Other objects are shared.
     *
     * @throws CloneNotSupportedException if it is not {@code Cloneable}, is running, is paused within {@link
     *         Task#withTimeout} or {@link Task#uncancellable}, or holds an iterator of its own whose position cannot be
     * copied
     */
    @Override
    protected Object clone() throws CloneNotSupportedException {
        if (isRunningNow()) {
            throw new CloneNotSupportedException("cannot clone " + getClass().getName() + " while it is running");
        }
        if (ownFiber != null && Fibers.bindingOf(ownFiber) != null) {
            throw new CloneNotSupportedException(
                    "cannot clone " + getClass().getName() + " within Task.withTimeout or Task.uncancellable");
        }
        Continuation copy = (Continuation) super.clone();
        if (ownFiber != null) {
            copy.ownFiber = new Copier(this, copy).copy(PausedStack.of(ownFiber, this), newFiber());
        }
        return copy;
    }

    /** Keeps {@code ObjectOutputStream} from writing a paused continuation without its stack. It returns this. */
    protected Object writeReplace() throws ObjectStreamException {
        if (isRunningNow() || ownFiber != null) {
            WeftSerialization.requireHooks(this);
        }
        return this;
    }

    /** The computation. The default does nothing. */
    @Override
    public void execute() throws Pausable, Exception {}

    /** The woven form of {@link #execute()}, which the weaver overrides in each subclass. */
    @Override
    public void execute(Fiber current) {}

    /** As {@link #ex()}, which a subclass may override. */
    final Exception ownFailure() {
        return failure;
    }

    boolean isRunningNow() {
        return ownFiber != null && !Fibers.isPaused(ownFiber);
    }

    final void requireNotRunning(String action) {
        if (isRunningNow()) {
            throw new IllegalStateException("cannot " + action + " " + getClass().getName() + " while it is running");
        }
    }

    void requireSavable() throws NotSerializableException {
        if (isRunningNow()) {
            throw new NotSerializableException(
                    getClass().getName() + " is running. Its driver can save it once it has paused");
        }
    }

    /** All but the stack. */
    Snapshot snapshot() {
        Snapshot snapshot = new Snapshot();
        snapshot.failure = failure;
        return snapshot;
    }

    void restore(Snapshot snapshot) {
        Fiber restored = snapshot.states == null
                                 ? null
                                 : Fibers.load(newFiber(), snapshot.states, snapshot.bodies, snapshot.starts);
        failure = snapshot.failure;
        ownFiber = restored;
        hasBegun = restored != null;
    }

    /** Clones this for the clone of a continuation whose stack it is part of. */
    Object cloneWithin(Continuation root) throws CloneNotSupportedException {
        return clone();
    }

    private Fiber newFiber() {
        return Fibers.drivenBy(this instanceof Generator ? Fibers.GENERATOR : Fibers.CONTINUATION, new Fiber(null));
    }

    private void dropFiber() {
        ownFiber = null;
        hasBegun = false;
    }

    private Fiber startAfresh() {
        requireNotRunning("run");
        if (hasBegun) {
            throw new IllegalStateException(getClass().getName()
                                            + " was paused, and has been copied without its stack. "
                                            + "A serialiser must also store saveStack(), and call restoreStack().");
        }
        failure = null;
        ownFiber = newFiber();
        hasBegun = true;
        return ownFiber;
    }

    /** A proxy, or a class that was not woven, overrides {@code execute()}. That cannot pause. */
    private boolean runPlainForm() {
        try {
            Bodies.work(this);
            return true;
        } catch (Throwable thrown) {
            return fail(thrown);
        } finally {
            ownFiber = null;
            hasBegun = false;
        }
    }

    private boolean fail(Throwable thrown) {
        if (thrown instanceof Exception) {
            failure = (Exception) thrown;
            return true;
        }
        throw Failures.rethrow(WeavingErrors.explain(thrown));
    }

    private static final class Copier extends StackCopier {
        private final Continuation root;

        Copier(Continuation original, Continuation copy) {
            super(original, copy);
            root = original;
        }

        @Override
        protected Object duplicate(Continuation inner) throws CloneNotSupportedException {
            if (!(inner instanceof Cloneable)) {
                throw new CloneNotSupportedException(root.getClass().getName() + " is yielding all of a "
                                                     + inner.getClass().getName() + ", which is not Cloneable");
            }
            return inner.cloneWithin(root);
        }
    }
}
