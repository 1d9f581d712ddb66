package kilim.internal.save;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Queue;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.CopyOnWriteArraySet;

/** What a loop is over: a collection, or some part or aspect of one. Saved stacks hold the kinds' numbers. */
final class View {
    // The weaver has the same list.
    static final int ITSELF = 0;
    static final int DESCENDING = 1;
    static final int KEYS = 2;
    static final int VALUES = 3;
    static final int ENTRIES = 4;
    static final int SUBLIST = 5;

    /** An iterable, or the map or list that it is a view of. */
    final Object source;
    final int kind;
    /** The bounds of a sublist. */
    final int from;
    final int to;

    View(Object source, int kind, int from, int to) {
        this.source = source;
        this.kind = kind;
        this.from = from;
        this.to = to;
    }

    /** Whether the object can be the source of a view of this kind. */
    static boolean fits(Object source, int kind) {
        switch (kind) {
        case ITSELF:
            return source instanceof Collection || source instanceof Iterable;
        case DESCENDING:
            return source instanceof Deque || source instanceof NavigableSet;
        case SUBLIST:
            return source instanceof List;
        default:
            return kind < SUBLIST && source instanceof Map;
        }
    }

    /** The same view of another object. */
    View of(Object other) {
        return new View(other, kind, from, to);
    }

    /** The view once its iterator has removed an element. */
    View shortened() {
        return kind == SUBLIST ? new View(source, kind, from, to - 1) : this;
    }

    boolean isOfMap() {
        return kind >= KEYS && kind <= ENTRIES;
    }

    /** Whether every serialiser gives its elements back in their order. */
    boolean keepsOrder() {
        return keepsOrder(source);
    }

    static boolean keepsOrder(Object source) {
        return source instanceof List || source instanceof Queue || source instanceof SortedSet
                || source instanceof SortedMap || source instanceof LinkedHashSet || source instanceof LinkedHashMap
                || source instanceof CopyOnWriteArraySet || source instanceof EnumSet || source instanceof EnumMap
                || isOrderedInGuava(source.getClass().getName());
    }

    private static boolean isOrderedInGuava(String name) {
        return name.startsWith("com.google.common.collect.")
                && (name.contains("Immutable") || name.contains("Linked") || name.contains("Tree"));
    }

    /** Whether an element is known by its place, so that another may be put there with no harm to a loop. */
    boolean hasSlots() {
        return kind == VALUES || source instanceof List;
    }

    /** The size of the source. It may throw if a stream has not filled that yet. */
    int sourceSize() {
        return isOfMap()               ? ((Map<?, ?>) source).size()
        : source instanceof Collection ? ((Collection<?>) source).size()
                                       : keys().size();
    }

    Iterator<?> iterator() {
        if (kind == DESCENDING) {
            return source instanceof Deque ? ((Deque<?>) source).descendingIterator()
                                           : ((NavigableSet<?>) source).descendingIterator();
        }
        return iterable().iterator();
    }

    /** An iterator with so many elements behind it. */
    Iterator<?> iteratorAt(int index) {
        try {
            if (source instanceof List && kind != DESCENDING) {
                return ((List<?>) iterable()).listIterator(index);
            }
        } catch (UnsupportedOperationException forwardOnly) {
            return stepped(index);
        }
        return stepped(index);
    }

    private Iterator<?> stepped(int index) {
        Iterator<?> iterator = iterator();
        for (int i = 0; i < index; i++) {
            iterator.next();
        }
        return iterator;
    }

    /** The keys of a map, and the elements of anything else, in order. */
    List<Object> keys() {
        List<Object> keys = new ArrayList<>();
        for (Iterator<?> all = isOfMap() ? ((Map<?, ?>) source).entrySet().iterator() : iterator(); all.hasNext();) {
            Object next = all.next();
            keys.add(isOfMap() ? ((Map.Entry<?, ?>) next).getKey() : next);
        }
        return keys;
    }

    /** What tells one of its elements from another, since some maps make a new entry at each step. */
    Object identityOf(Object element) {
        return kind == ENTRIES && element != null ? ((Map.Entry<?, ?>) element).getKey() : element;
    }

    private Iterable<?> iterable() {
        switch (kind) {
        case KEYS:
            return ((Map<?, ?>) source).keySet();
        case VALUES:
            return ((Map<?, ?>) source).values();
        case ENTRIES:
            return ((Map<?, ?>) source).entrySet();
        case SUBLIST:
            return ((List<?>) source).subList(from, to);
        default:
            return (Iterable<?>) source;
        }
    }
}
