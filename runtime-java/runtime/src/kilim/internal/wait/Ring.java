package kilim.internal.wait;

import java.util.Arrays;

/**
 * A first-in, first-out queue in an array that grows up to a limit. It is not synchronised.
 *
 * @param <T> the elements' type
 */
public final class Ring<T> {
    private static final Object[] NO_ELEMENTS = {};
    private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 8;
    /** An array that a burst has made larger than this goes when the queue is empty. */
    private static final int LARGEST_KEPT = 1024;

    private final int initialSize;
    private final int maxSize;
    private Object[] elements = NO_ELEMENTS;
    private int head;
    private int size;

    /** Creates a queue that holds at most {@code maxSize} elements. */
    public Ring(int initialSize, int maxSize) {
        if (initialSize < 0 || initialSize > maxSize || maxSize < 1) {
            throw new IllegalArgumentException("the initial size " + initialSize + " must be from 0 to the maximum "
                                               + maxSize + ", which must be at least 1");
        }
        this.initialSize = initialSize;
        this.maxSize = maxSize;
    }

    /** Returns the number of elements. */
    public int size() {
        return size;
    }

    /** Removes and returns the oldest element, or returns null. */
    @SuppressWarnings("unchecked")
    public T get() {
        if (size == 0) {
            return null;
        }
        Object[] array = elements;
        int index = head;
        T element = (T) array[index];
        array[index] = null;
        head = index + 1 == array.length ? 0 : index + 1;
        if (--size == 0 && array.length > LARGEST_KEPT && array.length > initialSize) {
            elements = NO_ELEMENTS;
            head = 0;
        }
        return element;
    }

    /** Appends an element, or returns false if the queue is full. */
    public boolean put(T element) {
        if (size >= maxSize) {
            return false;
        }
        if (size == elements.length) {
            grow();
        }
        elements[slot(size)] = element;
        size++;
        return true;
    }

    /** Says whether this very object is in the queue. */
    public boolean contains(T element) {
        for (int i = 0; i < size; i++) {
            if (elements[slot(i)] == element) {
                return true;
            }
        }
        return false;
    }

    /** Removes all elements. */
    public void reset() {
        elements = NO_ELEMENTS;
        head = 0;
        size = 0;
    }

    @Override
    public String toString() {
        return Arrays.toString(copy(size));
    }

    boolean isFull() {
        return size >= maxSize;
    }

    /** Returns the element at an index, where 0 is the oldest, or null past the end. */
    @SuppressWarnings("unchecked")
    public T peek(int index) {
        return index >= 0 && index < size ? (T) elements[slot(index)] : null;
    }

    /** Needs a valid index. */
    T remove(int index) {
        T element = peek(index);
        for (int i = index; i > 0; i--) {
            elements[slot(i)] = elements[slot(i - 1)];
        }
        get();
        return element;
    }

    /** Undoes a {@link #get()}, even past the limit. */
    void putBack(T element) {
        if (size == elements.length) {
            grow();
        }
        head = (head == 0 ? elements.length : head) - 1;
        elements[head] = element;
        size++;
    }

    /** Returns the elements, oldest first, in a new array of the given length. */
    Object[] copy(int length) {
        Object[] copy = new Object[length];
        int beforeWrap = Math.min(size, elements.length - head);
        System.arraycopy(elements, head, copy, 0, beforeWrap);
        System.arraycopy(elements, 0, copy, beforeWrap, size - beforeWrap);
        return copy;
    }

    private int slot(int index) {
        int wrapped = index - (elements.length - head);
        return wrapped < 0 ? head + index : wrapped;
    }

    private void grow() {
        long wanted = Math.min(Math.max(2L * elements.length, initialSize), Math.min(maxSize, LARGEST_ARRAY));
        elements = copy((int) Math.max(wanted, elements.length + 1L));
        head = 0;
    }
}
