package kilim;

import kilim.internal.wait.Ring;

/**
 * A first-in, first-out queue in an array that grows up to a limit. It is not synchronised.
 *
 * @param <T> the elements' type
 */
public class RingQueue<T> {
    private final Ring<T> ring;

    /** Creates a queue with no limit. */
    public RingQueue(int initialSize) {
        this(initialSize, Integer.MAX_VALUE);
    }

    /** Creates a queue that holds at most {@code maxSize} elements. */
    public RingQueue(int initialSize, int maxSize) {
        ring = new Ring<>(initialSize, maxSize);
    }

    /** Returns the number of elements. */
    public int size() {
        return ring.size();
    }

    /** Returns the oldest element, or null. */
    public T peek() {
        return ring.peek(0);
    }

    /** Removes and returns the oldest element, or returns null. */
    public T get() {
        return ring.get();
    }

    /** Appends an element, or returns false if the queue is full. */
    public boolean put(T element) {
        return ring.put(element);
    }

    /** Says whether this very object is in the queue. */
    public boolean contains(T element) {
        return ring.contains(element);
    }

    /** Removes all elements. */
    public void reset() {
        ring.reset();
    }

    @Override
    public String toString() {
        return ring.toString();
    }
}
