package kilim.internal.reflect;

import java.util.function.Function;

/**
 * A value for each class, as {@code ClassValue} gives, which Android lacks.
 *
 * @param <V> the values' type
 */
public final class ClassCache<V> extends WeakTable<Class<?>, V> {
    private final Function<Class<?>, V> compute;

    /** The function may be called more than once for a class, and may not return null. */
    public ClassCache(Function<Class<?>, V> compute) {
        this.compute = compute;
    }

    /** Returns the class's value. */
    public V get(Class<?> type) {
        V value = find(type, type.hashCode());
        return value != null ? value : add(type, type.hashCode(), compute.apply(type));
    }
}
