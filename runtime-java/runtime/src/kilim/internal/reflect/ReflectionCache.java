package kilim.internal.reflect;

import java.lang.ref.WeakReference;
import java.util.function.Function;

/**
 * A {@link ClassCache} for values that refer to their class. Where that class could be unloaded before the runtime is,
 * the value is held weakly, and is worked out again after a collection.
 *
 * @param <V> the values' type
 */
public final class ReflectionCache<V> {
    private final Function<Class<?>, V> compute;
    private final ClassCache<Cell<V>> cells = new ClassCache<>(type -> new Cell<>());

    private static final class Cell<V> {
        volatile V strong;
        volatile WeakReference<V> weak;
    }

    /** The function may be called more than once for a class, and may not return null. */
    public ReflectionCache(Function<Class<?>, V> compute) {
        this.compute = compute;
    }

    /** Returns the class's value. */
    public V get(Class<?> type) {
        Cell<V> cell = cells.get(type);
        V value = cell.strong;
        if (value == null && cell.weak != null) {
            value = cell.weak.get();
        }
        if (value == null) {
            value = compute.apply(type);
            if (outlivesRuntime(type.getClassLoader())) {
                cell.strong = value;
            } else {
                cell.weak = new WeakReference<>(value);
            }
        }
        return value;
    }

    private static boolean outlivesRuntime(ClassLoader loader) {
        ClassLoader own = ReflectionCache.class.getClassLoader();
        while (own != null && own != loader) {
            own = own.getParent();
        }
        return own == loader;
    }
}
