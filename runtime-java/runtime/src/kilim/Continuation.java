package kilim;

import java.io.InvalidObjectException;
import java.io.NotSerializableException;
import java.io.ObjectStreamException;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import kilim.internal.frames.Bodies;
import kilim.internal.frames.Fibers;
import kilim.internal.frames.PausedStack;
import kilim.internal.reflect.Failures;
import kilim.internal.reflect.WeavingErrors;
import kilim.internal.save.Copies;
import kilim.internal.save.Snapshot;
import kilim.internal.save.StackCopier;
import kilim.internal.save.StackReader;
import kilim.internal.save.StackWriter;
import kilim.internal.save.Unfinished;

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
    private transient boolean hasEnded;
    /** Null unless it has been restored or copied, and there is more to do before it runs. */
    private transient Arrival arrival;
    /** Null unless it is being cloned with a mapper, or as part of another's stack. */
    private transient Copies copies;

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
        if (arrival != null) {
            arrive();
        }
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
            hasEnded = true;
            return fail(thrown);
        }
        dropFiber(true);
        return true;
    }

    /**
     * As {@link #run()}, but throws the exception that ends the computation, and never starts it again.
     *
     * @return true if the computation ended, false if it paused
     * @throws IllegalStateException if it has ended already, and has not been {@linkplain #reset() reset}
     */
    public final boolean runOrThrow() throws Exception {
        if (hasEnded()) {
            throw new IllegalStateException(
                    getClass().getName() + " has ended. Ask isDone() first, or call reset() to start it again.");
        }
        boolean ended = run();
        if (ended && failure != null) {
            throw failure;
        }
        return ended;
    }

    /** Says whether the computation has returned, thrown or been closed, and has not been started again or reset. */
    public boolean isDone() {
        return hasEnded();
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
        dropFiber(false);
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
        if (arrival != null) {
            arrive();
        }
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
            hasEnded = true;
        }
    }

    /**
     * Returns where the computation is paused, innermost first. The array is empty unless it is paused.
     *
     * @throws IllegalStateException if it is paused in a class that an older release of Weft wove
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
        load(saved);
        if (arrival != null && arrival.unfinished.attempt() == null) {
            arrival = null;
        }
    }

    /**
     * Is called while restoring, for each saved frame whose method has changed since. To accept one that no record
     * of releases carries, call {@link ChangedFrame#resumeAt}. The default does nothing.
     */
    protected void carryOver(ChangedFrame frame) {}

    /**
     * As {@link #clone()}, which it calls, but each distinct object in the frames passes once through the mapper, and
     * the copy has the result. The mapper does not get this object, nor one that a frame read from a static field. For
     * a lambda it gets what that captured, and for a loop the collection.
     *
     * @param mapper returns its argument, or a copy of it
     * @throws CloneNotSupportedException as {@link #clone()} does, or if a frame cannot hold what the mapper gives
     */
    public Continuation copy(UnaryOperator<Object> mapper) throws CloneNotSupportedException {
        return (Continuation) cloneWith(new Copies(Objects.requireNonNull(mapper, "mapper")));
    }

    /**
     * Returns a copy that goes on from the same pause by itself. It has its own frames, and its own places in loops and
     * in unfinished expressions. Where the frames refer to this object they refer to the copy. Other objects are
     * shared.
     *
     * @throws CloneNotSupportedException if it is not {@code Cloneable}, is running, is within a deadline or {@link
     *     Task#uncancellable}, holds an iterator whose position cannot be copied, or holds an inner object through
     *     which the copy would drive this one
     */
    @Override
    protected Object clone() throws CloneNotSupportedException {
        requireClonable();
        Continuation copy = (Continuation) super.clone();
        Copies known = copies != null ? copies : new Copies(null);
        known.note(this, copy);
        copy.copies = null;
        StackCopier copier = Copier.of(this, known);
        if (ownFiber != null) {
            copy.ownFiber = copier.copy(PausedStack.of(ownFiber, this), newFiber());
        }
        copier.turnFields(copy);
        copy.separate(copier);
        Unfinished rest = copier.finish();
        copy.arrival = rest == null ? null : new Arrival(rest, null);
        return copy;
    }

    /** Keeps {@code ObjectOutputStream} from writing a paused continuation without its stack. It returns this. */
    protected Object writeReplace() throws ObjectStreamException {
        if (isRunningNow() || ownFiber != null || hasEnded) {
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

    /** As {@link #isDone()}, which a subclass may override. */
    boolean hasEnded() {
        return hasEnded;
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
        try {
            catchUp();
        } catch (ObjectStreamException failed) {
            throw(NotSerializableException) new NotSerializableException(failed.getMessage()).initCause(failed);
        }
    }

    /** All but the stack. */
    Snapshot snapshot() {
        Snapshot snapshot = new Snapshot();
        snapshot.failure = failure;
        snapshot.isFinished = hasEnded();
        return snapshot;
    }

    void restore(Snapshot snapshot) {
        restoreFiber(snapshot);
        failure = snapshot.failure;
        hasEnded = snapshot.isFinished;
    }

    void restoreFiber(Snapshot snapshot) {
        ownFiber = snapshot.states == null ? null
                                           : Fibers.load(newFiber(), snapshot.states, snapshot.bodies, snapshot.starts);
        hasBegun = ownFiber != null;
    }

    /** As {@link #restoreStack}, but it opens no loop. Returns whether there is more to do. */
    final boolean load(SavedStack saved) throws ObjectStreamException {
        if (ownFiber != null) {
            requireNotRunning("restore");
        }
        Snapshot snapshot = read(saved);
        restore(snapshot);
        arrival = snapshot.unfinished == null ? null : new Arrival(snapshot.unfinished, saved);
        return arrival != null;
    }

    /** Opens the loops of a stack whose stream has been read to its end, unless a static field is yet to be set. */
    final void openLoops() throws InvalidObjectException {
        if (arrival != null && !arrival.unfinished.isStale()) {
            arrival.unfinished.open();
        }
    }

    /** Gives a new clone the parts of its own that its class has beside the fiber. */
    void separate(StackCopier copier) throws CloneNotSupportedException {}

    /** Clones this for the clone of a continuation whose stack it is part of. */
    Object cloneWithin(Continuation root, Copies known) throws CloneNotSupportedException {
        return cloneWith(known);
    }

    /** A subclass's {@code clone()} comes between the caller and this class's, so the copies wait in a field. */
    private Object cloneWith(Copies known) throws CloneNotSupportedException {
        Copies outer = copies;
        copies = known;
        try {
            return clone();
        } finally {
            copies = outer;
        }
    }

    private void requireClonable() throws CloneNotSupportedException {
        if (isRunningNow()) {
            throw new CloneNotSupportedException("cannot clone " + getClass().getName() + " while it is running");
        }
        if (ownFiber != null && Fibers.bindingOf(ownFiber) != null) {
            throw new CloneNotSupportedException(
                    "cannot clone " + getClass().getName() + " within Task.withTimeout or Task.uncancellable");
        }
        try {
            catchUp();
        } catch (ObjectStreamException failed) {
            throw(CloneNotSupportedException) new CloneNotSupportedException(failed.getMessage()).initCause(failed);
        }
    }

    private Snapshot read(SavedStack saved) throws ObjectStreamException {
        return StackReader.read(this, saved.bytes(), saved.objects(), this::carryOver);
    }

    /** Makes a restored or copied stack whole, with the values that the static fields have now. */
    private void catchUp() throws ObjectStreamException {
        if (arrival == null) {
            return;
        }
        if (arrival.unfinished.isStale()) {
            Snapshot again = read(arrival.saved);
            again.unfinished.requireStatics();
            restoreFiber(again);
            arrival = new Arrival(again.unfinished, arrival.saved);
        }
        arrival.unfinished.open();
    }

    private void arrive() {
        try {
            catchUp();
        } catch (ObjectStreamException failed) {
            throw new IllegalStateException(
                    "cannot resume " + getClass().getName() + ": " + failed.getMessage(), failed);
        }
        arrival = null;
    }

    private Fiber newFiber() {
        return Fibers.drivenBy(this instanceof Generator ? Fibers.GENERATOR : Fibers.CONTINUATION, new Fiber(null));
    }

    private void dropFiber(boolean ended) {
        ownFiber = null;
        hasBegun = false;
        hasEnded = ended;
        arrival = null;
    }

    private Fiber startAfresh() {
        requireNotRunning("run");
        if (hasBegun) {
            throw new IllegalStateException(getClass().getName()
                                            + " was paused, and has been copied without its stack. "
                                            + "A serialiser must also store saveStack(), and call restoreStack().");
        }
        failure = null;
        hasEnded = false;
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
            hasEnded = true;
        }
    }

    private boolean fail(Throwable thrown) {
        if (thrown instanceof Exception) {
            failure = (Exception) thrown;
            return true;
        }
        throw Failures.rethrow(WeavingErrors.explain(thrown));
    }

    private static final class Arrival {
        final Unfinished unfinished;
        /** Null for a copy. */
        final SavedStack saved;

        Arrival(Unfinished unfinished, SavedStack saved) {
            this.unfinished = unfinished;
            this.saved = saved;
        }
    }

    private static final class Copier extends StackCopier {
        private final Continuation root;
        private final Copies known;

        private Copier(Continuation root, Copies known) {
            super(known);
            this.root = root;
            this.known = known;
        }

        /** Its type spares the verifier from loading this class with every continuation. */
        static StackCopier of(Continuation root, Copies known) {
            return new Copier(root, known);
        }

        @Override
        protected Object duplicate(Continuation inner) throws CloneNotSupportedException {
            if (!(inner instanceof Cloneable)) {
                throw new CloneNotSupportedException(root.getClass().getName() + " is yielding all of a "
                                                     + inner.getClass().getName() + ", which is not Cloneable");
            }
            return inner.cloneWithin(root, known);
        }
    }
}
