package kilim.internal.save;

import java.util.AbstractMap;
import java.util.Map;

/**
 * An entry with a value of its own: one that has left its map, or one of a {@code ConcurrentHashMap}, which it writes.
 */
@SuppressWarnings("serial") // the stored form has its parts
final class DetachedEntry extends AbstractMap.SimpleEntry<Object, Object> {
    /** Null if it writes none. */
    final Map<Object, Object> map;

    @SuppressWarnings("unchecked")
    DetachedEntry(Object key, Object value, Map<?, ?> map) {
        super(key, value);
        this.map = (Map<Object, Object>) map;
    }

    @Override
    public Object setValue(Object value) {
        if (map != null) {
            map.put(getKey(), value);
        }
        return super.setValue(value);
    }
}
