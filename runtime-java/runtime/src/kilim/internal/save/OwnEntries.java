package kilim.internal.save;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;

/** Finds a map's own entries by their keys. Unlike {@code get}, it leaves a map in the order of access as it is. */
final class OwnEntries {
    private final Map<?, ?> map;
    private final Map<Object, Map.Entry<?, ?>> byKey;
    private boolean hasAll;

    OwnEntries(Map<?, ?> map) {
        this.map = map;
        byKey = map instanceof IdentityHashMap ? new IdentityHashMap<>() : new HashMap<>();
    }

    /**
     * Notes the entry that a loop has just given, since a map may use that one for all its keys. Returns the one
     * that will be found, which is an outer loop's if that is at the same key.
     */
    Map.Entry<?, ?> prefer(Map.Entry<?, ?> entry) {
        return byKey.computeIfAbsent(entry.getKey(), key -> entry);
    }

    /** Null if there is none. */
    Map.Entry<?, ?> find(Object key) {
        if (!hasAll && !byKey.containsKey(key)) {
            hasAll = true;
            for (Map.Entry<?, ?> each : map.entrySet()) {
                byKey.putIfAbsent(each.getKey(), each);
            }
        }
        return byKey.get(key);
    }
}
