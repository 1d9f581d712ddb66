package kilim.internal.sched;

import java.lang.ref.Reference;
import java.util.Arrays;

/**
 * The buffers that the JDK's I/O keeps for one thread, which must not go to its jobs: each would have its own, and some
 * JDKs free them only when a thread ends. Up to JDK 24 they lie among the thread locals, and are known by their
 * values' classes. Only that thread touches this.
 *
 * <p>A job with no thread locals runs on a <em>blank</em> map that has nothing but these. Any other has them put into
 * its map for each slice.
 */
final class NativeCaches {
    /** Serves a job that runs inside another, whose buffers it must leave alone. It keeps nothing. */
    static final NativeCaches NONE = new NativeCaches();

    /** The thread locals that have been seen to hold such buffers. It only grows, and there are few. */
    private static volatile ThreadLocal<?>[] known = {};

    /** Null until the thread has any. */
    private Object blank;
    private int blankSize;
    /** Their values on the way from one map to another. */
    private Object[] values = {};

    /** Gives the thread a job's map, or the blank one for null. */
    void install(Thread thread, Object map) {
        ThreadMaps.set(thread, false, map != null ? map : blank);
        ThreadLocal<?>[] keys = known;
        if (map != null && keys.length > 0 && this != NONE) {
            read(blank, keys);
            write(keys);
        }
    }

    /**
     * Takes the buffers back from the map that the thread has, and may leave it with another.
     *
     * @param sizeBefore that of the job's map when it was last here
     * @return the map if the job has thread locals in it, or else null
     */
    Object withdraw(Thread thread, int sizeBefore) {
        Object map = ThreadMaps.get(thread, false);
        int size = ThreadMaps.size(map);
        if (size == 0 || map == blank && size == blankSize) {
            return null;
        }
        if (this == NONE) {
            return map;
        }
        Object own = map;
        if (map == blank) {
            blank = null;
        }
        try {
            own = size != sizeBefore && discover(map) == size ? null : map;
            ThreadLocal<?>[] keys = known;
            if (keys.length > 0) {
                read(map, keys);
                ThreadMaps.set(thread, false, blank);
                write(keys);
                blank = ThreadMaps.get(thread, false);
            }
        } catch (OutOfMemoryError full) {
            blank = null; // the JDK will make others
        }
        blankSize = ThreadMaps.size(blank);
        return own;
    }

    /** Leaves the buffers with a thread that is ending, for the JDK to free. */
    void leaveWith(Thread thread) {
        if (blank != null) {
            ThreadMaps.set(thread, false, blank);
        }
    }

    /** Whether an entry is such a buffer, or the JDK's list of the entries to free. */
    static boolean isOfJdk(Object key, Object value) {
        return isBuffer(value) || key.getClass().getName().startsWith("jdk.internal.misc.TerminatingThreadLocal$");
    }

    private static boolean isBuffer(Object value) {
        String name = value == null ? "" : value.getClass().getName();
        return name.equals("sun.nio.ch.Util$BufferCache") || name.equals("sun.nio.ch.IOVecWrapper")
                || name.equals("[Lsun.nio.fs.NativeBuffer;");
    }

    /** Adds to the known keys, and counts the entries that are not the job's. */
    private static int discover(Object map) {
        int count = 0;
        for (Reference<?> entry : ThreadMaps.entries(map)) {
            Object key = entry == null ? null : entry.get();
            if (key != null && isOfJdk(key, ThreadMaps.valueOf(entry))) {
                count++;
                if (isBuffer(ThreadMaps.valueOf(entry)) && indexOf(key, known) < 0) {
                    learn((ThreadLocal<?>) key);
                }
            }
        }
        return count;
    }

    private static synchronized void learn(ThreadLocal<?> key) {
        ThreadLocal<?>[] more = Arrays.copyOf(known, known.length + 1);
        more[known.length] = key;
        known = indexOf(key, known) < 0 ? more : known;
    }

    private static int indexOf(Object key, ThreadLocal<?>[] keys) {
        int index = keys.length - 1;
        while (index >= 0 && keys[index] != key) {
            index--;
        }
        return index;
    }

    private void read(Object map, ThreadLocal<?>[] keys) {
        values = values.length == keys.length ? values : new Object[keys.length];
        Arrays.fill(values, null);
        if (map != null) {
            for (Reference<?> entry : ThreadMaps.entries(map)) {
                int index = entry == null ? -1 : indexOf(entry.get(), keys);
                if (index >= 0) {
                    values[index] = ThreadMaps.valueOf(entry);
                }
            }
        }
    }

    @SuppressWarnings("unchecked")
    private void write(ThreadLocal<?>[] keys) {
        for (int i = 0; i < keys.length; i++) {
            if (values[i] == null) {
                keys[i].remove();
            } else {
                ((ThreadLocal<Object>) keys[i]).set(values[i]);
            }
        }
    }
}
