package kilim.internal.save;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;

/** The way to an object from a static field: it is the field's own, or lies in the array, collection or map there. */
final class StaticPath {
    static final int MOST_STEPS = 3;
    /** In place of an index. */
    static final int BY_KEY = -1;

    final ClassTable table;
    final int reference;
    /** The number of a place whose class has that table. */
    final int place;
    final int steps;
    /** The way to the container, and the last step. Null if there are no steps. */
    final StaticPath container;
    final boolean isValueOfMap;
    final int index;
    final Object key;

    StaticPath(ClassTable table, int reference, int place) {
        this.table = table;
        this.reference = reference;
        this.place = place;
        steps = 0;
        container = null;
        isValueOfMap = false;
        index = 0;
        key = null;
    }

    StaticPath(StaticPath container, boolean isValueOfMap, int index, Object key) {
        table = container.table;
        reference = container.reference;
        place = container.place;
        steps = container.steps + 1;
        this.container = container;
        this.isValueOfMap = isValueOfMap;
        this.index = index;
        this.key = key;
    }

    String fieldName() {
        return table.references[reference];
    }

    /** Gives each element, key and value of the object that it leads to, if that has identity, with the way there. */
    void forEachPart(Object source, BiConsumer<Object, StaticPath> action) {
        boolean hasKeys = source instanceof Map || source instanceof Set;
        boolean hasOrder = source instanceof Object[] || View.keepsOrder(source);
        int position = 0;
        for (Object each : contentsOf(source)) {
            Object itsKey = partOf(source, each, false);
            boolean isNamed = !hasOrder || hasKeys && !hasIdentity(itsKey);
            int itsIndex = isNamed ? BY_KEY : position;
            if (hasIdentity(itsKey)) {
                action.accept(itsKey, new StaticPath(this, false, itsIndex, itsKey));
            }
            if (source instanceof Map && hasIdentity(partOf(source, each, true))) {
                action.accept(partOf(source, each, true), new StaticPath(this, true, itsIndex, itsKey));
            }
            position++;
        }
    }

    /** Null if there is nothing there now. */
    Object resolve() {
        if (container == null) {
            return table.resolve(reference);
        }
        Object source = container.resolve();
        Iterable<?> all = contentsOf(source);
        if (all instanceof List && index != BY_KEY) {
            return index < ((List<?>) all).size() ? ((List<?>) all).get(index) : null;
        }
        int position = 0;
        for (Object each : all) {
            if (index == BY_KEY ? Objects.equals(key, partOf(source, each, false)) : position++ == index) {
                return partOf(source, each, isValueOfMap);
            }
        }
        return null;
    }

    /** Whether it is not as good as a copy. */
    static boolean hasIdentity(Object value) {
        return value != null && !ClassFacts.of(value).isValue;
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

    private static Object partOf(Object source, Object each, boolean isValue) {
        if (!(source instanceof Map)) {
            return each;
        }
        return isValue ? ((Map.Entry<?, ?>) each).getValue() : ((Map.Entry<?, ?>) each).getKey();
    }
}
