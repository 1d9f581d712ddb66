package kilim.http;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The bytes of one request as they arrive, with a cursor that takes them line by line.
 *
 * <pre>
 *     0 ... | at ....... scanned | ... filled() | ... bytes.length
 *     taken | known to have no LF | not looked at | free
 * </pre>
 */
final class RequestBuffer {
    /** From {@link #takeLine}: the line has not all arrived. */
    static final int INCOMPLETE = -1;

    /** From {@link #takeLine}: the line is longer than allowed. */
    static final int TOO_LONG = -2;

    private static final int INITIAL_BYTES = 1024;

    byte[] bytes = new byte[INITIAL_BYTES];
    int at;

    private ByteBuffer window = ByteBuffer.wrap(bytes);
    private int scanned;

    void clear() {
        if (bytes.length > HttpMsg.MAX_KEPT_BYTES) {
            use(new byte[INITIAL_BYTES]);
        }
        window.clear();
        at = 0;
        scanned = 0;
    }

    private void use(byte[] array) {
        window = ByteBuffer.wrap(array);
        bytes = array;
    }

    int filled() {
        return window.position();
    }

    /** Only a full buffer grows, so memory follows what was sent and not what was declared. */
    int nextCapacity(int maxCapacity) {
        return window.hasRemaining() ? bytes.length : (int) Math.min(2L * filled(), maxCapacity);
    }

    /** Where to put more bytes. */
    ByteBuffer space(int maxCapacity) {
        if (!window.hasRemaining()) {
            int filled = filled();
            use(Arrays.copyOf(bytes, nextCapacity(maxCapacity)));
            window.position(filled);
        }
        return window;
    }

    /** Moves past a line of at most {@code maxBytes} with its CRLF, and returns the index of the CR. */
    int takeLine(int maxBytes) throws HttpException {
        int end = at + Math.min(filled() - at, maxBytes);
        int feed = Grammar.find(bytes, Math.max(at, scanned), end, '\n');
        if (feed == end) {
            scanned = end;
            return end - at == maxBytes ? TOO_LONG : INCOMPLETE;
        }
        if (feed == at || bytes[feed - 1] != '\r') {
            throw HttpException.badRequest("a line ends with LF alone");
        }
        at = feed + 1;
        return feed - 1;
    }

    /** Forgets the taken bytes from {@code index} on, and moves the rest down. */
    void discardFrom(int index) {
        int gap = at - index;
        if (gap > 0) {
            System.arraycopy(bytes, at, bytes, index, filled() - at);
            window.position(filled() - gap);
            scanned -= gap;
            at = index;
        }
    }

    /** Removes the bytes that were not taken, which belong to whatever follows this request. Null if there are none. */
    ByteBuffer removeSurplus() {
        int surplus = filled() - at;
        window.position(at);
        return surplus == 0 ? null : ByteBuffer.wrap(bytes, at, surplus);
    }
}
