package kilim.internal.save;

import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import kilim.Continuation;

/**
 * Finds the map that an entry belongs to, among the objects that are being saved, since an entry does not say. It looks
 * outwards from the frames, and no further than it must.
 */
final class MapFinder {
    private final Queue<Object> pending = new ArrayDeque<>();
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Map<Object, Map<?, ?>> owners = new IdentityHashMap<>();
    /** Maps that make a new entry object at each step, by its class. */
    private final Map<Class<?>, List<Map<?, ?>>> byEntryClass = new IdentityHashMap<>();

    void add(Object value) {
        if (value != null && !(value instanceof Number || value instanceof String) && seen.add(value)) {
            pending.add(value);
        }
    }

    /** Null if there is none, or no telling which. */
    Map<?, ?> ownerOf(Map.Entry<?, ?> entry) {
        while (!owners.containsKey(entry) && !pending.isEmpty()) {
            visit(pending.remove());
        }
        Map<?, ?> owner = owners.get(entry);
        if (owner != null) {
            return owner;
        }
        for (Map<?, ?> map : byEntryClass.getOrDefault(entry.getClass(), Collections.emptyList())) {
            if (holds(map, entry)) {
                if (owner != null) {
                    return null;
                }
                owner = map;
            }
        }
        return owner;
    }

    private static boolean holds(Map<?, ?> map, Map.Entry<?, ?> entry) {
        try {
            return map.entrySet().contains(entry);
        } catch (ClassCastException | NullPointerException foreignKey) {
            return false;
        }
    }

    private void visit(Object value) {
        Class<?> type = value.getClass();
        for (; !Fields.isOfJdk(type) && !type.isArray() && type != Continuation.class; type = type.getSuperclass()) {
            if (!(value instanceof Enum)) {
                visitFields(type, value);
            }
        }
        if (value instanceof Object[]) {
            Arrays.stream((Object[]) value).forEach(this::add);
        } else if (value instanceof Remainder) {
            ((Remainder) value).elements().forEach(this::add);
        } else if (value instanceof Map.Entry) {
            add(((Map.Entry<?, ?>) value).getValue());
        } else if (type != Object.class && value instanceof Serializable && value instanceof Map) {
            visitMap((Map<?, ?>) value);
        } else if (type != Object.class && value instanceof Serializable && value instanceof Collection) {
            ((Collection<?>) value).forEach(this::add);
        }
    }

    private void visitFields(Class<?> type, Object value) {
        try {
            for (Field field : Fields.declaredBy(type)) {
                if (!Modifier.isTransient(field.getModifiers()) && !field.getType().isPrimitive()) {
                    add(Fields.get(Fields.open(field), value));
                }
            }
        } catch (IllegalStateException | NoClassDefFoundError ignored) {
            // A map behind closed fields is not found.
        }
    }

    private void visitMap(Map<?, ?> map) {
        Object first = null;
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            first = first == null ? entry : first;
            owners.putIfAbsent(entry, map);
            add(entry.getValue());
        }
        if (first != null && first != map.entrySet().iterator().next()) {
            byEntryClass.computeIfAbsent(first.getClass(), type -> new ArrayList<>()).add(map);
        }
    }
}
