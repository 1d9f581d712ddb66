package kilim.internal.save;

import java.util.Arrays;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.NoSuchElementException;

/** The iterator of a restored or copied loop that has nothing more to do with its collection, as a snapshot has not. */
final class Rest implements Iterator<Object> {
    /** What it throws after its elements, or null. */
    final RuntimeException failure;
    private final Object[] elements;
    private int position;

    Rest(Object[] elements, RuntimeException failure) {
        this.elements = elements;
        this.failure = failure;
    }

    /** What a loop whose collection has changed is to throw. It gets its stack trace then. */
    static RuntimeException failure() {
        RuntimeException failure = new ConcurrentModificationException();
        failure.setStackTrace(new StackTraceElement[0]);
        return failure;
    }

    Object[] remaining() {
        return Arrays.copyOfRange(elements, position, elements.length);
    }

    @Override
    public boolean hasNext() {
        return position < elements.length || failure != null;
    }

    @Override
    public Object next() {
        if (position == elements.length) {
            throw failure != null ? (RuntimeException) failure.fillInStackTrace() : new NoSuchElementException();
        }
        return elements[position++];
    }

    /** A loop that removes has one only if its collection has changed under it. */
    @Override
    public void remove() {
        throw new ConcurrentModificationException();
    }
}
