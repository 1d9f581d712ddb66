package kilim.internal.save;

import java.io.InvalidObjectException;
import java.io.ObjectStreamException;

/** The constants and the envelope of the stored form, which docs/saved-form.md describes. None may ever change. */
public final class Format {
    /** "Weft", the lowest byte first. */
    static final int MAGIC = 0x74666557;
    static final int VERSION = 2;

    // What follows the header.
    static final int HAS_STACK = 1;
    static final int HAS_FAILURE = 2;
    static final int HAS_ELEMENT = 4;
    static final int HAS_OUTERMOST = 8;
    static final int IS_FINISHED = 16;

    // How a frame begins. A lower number is a leaf, and a higher one is an earlier place.
    static final int NEW_PLACE = 16;

    // How a reference begins. A higher number is an earlier entry or holder, from 5 in form 1.
    static final int NULL = 0;
    static final int ROOT = 1;
    static final int OBJECT = 2;
    static final int REST = 3;
    static final int ENTRY = 4;
    static final int DETACHED_ENTRY = 5;
    static final int FIXED_ENTRY = 6;
    static final int LOOP = 7;
    static final int STATIC = 8;
    static final int REPLACED_OBJECT = 9;
    static final int RENAMED = 10;
    static final int SAME = 11;
    static final int HOLDER = 12;
    static final int EARLIER = 13;
    /** How deep static fields are looked for in arrays and closures. The weaver has the same number. */
    static final int HOLDER_LEVELS = 2;
    /** How deep entries may lie in loops and in each other. */
    static final int MAX_NESTING = 16;

    /** The number of objects, and the checksum. */
    private static final int TRAILER_SIZE = 2 * Integer.BYTES;
    private static final int HEADER_SIZE = Integer.BYTES + 1;

    private Format() {}

    /** Whether this is meant to be the bytes of a saved stack. */
    public static boolean isSavedStack(Object value) throws ObjectStreamException {
        return value instanceof byte[] && ((byte[]) value).length >= HEADER_SIZE + TRAILER_SIZE
                && new ByteReader((byte[]) value, 0, Integer.BYTES).fixed(Integer.BYTES) == MAGIC;
    }

    /** Checks the envelope, and returns how many objects go with the bytes. */
    public static int objectCount(byte[] bytes) throws ObjectStreamException {
        if (!isSavedStack(bytes)) {
            throw ByteReader.damaged("it has no header");
        }
        ByteReader trailer = new ByteReader(bytes, bytes.length - TRAILER_SIZE, bytes.length);
        long count = trailer.fixed(Integer.BYTES);
        if (trailer.fixed(Integer.BYTES) != ByteReader.checksum(bytes, bytes.length - Integer.BYTES)
                || count > bytes.length) {
            throw ByteReader.damaged("its checksum is wrong");
        }
        if (versionOf(bytes) < 1 || versionOf(bytes) > VERSION) {
            throw new InvalidObjectException(
                    "the stack was saved in form " + versionOf(bytes) + ", which needs a newer release of Weft");
        }
        return (int) count;
    }

    static int versionOf(byte[] bytes) {
        return bytes[Integer.BYTES];
    }

    static ByteReader contentsOf(byte[] checked) {
        return new ByteReader(checked, HEADER_SIZE, checked.length - TRAILER_SIZE);
    }
}
