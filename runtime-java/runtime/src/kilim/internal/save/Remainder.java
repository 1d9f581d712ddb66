package kilim.internal.save;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import kilim.Continuation;
import kilim.internal.reflect.ClassCache;

/** What is left of a for-each loop. It takes the place of an iterator that can be neither saved nor copied. */
final class Remainder implements Iterator<Object> {
    private static final ClassCache<Boolean> IS_OF_JDK_COLLECTION = new ClassCache<>(Remainder::isOfJdkCollection);

    /** Copies share it, and none changes it. */
    private final Object[] elements;
    /** What the iterator threw after those, or null. */
    final RuntimeException failure;
    private int position;

    Remainder(Object[] elements, int position, RuntimeException failure) {
        this.elements = elements;
        this.position = position;
        this.failure = failure;
    }

    /** Whether the variable holds an iterator that has an end, and that nothing else will miss. */
    static boolean canReplace(Variable variable, Object value) {
        return variable.isLoop() && value instanceof Iterator && !(value instanceof Remainder)
                && (variable.value.origin == Variable.Origin.COLLECTION_LOOP && !(value instanceof Continuation)
                        || IS_OF_JDK_COLLECTION.get(value.getClass()));
    }

    /** Whether a serialiser is better left with the iterator itself. */
    static boolean savesItself(Object iterator) {
        return iterator instanceof Serializable && !Fields.isOfJdk(iterator.getClass());
    }

    /** Drains the iterator, and gives the frame the remainder in its place. */
    static Remainder replace(Frame frame, Variable variable) {
        Iterator<?> iterator = (Iterator<?>) frame.object(variable);
        List<Object> elements = new ArrayList<>();
        RuntimeException failure = null;
        try {
            while (iterator.hasNext()) {
                elements.add(iterator.next());
            }
        } catch (RuntimeException thrown) {
            failure = thrown;
        } catch (Error full) { // the elements that were taken may be lost, so the loop must not go on as if they were
                               // not
            failure = new IllegalStateException("an error struck while this loop was being saved or copied", full);
            frame.site.state.setObject(frame.state, variable.field, new Remainder(new Object[0], 0, failure));
            throw full;
        }
        Remainder remainder = new Remainder(elements.toArray(), 0, failure);
        frame.site.state.setObject(frame.state, variable.field, remainder);
        return remainder;
    }

    Remainder copy() {
        return new Remainder(elements, position, failure);
    }

    List<Object> elements() {
        return Arrays.asList(elements).subList(position, elements.length);
    }

    @Override
    public boolean hasNext() {
        return position < elements.length || failure != null;
    }

    @Override
    public Object next() {
        if (position == elements.length) {
            throw failure != null ? failure : new NoSuchElementException();
        }
        return elements[position++];
    }

    /** A stream's or a scanner's iterator may never end, and reading it has effects. */
    private static boolean isOfJdkCollection(Class<?> iterator) {
        String name = iterator.getName();
        Class<?> outer = name.startsWith("java.util.") ? Link.load(name.split("\\$")[0], iterator) : null;
        return outer != null
                && (Collection.class.isAssignableFrom(outer) || Map.class.isAssignableFrom(outer)
                        || outer == Collections.class || outer == Arrays.class
                        || outer.getSimpleName().equals("ImmutableCollections"));
    }
}
