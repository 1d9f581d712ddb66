package kilim;

import java.io.NotSerializableException;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import kilim.internal.frames.Fibers;
import kilim.internal.frames.Segments;
import kilim.internal.reflect.Failures;
import kilim.internal.reflect.WeavingErrors;
import kilim.internal.save.Copies;
import kilim.internal.save.Snapshot;
import kilim.internal.save.StackCopier;
import kilim.internal.wait.Strands;
import kilim.internal.wait.Waits;

/**
 * A lazy sequence, written as a method that yields its elements. Override {@link #execute()} and call
 * {@code this.yield(element)}. The code runs on the thread that iterates, and a wait in it blocks that thread.
 *
 * <p>An exception that leaves {@code execute()} ends the sequence and is thrown as it is, checked or not, from
 * {@link #hasNext()} or {@link #next()}. Close a generator that you leave early, if it has {@code finally} blocks.
 *
 * @param <T> the elements' type
 */
public class Generator<T> extends Continuation implements Iterator<T>, Iterable<T>, AutoCloseable {
    private static final int RENEWAL_INTERVAL = 1024;

    /** Null until the first element. */
    private transient Holder holder;
    /** While another generator yields all of this one: the outermost, which runs it and hands out its elements. */
    private transient Generator<?> outermost;
    /** The generator that this one is yielding all of, or null. */
    private transient Generator<?> inner;
    /** An element is ready while these counts differ. */
    private transient int yielded, taken;
    private boolean finished;

    /**
     * Holds the element. G1 charges more for a store into an old object than the rest of a step costs, so a busy
     * generator replaces its holder and its frames once after each collection, to keep them young.
     */
    private static final class Holder {
        Object element;
        /** Cleared by the next collection. Null in a generator's first holder. */
        WeakReference<Object> canary;
    }

    /** Creates a generator that has not started. */
    public Generator() {}

    /** Runs ahead to the next element, unless it is there already. */
    @Override
    public boolean hasNext() {
        return yielded != taken || advance();
    }

    @Override
    @SuppressWarnings("unchecked")
    public T next() {
        if (yielded == taken && !advance()) {
            throw new NoSuchElementException();
        }
        Holder current = holder;
        Object next = current.element;
        current.element = null;
        taken = yielded;
        return (T) next;
    }

    /** Throws {@code AssertionError}, as Kilim does. */
    @Override
    public void remove() {
        throw new AssertionError("a generator cannot remove elements");
    }

    /** Returns this generator, which goes on from where it is. */
    @Override
    public Iterator<T> iterator() {
        return this;
    }

    /** Returns the remaining elements as a lazy stream. Closing the stream closes this generator. */
    public Stream<T> stream() {
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(this, Spliterator.ORDERED), false)
                .onClose(this::close);
    }

    /**
     * Starts the sequence again. One that it was yielding all of has ended.
     *
     * @throws IllegalStateException if it is running, or another generator is yielding all of it
     */
    @Override
    public void reset() {
        super.reset();
        endInner();
        dropElement();
        finished = false;
    }

    /** Ends the sequence, and runs the pending {@code finally} blocks. What they yield is dropped. */
    @Override
    public void close() {
        requireNotRunning("close");
        try {
            super.close();
        } finally {
            finished = true;
            endInner();
            dropElement();
        }
    }

    /**
     * Hands over an element, which may be null, and pauses until the next one is wanted.
     *
     * @throws IllegalStateException unless this is the generator that is running
     */
    public void yield(T value) throws Pausable {
        this.yield(value, Strands.guardedFiber());
    }

    /** The woven form of {@link #yield(Object)}. */
    public void yield(T value, Fiber fiber) throws Pausable {
        if (Fibers.inTransit(fiber)) {
            Fibers.togglePause(fiber);
            return;
        }
        Generator<?> runner = requireRunning(fiber, "yield");
        Fibers.togglePause(fiber);
        runner.offer(value);
    }

    /**
     * Yields each remaining element of another generator, or of any other iterable. A generator that has not started
     * runs as a {@linkplain Fiber#segment segment}, so its elements cost the same however deep the calls nest.
     */
    public final void yieldAll(Iterable<? extends T> other) throws Pausable {
        yieldAll(other, Strands.guardedFiber());
    }

    /** The woven form of {@link #yieldAll(Iterable)}. */
    public final void yieldAll(Iterable<? extends T> other, Fiber fiber) throws Pausable {
        if (Fibers.inTransit(fiber)) {
            endInner();
            Segments.leave(fiber);
            return;
        }
        Generator<?> runner = requireRunning(fiber, "yieldAll");
        Generator<?> body = other instanceof Generator && ((Generator<?>) other).canBeSegment(fiber)
                                    ? (Generator<?>) other
                                    : Elements.of(other);
        Segments.enter(fiber, body);
        body.outermost = runner;
        inner = body;
    }

    @Override
    final void separate(StackCopier copier) throws CloneNotSupportedException {
        if (holder != null) {
            Object element = copier.turn(holder.element, "the next element");
            holder = new Holder();
            holder.element = element;
        }
        linkSegments();
    }

    @Override
    final void requireSavable() throws NotSerializableException {
        if (outermost == null) {
            super.requireSavable();
        } else {
            outermost.requireSavable();
        }
    }

    @Override
    final Snapshot snapshot() {
        Snapshot snapshot = super.snapshot();
        snapshot.hasElement = yielded != taken;
        snapshot.element = snapshot.hasElement ? holder.element : null;
        snapshot.outermost = outermost;
        return snapshot;
    }

    @Override
    final void restore(Snapshot snapshot) {
        super.restore(snapshot);
        finished = snapshot.isFinished;
        outermost = snapshot.outermost;
        holder = null;
        yielded = 0;
        taken = 0;
        if (snapshot.hasElement) {
            offer(snapshot.element);
        }
    }

    @Override
    final void restoreFiber(Snapshot snapshot) {
        super.restoreFiber(snapshot);
        if (snapshot.outermost == null) {
            linkSegments();
        }
    }

    @Override
    final boolean hasEnded() {
        return finished || super.hasEnded();
    }

    /** Only here may a generator be cloned while another is yielding all of it. */
    @Override
    final Object cloneWithin(Continuation root, Copies known) throws CloneNotSupportedException {
        Generator<?> runner = outermost;
        outermost = runner == root ? null : runner;
        try {
            return super.cloneWithin(root, known);
        } finally {
            outermost = runner;
        }
    }

    @Override
    final boolean isRunningNow() {
        return outermost != null || super.isRunningNow();
    }

    /** Returns the generator that hands out this one's elements. */
    private Generator<?> requireRunning(Fiber fiber, String method) {
        Generator<?> runner = outermost == null ? this : outermost;
        if (runner.ownFiber != fiber || inner != null) {
            refuseUnlessRunning(runner, fiber, method);
        }
        return runner;
    }

    private void refuseUnlessRunning(Generator<?> runner, Fiber fiber, String method) {
        if (Fibers.driverOf(fiber) == Fibers.PLAIN) {
            throw WeavingErrors.cannotYield();
        }
        if (runner.ownFiber != fiber || Arrays.stream(Segments.bodiesOf(fiber)).anyMatch(body -> body == inner)) {
            throw new IllegalStateException("cannot call " + method + " on " + getClass().getName()
                                            + ", which is not the generator that is running. "
                                            + "Only a generator's own code can hand over its elements.");
        }
        endInner(); // an error has kept its segment from starting, or this one from hearing of its end
    }

    /** Joins the generators among the segments of a stack that has been restored or copied. */
    private void linkSegments() {
        Generator<?> last = this;
        for (Object body : ownFiber == null ? new Object[0] : Segments.bodiesOf(ownFiber)) {
            if (body instanceof Generator) {
                last.inner = (Generator<?>) body;
                last = last.inner;
                last.outermost = this;
            }
        }
        last.inner = null;
    }

    /** Ends the generators that this one was yielding all of, whose frames are gone. */
    private void endInner() {
        for (Generator<?> outer = this; outer.inner != null;) {
            Generator<?> ended = outer.inner;
            outer.inner = null;
            ended.outermost = null;
            ended.finished = true;
            outer = ended;
        }
    }

    private boolean canBeSegment(Fiber fiber) {
        return ownFiber == null && outermost == null && !finished && yielded == taken
                && (Segments.knows(fiber, this) || Elements.runsAsWritten(this));
    }

    private void offer(Object value) {
        if (yielded % RENEWAL_INTERVAL == 0) {
            renewHolder();
        }
        holder.element = value;
        yielded++;
    }

    private void renewHolder() {
        if (holder == null) {
            holder = new Holder();
        } else if (holder.canary == null || holder.canary.get() == null) {
            Holder young = new Holder();
            young.canary = new WeakReference<>(new Object());
            holder = young;
            if (ownFiber != null) {
                Fibers.renew(ownFiber);
            }
        }
    }

    private void dropElement() {
        taken = yielded;
        if (holder != null) {
            holder.element = null;
        }
    }

    private boolean advance() {
        while (!finished) {
            boolean ended;
            try {
                ended = run();
            } catch (Throwable thrown) {
                // Only a refused call leaves it running. This calls nothing, since the stack may be full.
                finished = ownFiber == null && outermost == null;
                taken = yielded;
                throw thrown;
            }
            if (!ended && yielded == taken + 1) {
                return true;
            }
            if (ended || yielded != taken) {
                finish();
            } else {
                Waits.letOthersRun(); // it called Fiber.yield(), and may be polling
            }
        }
        return false;
    }

    /** An element that was yielded without a pause shows that saving a frame failed. */
    private void finish() {
        boolean hasLostElement = yielded != taken;
        Exception thrown = ownFailure();
        finished = true;
        endInner();
        dropElement();
        if (thrown != null) {
            throw Failures.rethrow(thrown);
        }
        if (hasLostElement) {
            throw new IllegalStateException(
                    getClass().getName()
                    + " lost an element: a yield failed to pause, and its code caught the failure");
        }
    }
}
