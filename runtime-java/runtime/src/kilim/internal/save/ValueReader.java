package kilim.internal.save;

import java.io.InvalidClassException;
import java.io.InvalidObjectException;
import java.io.ObjectStreamException;
import java.io.StreamCorruptedException;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Reads the values of the stored form. */
final class ValueReader {
    /** Null until there is something. */
    Unfinished unfinished;
    /** Whether a static field was null, so that the stack must be read again before it is used. */
    boolean lacksStatic;

    private final ByteReader in;
    private final Object root;
    private final Object[] objects;
    private final List<Place> places;
    /** The number of the first entry or holder that was completed before. */
    private final int firstEarlier;
    private int taken;
    private final List<Object> earlier = new ArrayList<>(0);
    /** The frame that is being read, and the index of its variable. Null outside the frames. */
    private Place place;
    private int index;

    ValueReader(ByteReader in, int version, Object root, Object[] objects, List<Place> places) {
        this.in = in;
        this.root = root;
        this.objects = objects;
        this.places = places;
        firstEarlier = version == 1 ? Format.ENTRY + 1 : Format.EARLIER;
    }

    boolean isAtEnd() {
        return in.remaining() == 0 && taken == objects.length;
    }

    Unfinished unfinished() {
        unfinished = unfinished == null ? new Unfinished() : unfinished;
        return unfinished;
    }

    /** Reads a frame's values into its place, which has its twin. */
    void readInto(Place frame) throws ObjectStreamException {
        place = frame;
        for (index = 0; index < place.types.length; index++) {
            char type = place.types[index];
            if (type == 'L') {
                readVariable(in.number());
            } else {
                place.values.numbers[index] = type == 'D'   ? in.fixed(Double.BYTES)
                                              : type == 'F' ? (int) in.fixed(Float.BYTES)
                                                            : in.signed();
            }
        }
        place = null;
    }

    /** Reads a reference that is not null, unless a static field is. */
    <T> T require(Class<T> type) throws ObjectStreamException {
        return require(type, 0);
    }

    private <T> T require(Class<T> type, int nesting) throws ObjectStreamException {
        T value = read(type, nesting);
        if (value == null && lacksStatic) {
            unfinished.requireStatics();
        }
        if (value == null) {
            throw ByteReader.damaged("it lacks a " + type.getName());
        }
        return value;
    }

    <T> T read(Class<T> type, int nesting) throws ObjectStreamException {
        Object value = readReference(in.number(), nesting);
        if (value != null && !type.isInstance(value)) {
            throw ByteReader.damaged("it has a " + value.getClass().getName() + " for a " + type.getName());
        }
        return type.cast(value);
    }

    private void readVariable(int tag) throws ObjectStreamException {
        if (tag != Format.SAME || tag >= firstEarlier) {
            boolean isRenamed = tag == Format.RENAMED && tag < firstEarlier;
            place.values.isRenamed[index] = isRenamed;
            place.values.isInLast[index] = false;
            place.values.objects[index] = readReference(isRenamed ? in.number() : tag, 0);
        }
    }

    private Object readReference(int tag, int nesting) throws ObjectStreamException {
        if (tag >= firstEarlier) {
            return tag - firstEarlier < earlier.size() ? earlier.get(tag - firstEarlier) : nowhere();
        }
        switch (tag) {
        case Format.NULL:
            return null;
        case Format.ROOT:
            return root;
        case Format.OBJECT:
        case Format.REPLACED_OBJECT:
            return taken < objects.length ? whole(objects[taken++], tag == Format.REPLACED_OBJECT) : nowhere();
        case Format.STATIC:
            return nesting <= Format.MAX_NESTING ? readStatic() : nowhere();
        case Format.HOLDER:
            return nesting < Format.HOLDER_LEVELS ? readHolder(nesting + 1) : nowhere();
        case Format.REST:
            return nesting == 0 ? new Rest(readAll(), read(RuntimeException.class, 1)) : nowhere();
        case Format.LOOP:
            return nesting == 0 && place != null ? readLoop() : nowhere();
        case Format.ENTRY:
        case Format.DETACHED_ENTRY:
        case Format.FIXED_ENTRY:
            return nesting < Format.MAX_NESTING ? readEntry(tag, nesting + 1) : nowhere();
        default:
            return nowhere();
        }
    }

    private static Object nowhere() throws StreamCorruptedException {
        throw ByteReader.damaged("a reference leads nowhere");
    }

    /**
     * Until a serialiser has read all that a record or an immutable collection holds, it has no such object to give.
     */
    private Object whole(Object value, boolean wasReplaced) throws InvalidObjectException {
        if (value == null || wasReplaced && ClassFacts.of(value).isStandIn) {
            String holder = place == null                  ? "a part of " + root.getClass().getName()
                            : place.names[index].isEmpty() ? "a value of " + place
                                                           : "the variable '" + place.names[index] + "' of " + place;
            throw new InvalidObjectException(
                    holder + " cannot be restored. It holds an object that holds the continuation in "
                    + "its turn, and that cannot be made before its contents, as a record or a List.of cannot. Write the "
                    + "continuation first, or use an ordinary class");
        }
        return value;
    }

    private Object readStatic() throws ObjectStreamException {
        int number = in.number();
        String name = in.text();
        if (number >= places.size() || name.isEmpty()) {
            return nowhere();
        }
        ClassTable table = places.get(number).twin.table;
        int reference = Arrays.asList(table.references).indexOf(name);
        if (reference < 0 && name.startsWith("$S") && in.number() == 0) {
            return new int[0]; // the map of a switch, which today's compiler does without
        }
        if (reference < 0) {
            throw new InvalidClassException(table.type.getName(),
                    places.get(number) + " was saved with the static field " + name + " in hand, and now never is");
        }
        StaticPath path = new StaticPath(table, reference, number);
        int steps = in.number();
        while (path.steps < steps) {
            if (steps > StaticPath.MOST_STEPS) {
                return nowhere();
            }
            int step = in.number();
            int position = step / 2 - 1;
            Object key = position == StaticPath.BY_KEY ? read(Object.class, Format.MAX_NESTING + 1) : null;
            path = new StaticPath(path, step % 2 == 1, position, key);
        }
        Object value = unfinished().read(path);
        lacksStatic |= value == null;
        return value;
    }

    private Object readHolder(int nesting) throws ObjectStreamException {
        Object holder = require(Object.class, Format.MAX_NESTING + 1);
        Object[] parts = Holders.partsOf(holder);
        try {
            for (int count = in.count(); count > 0; count--) {
                int position = in.number();
                if (parts == null || position >= parts.length) {
                    return nowhere();
                }
                parts[position] = read(Object.class, nesting);
            }
            earlier.add(parts == null ? nowhere() : Holders.with(holder, parts));
        } catch (Refusal | ArrayStoreException | IllegalArgumentException misfit) {
            throw(InvalidObjectException) new InvalidObjectException(
                    "a " + holder.getClass().getName() + " cannot hold what a static field has now")
                    .initCause(misfit);
        }
        return earlier.get(earlier.size() - 1);
    }

    private Object[] readAll() throws ObjectStreamException {
        Object[] elements = new Object[in.count()];
        for (int i = 0; i < elements.length; i++) {
            elements[i] = read(Object.class, 1);
        }
        return elements;
    }

    private Loop readLoop() throws ObjectStreamException {
        int flags = in.u1();
        int kind = flags & Bookmark.KIND_MASK;
        Object source = read(Object.class, 1);
        if (!View.fits(source, kind) && !(source == null && lacksStatic)) {
            throw ByteReader.damaged("a loop of " + place + " is not over a collection");
        }
        View view =
                kind == View.SUBLIST ? new View(source, kind, in.number(), in.number()) : new View(source, kind, 0, 0);
        Bookmark bookmark = new Bookmark(view, flags >>> Bookmark.WAY_SHIFT & Bookmark.WAY_MASK, in.number(),
                in.number(), (flags & Bookmark.REMOVES) != 0,
                (flags & Bookmark.HAS_KEYS) != 0 ? require(Object[].class, 1) : null);
        if (bookmark.keys != null && (bookmark.behind() < 0 || bookmark.index > bookmark.keys.length)) {
            throw ByteReader.damaged("a loop of " + place + " is beyond its keys");
        }
        return unfinished().add(bookmark, place.location());
    }

    private Object readEntry(int tag, int nesting) throws ObjectStreamException {
        Object key = read(Object.class, nesting);
        Object value = read(Object.class, nesting);
        Map<?, ?> map = tag == Format.FIXED_ENTRY ? null : read(Map.class, nesting);
        if (tag == Format.ENTRY) {
            RestoredEntry entry = new RestoredEntry(key, value, map);
            earlier.add(map == null ? entry : unfinished().add(entry));
        } else {
            earlier.add(tag == Format.DETACHED_ENTRY ? new DetachedEntry(key, value, map)
                                                     : new AbstractMap.SimpleImmutableEntry<>(key, value));
        }
        return earlier.get(earlier.size() - 1);
    }
}
