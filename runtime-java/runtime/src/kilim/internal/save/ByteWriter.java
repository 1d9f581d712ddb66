package kilim.internal.save;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Writes the numbers and names of the stored form. {@link ByteReader} reads them. */
final class ByteWriter {
    private static final int MOST_IN_NUMBER = 10;

    private byte[] bytes = new byte[256];
    private int size;

    void u1(int value) {
        if (size == bytes.length) {
            makeRoom(1);
        }
        bytes[size++] = (byte) value;
    }

    /** The low bytes of the value, the lowest first. */
    void fixed(long value, int count) {
        for (int i = 0; i < count; i++) {
            u1((int) (value >>> i * Byte.SIZE));
        }
    }

    /** Seven bits in each byte, the lowest first. The high bit says that more follow. */
    void number(long value) {
        if (value >>> 7 == 0) {
            u1((int) value);
        } else {
            longNumber(value);
        }
    }

    private void longNumber(long value) {
        makeRoom(MOST_IN_NUMBER);
        byte[] all = bytes;
        int at = size;
        long rest = value;
        for (; rest >>> 7 != 0; rest >>>= 7) {
            all[at++] = (byte) (rest | 0x80);
        }
        all[at] = (byte) rest;
        size = at + 1;
    }

    /** 0, -1, 1, -2 and so on as the numbers 0, 1, 2, 3. */
    void signed(long value) {
        number(value << 1 ^ value >> Long.SIZE - 1);
    }

    void text(String text) {
        byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
        number(encoded.length);
        bytes(encoded);
    }

    void bytes(byte[] more) {
        makeRoom(more.length);
        System.arraycopy(more, 0, bytes, size, more.length);
        size += more.length;
    }

    byte[] toArray() {
        return Arrays.copyOf(bytes, size);
    }

    /** Ends with the checksum of all that is written. */
    byte[] toCheckedArray() {
        fixed(ByteReader.checksum(bytes, size), Integer.BYTES);
        return toArray();
    }

    private void makeRoom(int more) {
        if (more > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more), size * 2));
        }
    }
}
