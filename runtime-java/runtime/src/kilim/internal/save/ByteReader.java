package kilim.internal.save;

import java.io.StreamCorruptedException;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32;

/** Reads what {@link ByteWriter} writes, and never past its end. */
final class ByteReader {
    private final byte[] bytes;
    private final int end;
    private int position;

    ByteReader(byte[] bytes, int start, int end) {
        this.bytes = bytes;
        this.position = start;
        this.end = end;
    }

    static long checksum(byte[] bytes, int size) {
        CRC32 sum = new CRC32();
        sum.update(bytes, 0, size);
        return sum.getValue();
    }

    static StreamCorruptedException damaged(String how) {
        return new StreamCorruptedException("the saved stack is damaged: " + how);
    }

    int remaining() {
        return end - position;
    }

    int u1() throws StreamCorruptedException {
        if (position >= end) {
            throw damaged("it ends early");
        }
        return bytes[position++] & 0xff;
    }

    long fixed(int count) throws StreamCorruptedException {
        long value = 0;
        for (int i = 0; i < count; i++) {
            value |= (long) u1() << i * Byte.SIZE;
        }
        return value;
    }

    int number() throws StreamCorruptedException {
        long value = longNumber();
        if (value >>> Integer.SIZE - 1 != 0) {
            throw damaged("a number is too large");
        }
        return (int) value;
    }

    /** The number of things that follow, each of at least a byte. */
    int count() throws StreamCorruptedException {
        int count = number();
        if (count > remaining()) {
            throw damaged("it ends early");
        }
        return count;
    }

    long signed() throws StreamCorruptedException {
        long number = longNumber();
        return number >>> 1 ^ -(number & 1);
    }

    String text() throws StreamCorruptedException {
        int length = count();
        position += length;
        return length == 0 ? "" : new String(bytes, position - length, length, StandardCharsets.UTF_8);
    }

    private long longNumber() throws StreamCorruptedException {
        int first = u1();
        return first < 0x80 ? first : restOfNumber(first);
    }

    private long restOfNumber(int first) throws StreamCorruptedException {
        long value = first & 0x7f;
        for (int shift = 7; shift < Long.SIZE; shift += 7) {
            int next = u1();
            value |= (long) (next & 0x7f) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw damaged("a number is too large");
    }
}
