package kilim;

import java.io.NotSerializableException;
import java.lang.ref.WeakReference;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import kilim.internal.stack.Snapshot;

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

    /** Starts the sequence again. */
    @Override
    public void reset() {
        outermost = null;
        super.reset();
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
            dropElement();
        }
    }

    /** Hands over an element, which may be null, and pauses until the next one is wanted. */
    public void yield(T value) throws Pausable {
        this.yield(value, PlainCalls.fiberForRuntime());
    }

    /** The woven form of {@link #yield(Object)}. */
    public void yield(T value, Fiber fiber) throws Pausable {
        if (fiber.togglePause()) {
            (outermost == null ? this : outermost).offer(value);
        }
    }

    /**
     * Yields each remaining element of another generator, or of any other iterable. A generator that has not started
     * runs as a {@linkplain Fiber#segment segment}, so its elements cost the same however deep the calls nest.
     */
    public final void yieldAll(Iterable<? extends T> other) throws Pausable {
        yieldAll(other, PlainCalls.fiberForRuntime());
    }

    /** The woven form of {@link #yieldAll(Iterable)}. */
    public final void yieldAll(Iterable<? extends T> other, Fiber fiber) throws Pausable {
        if (fiber.inTransit()) {
            fiber.leaveSegment();
            return;
        }
        Generator<?> runner = outermost == null ? this : outermost;
        if (runner.ownFiber != fiber) {
            if (fiber.isBlocking()) {
                throw PlainFrames.cannotPause();
            }
            throw new IllegalStateException("only a generator's own code can call its yieldAll");
        }
        Generator<?> inner = other instanceof Generator && ((Generator<?>) other).canBeSegment(fiber)
                                     ? (Generator<?>) other
                                     : new Elements(other);
        fiber.enterSegment(inner);
        inner.outermost = runner;
    }

    @Override
    protected Object clone() throws CloneNotSupportedException {
        Generator<?> copy = (Generator<?>) super.clone();
        if (holder != null) {
            copy.holder = new Holder();
            copy.holder.element = holder.element == this ? copy : holder.element;
        }
        return copy;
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
        snapshot.isFinished = finished;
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
        for (int i = 0; snapshot.bodies != null && i < snapshot.bodies.length; i++) {
            if (snapshot.bodies[i] instanceof Generator) {
                ((Generator<?>) snapshot.bodies[i]).outermost = this;
            }
        }
    }

    final Generator<?> outermost() {
        return outermost;
    }

    final void runAsSegmentOf(Generator<?> runner) {
        outermost = runner;
    }

    @Override
    final boolean isRunningNow() {
        return outermost != null || super.isRunningNow();
    }

    final void endAsSegment() {
        outermost = null;
        finished = true;
    }

    private boolean canBeSegment(Fiber fiber) {
        return ownFiber == null && outermost == null && !finished && yielded == taken
                && (fiber.knowsSegment(this) || Elements.runsAsWritten(this));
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
                ownFiber.renew();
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
            }
        }
        return false;
    }

    /** An element that was yielded without a pause shows that saving a frame failed. */
    private void finish() {
        boolean hasLostElement = yielded != taken;
        Exception thrown = ownFailure();
        finished = true;
        dropElement();
        if (thrown != null) {
            throw Overrides.<RuntimeException>rethrow(thrown);
        }
        if (hasLostElement) {
            throw new IllegalStateException(
                    getClass().getName()
                    + " lost an element: a yield failed to pause, and its code caught the failure");
        }
    }
}
