package kilim;

import java.lang.ref.WeakReference;
import java.util.Iterator;
import java.util.NoSuchElementException;

/**
 * A lazy sequence, written as a method that yields its elements. Override {@link #execute()} and call
 * {@code this.yield(element)}. The code runs on the thread that iterates.
 *
 * <p>An exception that leaves {@code execute()} ends the sequence and is thrown as it is, checked or not, from
 * {@link #hasNext()} or {@link #next()}.
 *
 * @param <T> the elements' type
 */
public class Generator<T> extends Continuation implements Iterator<T>, Iterable<T> {
    private static final int RENEWAL_INTERVAL = 1024;

    private Tray<T> tray = new Tray<>();
    private int yields;
    private boolean ready;
    private boolean finished;

    /**
     * Holds the element. G1 charges more for a store into an old object than the rest of a step costs, so a busy
     * generator replaces its tray once after each collection, to keep it young.
     */
    private static final class Tray<T> {
        T element;
        /** Cleared by the next collection. Null in a generator's first tray. */
        WeakReference<Object> canary;
    }

    /** Creates a generator that has not started. */
    public Generator() {}

    /** Runs ahead to the next element, unless it is there already. */
    @Override
    public boolean hasNext() {
        return ready || advance();
    }

    @Override
    public T next() {
        if (!ready && !advance()) {
            throw new NoSuchElementException();
        }
        T next = tray.element;
        tray.element = null;
        ready = false;
        return next;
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

    /** Starts the sequence again. */
    @Override
    public void reset() {
        super.reset();
        tray.element = null;
        ready = false;
        finished = false;
    }

    /** Hands over an element, which may be null, and pauses until the next one is wanted. */
    public void yield(T value) throws Pausable {
        throw Fiber.notWoven();
    }

    /** The woven form of {@link #yield(Object)}. */
    public void yield(T value, Fiber fiber) throws Pausable {
        if (!fiber.inTransit()) {
            if (++yields % RENEWAL_INTERVAL == 0) {
                renewTray();
            }
            tray.element = value;
            ready = true;
        }
        fiber.togglePause();
    }

    private void renewTray() {
        if (tray.canary == null || tray.canary.get() == null) {
            tray = new Tray<>();
            tray.canary = new WeakReference<>(new Object());
        }
    }

    private boolean advance() {
        while (!finished) {
            boolean ended = true;
            try {
                ended = run();
            } finally {
                if (ended) {
                    finished = true;
                }
            }
            if (ready) {
                return true;
            }
            if (ended && ex() != null) {
                throw Overrides.<RuntimeException>rethrow(ex());
            }
        }
        return false;
    }
}
