package kilim.internal.reflect;

import java.lang.ref.WeakReference;

/**
 * A map by identity, whose callers bring each key's hash. Any thread may use it, and reading takes no lock. It keeps no
 * key alive, as long as the values refer to none.
 *
 * @param <K> the keys' type
 * @param <V> the values' type
 */
public class WeakTable<K, V> {
    private static final int MIN_CAPACITY = 16;

    /** Open addressing, at most half full. A reader that races with a writer misses, and asks again under the lock. */
    private volatile Entry<?>[] entries = new Entry<?>[ MIN_CAPACITY ];
    private int count;

    private static final class Entry<V> extends WeakReference<Object> {
        final int hash;
        final V value;

        Entry(Object key, int hash, V value) {
            super(key);
            this.hash = hash;
            this.value = value;
        }
    }

    /** Creates an empty table. */
    public WeakTable() {}

    /** Returns the key's value, or null. */
    @SuppressWarnings("unchecked")
    public final V find(K key, int hash) {
        Entry<?>[] all = entries;
        for (int at = hash;; at++) {
            Entry<?> entry = all[at & all.length - 1];
            if (entry == null) {
                return null;
            }
            if (entry.get() == key) {
                return (V) entry.value;
            }
        }
    }

    /** Gives the key a value unless it has one, and returns the one that it has. */
    public final synchronized V add(K key, int hash, V value) {
        V known = find(key, hash);
        if (known != null) {
            return known;
        }
        if (count * 2 >= entries.length) {
            rebuild();
        }
        place(entries, new Entry<>(key, hash, value));
        count++;
        return value;
    }

    /** Leaves out the keys that are gone. */
    private void rebuild() {
        int live = 0;
        for (Entry<?> entry : entries) {
            live += entry != null && entry.get() != null ? 1 : 0;
        }
        Entry<?>[] fresh = new Entry<?>[ Math.max(MIN_CAPACITY, Integer.highestOneBit(live) * 8) ];
        for (Entry<?> entry : entries) {
            if (entry != null && entry.get() != null) {
                place(fresh, entry);
            }
        }
        entries = fresh;
        count = live;
    }

    private static void place(Entry<?>[] all, Entry<?> entry) {
        int at = entry.hash;
        while (all[at & all.length - 1] != null) {
            at++;
        }
        all[at & all.length - 1] = entry;
    }
}
