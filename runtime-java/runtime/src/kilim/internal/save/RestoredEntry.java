package kilim.internal.save;

import java.util.AbstractMap;
import java.util.Map;

/** Stands for an entry of a map that may not be whole yet. Once it is bound, it passes each call to the map's own. */
final class RestoredEntry implements Map.Entry<Object, Object> {
    /** A save in form 1 may lack it. */
    final Map<?, ?> map;
    private Map.Entry<Object, Object> current;
    private boolean isBound;

    RestoredEntry(Object key, Object value, Map<?, ?> map) {
        this.map = map;
        current = new AbstractMap.SimpleEntry<>(key, value);
    }

    /** Null if the map has no such key. */
    @SuppressWarnings("unchecked")
    void bind(Map.Entry<?, ?> own) {
        current = own == null ? current : (Map.Entry<Object, Object>) own;
        isBound = true;
    }

    boolean isBound() {
        return isBound || map == null;
    }

    Map.Entry<Object, Object> current() {
        return current;
    }

    /** Itself, or a {@link DetachedEntry} if the map has lost it. */
    Map.Entry<?, ?> describe() {
        if (!isBound || map == null) {
            return this;
        }
        for (Map.Entry<?, ?> each : map.entrySet()) {
            if (each.getKey() == getKey() && (each == current || each.getValue() == getValue() && isView(each))) {
                return this;
            }
        }
        return new DetachedEntry(getKey(), getValue(), null);
    }

    /** Whether the map makes a new entry each time that it is asked for this one. */
    private boolean isView(Map.Entry<?, ?> entry) {
        return map.entrySet().stream().noneMatch(each -> each == entry);
    }

    @Override
    public Object getKey() {
        return current.getKey();
    }

    @Override
    public Object getValue() {
        return current.getValue();
    }

    @Override
    public Object setValue(Object value) {
        if (map == null) {
            throw new UnsupportedOperationException(
                    "this entry was restored without its map, so the map cannot change. "
                    + "Keep the map in a field of the continuation.");
        }
        return current.setValue(value);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Map.Entry && new AbstractMap.SimpleEntry<>(this).equals(other);
    }

    @Override
    public int hashCode() {
        return new AbstractMap.SimpleEntry<>(this).hashCode();
    }

    @Override
    public String toString() {
        return getKey() + "=" + getValue();
    }
}
