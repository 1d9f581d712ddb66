package kilim.internal.save;

import java.util.AbstractMap;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;

/**
 * Stands for an entry of a map until that map is known to be whole, and reads and writes it. A save in form 1 may lack
 * the map.
 */
final class RestoredEntry implements Map.Entry<Object, Object> {
    private final Map.Entry<Object, Object> saved;
    /** Null if the map is not part of the save. */
    private final Owner owner;

    /** A restored map. Its entries are looked up late, since a cycle may leave it unfilled until the stream ends. */
    static final class Owner {
        private final Map<Object, Object> map;
        private Map<Object, Map.Entry<Object, Object>> entries;

        @SuppressWarnings("unchecked")
        Owner(Map<?, ?> map) {
            this.map = (Map<Object, Object>) map;
        }

        /** Unlike {@code get}, this leaves a map in the order of access as it is. */
        synchronized Map.Entry<Object, Object> entryOr(Map.Entry<Object, Object> saved) {
            if (entries == null) {
                entries = map instanceof IdentityHashMap ? new IdentityHashMap<>() : new HashMap<>();
                map.entrySet().forEach(entry -> entries.put(entry.getKey(), entry));
            }
            return entries.getOrDefault(saved.getKey(), saved);
        }
    }

    RestoredEntry(Object key, Object value, Owner owner) {
        this.saved = new AbstractMap.SimpleEntry<>(key, value);
        this.owner = owner;
    }

    /** The value that it has if the map has no such key. */
    Object savedValue() {
        return saved.getValue();
    }

    Map<?, ?> map() {
        return owner == null ? null : owner.map;
    }

    @Override
    public Object getKey() {
        return saved.getKey();
    }

    @Override
    public Object getValue() {
        return current().getValue();
    }

    @Override
    public Object setValue(Object value) {
        if (owner == null) {
            throw new UnsupportedOperationException(
                    "this entry was restored without its map, so the map cannot change. "
                    + "Keep the map in a field of the continuation.");
        }
        return current().setValue(value);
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

    boolean hasKey(Object key) {
        return key == getKey() || !(map() instanceof IdentityHashMap) && key != null && key.equals(getKey());
    }

    Map.Entry<Object, Object> current() {
        return owner == null ? saved : owner.entryOr(saved);
    }
}
