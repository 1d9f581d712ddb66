package kilim;

import java.io.Serializable;

/**
 * Where a continuation is paused, as plain data that any serialiser can store: some bytes, and the objects that its
 * frames hold. See {@link Continuation#saveStack()}.
 */
public final class SavedStack implements Serializable {
    private static final long serialVersionUID = 1L;

    private final byte[] bytes;
    @SuppressWarnings("serial") private final Object[] objects;

    /** Puts together the parts of one that was saved. It keeps the arrays. */
    public SavedStack(byte[] bytes, Object[] objects) {
        this.bytes = bytes;
        this.objects = objects;
    }

    /** For serialisers that make an object and then fill its fields. */
    private SavedStack() {
        this(null, null);
    }

    /** Returns the methods, the calls and the primitive values. It is not a copy. */
    public byte[] bytes() {
        return bytes;
    }

    /** Returns the objects that the frames hold. Neither they nor the array are copies. */
    public Object[] objects() {
        return objects;
    }
}
