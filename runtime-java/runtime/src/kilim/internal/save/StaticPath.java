package kilim.internal.save;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The way to an object from a static field: it is the field's own, or lies in the array, collection or map there. */
final class StaticPath {
    // Which part it is. Saved stacks hold these.
    static final int WHOLE = 0;
    static final int ELEMENT_OR_KEY = 1;
    static final int VALUE = 2;
    /** In place of an index. */
    static final int BY_KEY = -1;

    final ClassTable table;
    final int reference;
    /** The number of a place whose class has that table. */
    final int place;
    final int part;
    final int index;
    final Object key;

    StaticPath(ClassTable table, int reference, int place) {
        this(table, reference, place, WHOLE, 0, null);
    }

    private StaticPath(ClassTable table, int reference, int place, int part, int index, Object key) {
        this.table = table;
        this.reference = reference;
        this.place = place;
        this.part = part;
        this.index = index;
        this.key = key;
    }

    String fieldName() {
        return table.references[reference];
    }

    /** Goes on from the field's object. */
    StaticPath then(int itsPart, int itsIndex, Object itsKey) {
        return new StaticPath(table, reference, place, itsPart, itsIndex, itsKey);
    }

    /** Goes on to an object that is likely to be at this index. Null if the source does not have it. */
    StaticPath find(View view, int itsPart, Object wanted, int likely) {
        if (view.source instanceof List && elementAt((List<?>) view.source, likely) == wanted) {
            return then(itsPart, likely, null);
        }
        int position = 0;
        for (Object each : contentsOf(view.source)) {
            if (partOf(view.source, each, itsPart) == wanted) {
                Object itsKey = partOf(view.source, each, ELEMENT_OR_KEY);
                boolean isNamed = (view.source instanceof Map || view.source instanceof Set)
                                  && (itsKey == null || ClassFacts.of(itsKey).isValue);
                return isNamed || !view.keepsOrder() ? then(itsPart, BY_KEY, itsKey) : then(itsPart, position, null);
            }
            position++;
        }
        return null;
    }

    /** Null if there is nothing there now. */
    Object resolve() {
        Object source = table.resolve(reference);
        if (part == WHOLE) {
            return source;
        }
        Iterable<?> all = contentsOf(source);
        if (all instanceof List && index != BY_KEY) {
            return elementAt((List<?>) all, index);
        }
        int position = 0;
        for (Object each : all) {
            if (index == BY_KEY ? Objects.equals(key, partOf(source, each, ELEMENT_OR_KEY)) : position++ == index) {
                return partOf(source, each, part);
            }
        }
        return null;
    }

    private static Object elementAt(List<?> list, int index) {
        return index >= 0 && index < list.size() ? list.get(index) : null;
    }

    private static Iterable<?> contentsOf(Object source) {
        if (source instanceof Map) {
            return ((Map<?, ?>) source).entrySet();
        }
        if (source instanceof Object[]) {
            return Arrays.asList((Object[]) source);
        }
        return source instanceof Collection ? (Collection<?>) source : Collections.emptyList();
    }

    private static Object partOf(Object source, Object each, int part) {
        if (!(source instanceof Map)) {
            return each;
        }
        return part == VALUE ? ((Map.Entry<?, ?>) each).getValue() : ((Map.Entry<?, ?>) each).getKey();
    }
}
