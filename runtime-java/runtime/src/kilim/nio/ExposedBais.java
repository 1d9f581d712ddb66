package kilim.nio;

import java.io.ByteArrayInputStream;

/** An input stream whose array can be refilled in place. */
public class ExposedBais extends ByteArrayInputStream {
    /**
     * Creates a stream over a new array.
     *
     * @param size the array's length
     */
    public ExposedBais(int size) {
        super(new byte[size]);
    }

    /**
     * Creates a stream over an array.
     *
     * @param bytes the array, which is not copied
     */
    public ExposedBais(byte[] bytes) {
        super(bytes);
    }

    /**
     * Creates a stream over a part of an array.
     *
     * @param bytes the array, which is not copied
     * @param offset the first index to read
     * @param length how many bytes to read
     */
    public ExposedBais(byte[] bytes, int offset, int length) {
        super(bytes, offset, length);
    }

    /**
     * Returns the array itself, not a copy.
     *
     * @return the whole array
     */
    public byte[] toByteArray() {
        return buf;
    }

    /**
     * Sets where the stream ends.
     *
     * @param end the index after the last byte to read
     */
    public void setCount(int end) {
        count = ExposedBaos.checkedCount(end, buf);
    }
}
