package kilim.http;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Turns responses into bytes, in a buffer that it reuses. Each connection has one. */
final class ResponseEncoder {
    private static final byte[] VERSION = ascii("HTTP/1.1 ");
    private static final byte[] SERVER = ascii("Server: Weft\r\n");
    private static final byte[] LENGTH = ascii("Content-Length: ");
    private static final byte[] CLOSE = ascii("Connection: close\r\n");
    private static final byte[] KEEP_ALIVE = ascii("Connection: keep-alive\r\n");
    private static final byte[] SEPARATOR = ascii(": ");
    private static final byte[] CRLF = ascii("\r\n");
    private static final int CODE_DIGITS = 3;
    private static final int INITIAL_BYTES = 256;

    /** The status code of the last response. */
    int code;

    /** Whether the last response is the final one of its connection. */
    boolean closes;

    /** Whether the last response announced a body that was not in its stream. */
    boolean announcesBody;

    /** Whether the last response asked for its body to be chunked, which an HTTP/1.0 client is not told. */
    boolean chunked;

    /** Whether the last response turned the connection over to another protocol. */
    boolean tunnels;

    private byte[] bytes = new byte[INITIAL_BYTES];
    private ByteBuffer view = ByteBuffer.wrap(bytes);
    private int size;

    // Which fields the response being encoded brought itself.
    private boolean hasDate;
    private boolean hasServer;
    private boolean hasLength;
    private boolean hasCoding;
    private boolean hasKeepAlive;
    private boolean hasClose;

    private static byte[] ascii(String text) {
        return text.getBytes(US_ASCII);
    }

    /** The code of a status line. Throws IllegalArgumentException unless the line is safe to send. */
    static int checkedCode(byte[] status) {
        int end = status.length - CRLF.length;
        boolean valid = end > CODE_DIGITS && status[0] != '0' && status[CODE_DIGITS] == ' ' && status[end] == '\r'
                        && status[end + 1] == '\n';
        int code = 0;
        for (int i = 0; valid && i < CODE_DIGITS; i++) {
            valid = Grammar.isDigit(status[i]);
            code = code * 10 + status[i] - '0';
        }
        for (int i = CODE_DIGITS; valid && i < end; i++) {
            valid = !Grammar.isControl(status[i]);
        }
        if (!valid) {
            throw new IllegalArgumentException("a status must be three digits, a space and a reason on one line");
        }
        return code;
    }

    /** Throws IllegalArgumentException unless a field is safe to send. */
    static void checkField(String name, String value) {
        if (!Grammar.isToken(name)) {
            throw new IllegalArgumentException(
                    "a header name must be a token, not '" + name.replaceAll("\\p{Cntrl}", "?") + "'");
        }
        for (int i = 0; i < value.length(); i++) {
            if (Grammar.isControl(value.charAt(i))) {
                throw new IllegalArgumentException("the value of header " + name + " holds a control character");
            }
        }
    }

    /** Starts the buffer afresh with a response's header. The fields are public, so all is checked again. */
    void encodeHeader(HttpResponse response, boolean keepAlive, boolean oldClient, boolean isConnect) {
        size = 0;
        code = checkedCode(response.status);
        tunnels = code == 101 || isConnect && code / 100 == 2;
        chunked = false;
        hasDate = false;
        hasServer = false;
        hasLength = false;
        hasCoding = false;
        hasKeepAlive = false;
        hasClose = false;
        put(VERSION);
        put(response.status);
        int bodySize = response.bodyStream == null ? 0 : response.bodyStream.size();
        boolean sendsCoding = !oldClient && (allowsBody() || code == 304);
        for (int i = 0; i < response.keys.size(); i++) {
            noteCoding(response.keys.get(i), response.values.get(i));
        }
        boolean framedByCoding = hasCoding && (!oldClient || bodySize == 0);
        boolean endsWithConnection = framedByCoding && allowsBody() && (oldClient || !chunked);
        boolean mustClose = endsWithConnection || !keepAlive && !isInterim() && !tunnels;
        for (int i = 0; i < response.keys.size(); i++) {
            String name = response.keys.get(i);
            if (sendsCoding || !HttpResponse.TRANSFER_ENCODING.equalsIgnoreCase(name)) {
                putField(name, response.values.get(i), bodySize, mustClose);
            }
        }
        if (!hasDate) {
            put(DateField.now());
        }
        if (!hasServer) {
            put(SERVER);
        }
        // An empty stream is not always an empty body: a session may send one until it closes.
        boolean lengthUnknown = framedByCoding || bodySize == 0 && !hasLength && code == 200 && hasClose;
        long length = allowsBody() && !lengthUnknown ? putLength(response, bodySize) : 0;
        announcesBody = bodySize == 0 && (hasCoding || length > 0);
        closes = mustClose || hasClose;
        if (mustClose) {
            put(CLOSE);
        } else if (oldClient && !closes && !hasKeepAlive && !tunnels) {
            put(KEEP_ALIVE);
        }
        put(CRLF);
    }

    private void noteCoding(String name, String value) {
        if (HttpResponse.TRANSFER_ENCODING.equalsIgnoreCase(name)) {
            hasCoding = true;
            chunked = value.substring(value.lastIndexOf(',') + 1).trim().equalsIgnoreCase("chunked");
        }
    }

    /** Starts a chunk. */
    void putChunkSize(int bytesInChunk) {
        put(Integer.toHexString(bytesInChunk));
        put(CRLF);
    }

    /** Whether the last response was a 1xx. */
    boolean isInterim() {
        return code < 200;
    }

    /** Whether the status of the last response lets it have a body. */
    boolean allowsBody() {
        return !isInterim() && !tunnels && code != 204 && code != 304;
    }

    private void putField(String name, String value, int bodySize, boolean mustClose) {
        checkField(name, value);
        if (HttpResponse.CONTENT_LENGTH.equalsIgnoreCase(name)) {
            hasLength = bodySize == 0;
            return;
        } else if ("Connection".equalsIgnoreCase(name)) {
            byte[] options = ascii(value);
            hasClose |= Grammar.lists(options, 0, options.length, "close");
            hasKeepAlive |= Grammar.lists(options, 0, options.length, "keep-alive");
            if (mustClose) {
                return;
            }
        }
        hasDate |= "Date".equalsIgnoreCase(name);
        hasServer |= "Server".equalsIgnoreCase(name);
        put(name);
        put(SEPARATOR);
        put(value);
        put(CRLF);
    }

    /** Writes and returns the one Content-Length: the size of the body, or else the last length that was declared. */
    private long putLength(HttpResponse response, int bodySize) {
        long length = bodySize;
        for (int i = 0; hasLength && i < response.keys.size(); i++) {
            if (HttpResponse.CONTENT_LENGTH.equalsIgnoreCase(response.keys.get(i))) {
                length = parseLength(response.values.get(i).trim());
            }
        }
        put(LENGTH);
        int digits = 1;
        for (long rest = length / 10; rest > 0; rest /= 10) {
            digits++;
        }
        reserve(digits);
        long rest = length;
        for (int i = size + digits - 1; i >= size; i--) {
            bytes[i] = (byte) ('0' + rest % 10);
            rest /= 10;
        }
        size += digits;
        put(CRLF);
        return length;
    }

    private static long parseLength(String value) {
        boolean valid = !value.isEmpty();
        for (int i = 0; i < value.length(); i++) {
            valid &= Grammar.isDigit(value.charAt(i));
        }
        if (!valid) {
            throw new IllegalArgumentException("Content-Length must be a number, not '" + value + "'");
        }
        return Long.parseLong(value);
    }

    private void put(String text) {
        int length = text.length();
        reserve(length);
        for (int i = 0; i < length; i++) {
            char c = text.charAt(i);
            if (c > Byte.MAX_VALUE) {
                put(text.getBytes(UTF_8));
                return;
            }
            bytes[size + i] = (byte) c;
        }
        size += length;
    }

    private void put(byte[] part) {
        reserve(part.length);
        System.arraycopy(part, 0, bytes, size, part.length);
        size += part.length;
    }

    void put(ByteBuffer part) {
        int length = part.remaining();
        reserve(length);
        part.get(bytes, size, length);
        size += length;
    }

    private void reserve(int more) {
        if (more > bytes.length - size) {
            use(Arrays.copyOf(bytes, Math.max(size + more, 2 * bytes.length)));
        }
    }

    private void use(byte[] array) {
        view = ByteBuffer.wrap(array);
        bytes = array;
    }

    /** Lets go of a large buffer, once its bytes are sent. */
    void shrink() {
        if (bytes.length > HttpMsg.MAX_KEPT_BYTES) {
            use(new byte[INITIAL_BYTES]);
        }
    }

    /** The bytes so far. They are valid until the next header is encoded. */
    ByteBuffer output() {
        view.clear();
        view.limit(size);
        return view;
    }

    void writeTo(OutputStream out) throws IOException {
        out.write(bytes, 0, size);
    }
}
