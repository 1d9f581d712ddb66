package kilim.internal.stack;

import java.lang.ref.WeakReference;
import java.util.function.Function;

/**
 * A value for each class, as {@code ClassValue} gives, which Android lacks. Any thread may use it, and reading takes no
 * lock. It keeps no class alive, as long as the values refer to none.
 *
 * @param <V> the values' type
 */
public final class ClassCache<V> {
    private static final int MIN_CAPACITY = 16;

    private final Function<Class<?>, V> compute;
    /** Open addressing, at most half full. A reader that races with a writer misses, and asks again under the lock. */
    private volatile Entry<?>[] entries = new Entry<?>[ MIN_CAPACITY ];
    private int count;

    private static final class Entry<V> extends WeakReference<Class<?>> {
        final V value;

        Entry(Class<?> type, V value) {
            super(type);
            this.value = value;
        }
    }

    /** The function may be called more than once for a class, and may not return null. */
    public ClassCache(Function<Class<?>, V> compute) {
        this.compute = compute;
    }

    /** Returns the class's value. */
    public V get(Class<?> type) {
        V value = find(type);
        return value != null ? value : add(type, compute.apply(type));
    }

    @SuppressWarnings("unchecked")
    private V find(Class<?> type) {
        Entry<?>[] all = entries;
        for (int at = type.hashCode();; at++) {
            Entry<?> entry = all[at & all.length - 1];
            if (entry == null) {
                return null;
            }
            if (entry.get() == type) {
                return (V) entry.value;
            }
        }
    }

    private synchronized V add(Class<?> type, V value) {
        V known = find(type);
        if (known != null) {
            return known;
        }
        if (count * 2 >= entries.length) {
            rebuild();
        }
        place(entries, new Entry<>(type, value), type);
        count++;
        return value;
    }

    /** Leaves out the classes that are gone. */
    private void rebuild() {
        int live = 0;
        for (Entry<?> entry : entries) {
            live += entry != null && entry.get() != null ? 1 : 0;
        }
        Entry<?>[] fresh = new Entry<?>[ Math.max(MIN_CAPACITY, Integer.highestOneBit(live) * 8) ];
        for (Entry<?> entry : entries) {
            Class<?> type = entry == null ? null : entry.get();
            if (type != null) {
                place(fresh, entry, type);
            }
        }
        entries = fresh;
        count = live;
    }

    private static void place(Entry<?>[] all, Entry<?> entry, Class<?> type) {
        int at = type.hashCode();
        while (all[at & all.length - 1] != null) {
            at++;
        }
        all[at & all.length - 1] = entry;
    }
}
