package kilim.internal.save;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Goes on through a hashed collection in the order that it had when it was saved, with the collection's own elements.
 */
final class Reordered implements Iterator<Object> {
    private final View view;
    private final Object[] keys;
    /** For each key: a map's entry, or the key. */
    private final Object[] elements;
    /** Whether elements may be removed meanwhile, and an entry has only the value that it was made with. */
    private final boolean isConcurrent;
    /** Steps along, to throw as the collection's own iterator does. */
    private Iterator<?> guard;
    private int last = -1;
    private int next;

    /** The bookmark's keys may be equal copies of the collection's. If they are its own, loops share the array. */
    Reordered(Bookmark place) throws Refusal {
        view = place.view;
        next = place.behind();
        elements = new Object[place.keys.length];
        isConcurrent = view.source instanceof ConcurrentHashMap || view.source instanceof ConcurrentHashMap.KeySetView;
        List<Object> all = elementsOf(view);
        Map<Object, Object> byKey = index(all, new IdentityHashMap<>());
        boolean areOwn = byKey.keySet().containsAll(Arrays.asList(place.keysLeft()));
        byKey = areOwn ? byKey : index(all, new HashMap<>());
        keys = areOwn ? place.keys : new Object[elements.length];
        for (int i = next; i < elements.length; i++) {
            if (!byKey.containsKey(place.keys[i])) {
                throw new Refusal("has no element that equals one that it had yet to take");
            }
            elements[i] = byKey.get(place.keys[i]);
            if (!areOwn) {
                keys[i] = keyOf(elements[i]);
            }
        }
        guard = view.iterator();
    }

    /** Where it is, with the last element in hand if that is wanted. It leaves out keys that may have been removed. */
    Bookmark place(boolean withLast, boolean removes) {
        int way = withLast ? Bookmark.AFTER_ELEMENT : Bookmark.AT_INDEX;
        if (!isConcurrent && !removes) {
            return new Bookmark(view, way, next, view.sourceSize(), false, keys);
        }
        List<Object> rest = new ArrayList<>(withLast ? Arrays.asList(keys[last]) : Arrays.asList());
        for (int i = next; i < keys.length; i++) {
            if (!isGone(i)) {
                rest.add(keys[i]);
            }
        }
        return new Bookmark(view, way, withLast ? 1 : 0, view.sourceSize(), removes, rest.toArray());
    }

    /** Whether the last element has left a concurrent collection. */
    boolean isLastGone() {
        return last >= 0 && isGone(last);
    }

    @Override
    public boolean hasNext() {
        return next < keys.length;
    }

    @Override
    @SuppressWarnings("unchecked")
    public Object next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        if (guard.hasNext()) {
            guard.next();
        }
        last = next;
        do {
            next++;
        } while (next < keys.length && isGone(next));
        if (view.kind != View.VALUES && view.kind != View.ENTRIES) {
            return keys[last];
        }
        Map<Object, Object> map = (Map<Object, Object>) view.source;
        Map.Entry<?, ?> entry = (Map.Entry<?, ?>) elements[last];
        if (isConcurrent) {
            entry = new DetachedEntry(keys[last], map.getOrDefault(keys[last], entry.getValue()), map);
        }
        return view.kind == View.VALUES ? entry.getValue() : entry;
    }

    @Override
    public void remove() {
        if (last < 0) {
            throw new IllegalStateException();
        }
        Collection<?> all = view.isOfMap() ? ((Map<?, ?>) view.source).keySet() : (Collection<?>) view.source;
        if (guard.hasNext()) {
            guard.next();
        }
        all.remove(keys[last]);
        last = -1;
        guard = view.iterator();
    }

    private boolean isGone(int index) {
        return isConcurrent
                && !(view.isOfMap() ? ((Map<?, ?>) view.source).containsKey(keys[index])
                                    : ((Collection<?>) view.source).contains(keys[index]));
    }

    private static List<Object> elementsOf(View view) throws Refusal {
        if (!view.isOfMap()) {
            return view.keys();
        }
        List<Object> entries = new ArrayList<>();
        for (Object entry : ((Map<?, ?>) view.source).entrySet()) {
            if (!entries.isEmpty() && entries.get(0) == entry) {
                throw new Refusal("has another order now, and uses one entry object for all its keys");
            }
            entries.add(entry);
        }
        return entries;
    }

    private Map<Object, Object> index(List<Object> all, Map<Object, Object> byKey) {
        for (Object element : all) {
            byKey.put(keyOf(element), element);
        }
        return byKey;
    }

    private Object keyOf(Object element) {
        return view.isOfMap() ? ((Map.Entry<?, ?>) element).getKey() : element;
    }
}
