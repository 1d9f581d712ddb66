package kilim.internal.save;

import java.io.StreamCorruptedException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Reads the values of the stored form. */
final class ValueReader {
    private final ByteReader in;
    private final Object root;
    private final Object[] objects;
    private int taken;
    private final List<RestoredEntry> entries = new ArrayList<>();
    private Map<Map<?, ?>, RestoredEntry.Owner> owners;

    ValueReader(ByteReader in, Object root, Object[] objects) {
        this.in = in;
        this.root = root;
        this.objects = objects;
    }

    boolean isAtEnd() {
        return in.remaining() == 0 && taken == objects.length;
    }

    /** Reads a frame's values into its place. */
    void readInto(Place place) throws StreamCorruptedException {
        for (int i = 0; i < place.types.length; i++) {
            char type = place.types[i];
            if (type == 'L') {
                place.values.objects[i] = read(Object.class, 0);
            } else {
                place.values.numbers[i] = type == 'D'   ? in.fixed(Double.BYTES)
                                          : type == 'F' ? (int) in.fixed(Float.BYTES)
                                                        : in.signed();
            }
        }
    }

    /** Reads a reference that is not null. */
    <T> T require(Class<T> type) throws StreamCorruptedException {
        T value = read(type, 0);
        if (value == null) {
            throw ByteReader.damaged("it lacks a " + type.getName());
        }
        return value;
    }

    <T> T read(Class<T> type, int nesting) throws StreamCorruptedException {
        Object value = readReference(nesting);
        if (value != null && !type.isInstance(value)) {
            throw ByteReader.damaged("it has a " + value.getClass().getName() + " for a " + type.getName());
        }
        return type.cast(value);
    }

    private Object readReference(int nesting) throws StreamCorruptedException {
        int tag = in.number();
        if (tag == Format.NULL || tag == Format.ROOT) {
            return tag == Format.NULL ? null : root;
        }
        if (tag == Format.OBJECT && taken < objects.length) {
            return objects[taken++];
        }
        if (tag == Format.LOOP && nesting == 0) {
            Object[] elements = new Object[in.count()];
            for (int i = 0; i < elements.length; i++) {
                elements[i] = readReference(1);
            }
            return new Remainder(elements, 0, read(RuntimeException.class, 1));
        }
        if (tag == Format.ENTRY && nesting < Format.MAX_NESTING) {
            return readEntry(nesting + 1);
        }
        if (tag > Format.ENTRY && tag - Format.ENTRY <= entries.size()) {
            return entries.get(tag - Format.ENTRY - 1);
        }
        throw ByteReader.damaged("a reference leads nowhere");
    }

    private RestoredEntry readEntry(int nesting) throws StreamCorruptedException {
        Object key = readReference(nesting);
        Object value = readReference(nesting);
        Map<?, ?> map = read(Map.class, nesting);
        owners = owners == null ? new IdentityHashMap<>() : owners;
        RestoredEntry entry = new RestoredEntry(
                key, value, map == null ? null : owners.computeIfAbsent(map, RestoredEntry.Owner::new));
        entries.add(entry);
        return entry;
    }
}
