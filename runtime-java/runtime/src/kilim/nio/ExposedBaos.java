package kilim.nio;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;

/** An output stream whose array can be used without a copy. */
public class ExposedBaos extends ByteArrayOutputStream {
    /** Creates an empty stream. */
    public ExposedBaos() {}

    /**
     * Creates an empty stream.
     *
     * @param capacity the array's first length
     */
    public ExposedBaos(int capacity) {
        super(capacity);
    }

    /**
     * Returns the array itself, not a trimmed copy.
     *
     * @return the array, of which {@link #size()} bytes are in use
     */
    @Override
    public byte[] toByteArray() {
        return buf;
    }

    @Override
    public int size() {
        return count;
    }

    /**
     * Wraps the array.
     *
     * @return a buffer whose remaining bytes are the stream's content
     */
    public ByteBuffer toByteBuffer() {
        return ByteBuffer.wrap(buf, 0, count);
    }

    /**
     * Sets the size, after the array was filled directly or to cut the content short.
     *
     * @param size how many bytes are in use
     */
    public void setCount(int size) {
        count = checkedCount(size, buf);
    }

    static int checkedCount(int count, byte[] array) {
        if (count < 0 || count > array.length) {
            throw new IndexOutOfBoundsException("a count of " + count + " in an array of " + array.length);
        }
        return count;
    }
}
