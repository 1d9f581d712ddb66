package kilim.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import kilim.Pausable;
import kilim.nio.EndPoint;

/** A request, held in memory with its body. One object can take each request of a connection in turn. */
public class HttpRequest extends HttpMsg {
    /** The method, as it was sent: its case matters. */
    public String method;

    /** The path, percent-decoded as UTF-8. Its dot segments are resolved, so it never climbs above {@code /}. */
    public String uriPath;

    /** The number of header fields. */
    public int nFields;

    /** The names of the header fields, as they were sent. The first {@link #nFields} are in use. */
    public String[] keys = new String[8];

    /** Where the body starts, for {@link #extractRange} and {@link #extractBytes}. */
    public int contentOffset;

    /** The length of the body. For a chunked body, it is known once the body has been read. */
    public int contentLength;

    final RequestBuffer input = new RequestBuffer();
    final HeaderParser header;
    final BodyParser body;

    /** Creates an empty request. */
    @SuppressWarnings("this-escape") // the parsers only store the reference
    public HttpRequest() {
        header = new HeaderParser(this, input);
        body = new BodyParser(this, input);
    }

    /**
     * Looks a header field up.
     *
     * @param key the name, in any case
     * @return the first value, or {@code ""} if the field is absent
     */
    public final String getHeader(String key) {
        for (int i = 0; i < nFields; i++) {
            if (key.equalsIgnoreCase(keys[i])) {
                return getHeader(i);
            }
        }
        return "";
    }

    /**
     * Returns a header field by position, which reaches every value of a repeated field.
     *
     * @param index an index into {@link #keys}, below {@link #nFields}
     * @return the value, decoded as UTF-8
     */
    public String getHeader(int index) {
        if (index < 0 || index >= nFields) {
            throw new IndexOutOfBoundsException("no field " + index + " among " + nFields);
        }
        return extractRange(header.valueRanges[2 * index], header.valueRanges[2 * index + 1]);
    }

    /**
     * Returns the query as it was sent.
     *
     * @return the text after the question mark, or {@code ""}
     */
    public String getQuery() {
        return extractRange(header.queryStart, header.queryEnd);
    }

    /**
     * Decodes the query.
     *
     * @return its names and values, as {@link #getQueryComponents(String)} gives them
     */
    public KeyValues getQueryComponents() {
        return getQueryComponents(getQuery());
    }

    /**
     * Decodes a query or a form's body. A name without a value gets {@code ""}, and a repeated name its last value.
     *
     * @param query text such as {@code a=1&b=x+y}, or null
     * @return its names and values
     */
    public KeyValues getQueryComponents(String query) {
        return KeyValues.parse(query == null ? "" : query);
    }

    /**
     * Returns the fragment, which clients do not normally send.
     *
     * @return the text after the number sign, or {@code ""}
     */
    public String uriFragment() {
        return extractRange(header.fragmentStart, header.fragmentEnd);
    }

    /**
     * Returns the client's HTTP version.
     *
     * @return a text such as {@code "1.1"}
     */
    public String version() {
        return "1." + header.minorVersion;
    }

    /**
     * Tells an HTTP/1.0 client from a newer one.
     *
     * @return true for HTTP/1.0
     */
    public boolean isOldHttp() {
        return header.minorVersion == 0;
    }

    /**
     * Tells whether the client wants the connection to stay open after the response.
     *
     * @return what the version and the {@code Connection} field say
     */
    public boolean keepAlive() {
        return !header.asksToClose && (header.asksToKeepAlive || !isOldHttp());
    }

    /**
     * Returns a part of the request as UTF-8 text.
     *
     * @param start the first index, such as {@link #contentOffset}
     * @param end the index after the last
     * @return the text
     */
    public final String extractRange(int start, int end) {
        checkRange(start, end);
        return start == end ? "" : new String(input.bytes, start, end - start, UTF_8);
    }

    /**
     * Copies a part of the request.
     *
     * @param start the first index, such as {@link #contentOffset}
     * @param end the index after the last
     * @return the bytes
     */
    public byte[] extractBytes(int start, int end) {
        checkRange(start, end);
        return Arrays.copyOfRange(input.bytes, start, end);
    }

    private void checkRange(int start, int end) {
        if (start < 0 || end < start || end > input.at) {
            throw new IndexOutOfBoundsException(start + " to " + end + " is outside the " + input.at + " bytes read");
        }
    }

    /**
     * Reads the next request with its body. {@link HttpSession#readRequest} also answers a request that is refused.
     *
     * @param endpoint the connection
     * @throws IOException as {@link #readHeader} does
     * @throws Pausable never: it marks the method as pausable
     */
    public void readFrom(EndPoint endpoint) throws Pausable, IOException {
        readHeader(endpoint);
        readBody(endpoint);
    }

    /**
     * Reads the next request up to its body. If it is answered without {@link #readBody} and has a body, that answer
     * is the connection's last.
     *
     * @param endpoint the connection
     * @throws HttpException if the request is malformed, too large or too slow
     * @throws java.io.EOFException if the connection has ended, and is now closed
     * @throws IOException if reading fails
     * @throws Pausable never: it marks the method as pausable
     */
    public void readHeader(EndPoint endpoint) throws Pausable, IOException {
        clear();
        Connection.of(endpoint).readHeader(this);
    }

    /**
     * Reads the body that follows {@link #readHeader}, first sending 100 Continue if the client waits for it.
     *
     * @param endpoint the connection
     * @throws IOException as {@link #readHeader} does
     * @throws Pausable never: it marks the method as pausable
     */
    public void readBody(EndPoint endpoint) throws Pausable, IOException {
        Connection.of(endpoint).readBody(this);
    }

    /**
     * The same as {@link #readBody}, which handles a chunked body too.
     *
     * @param endpoint the connection
     * @throws IOException as {@link #readHeader} does
     * @throws Pausable never: it marks the method as pausable
     */
    public final void readAllChunks(EndPoint endpoint) throws IOException, Pausable {
        Connection.of(endpoint).readBody(this);
    }

    /**
     * Does nothing, as reading a body also reads its trailers.
     *
     * @param endpoint the connection
     */
    public final void readTrailers(EndPoint endpoint) {}

    /**
     * Parses the line that starts a chunk.
     *
     * @param buffer a buffer with an array
     * @param start the index in that array of the line
     * @param end the index after it, with or without its CRLF
     * @return the size of the chunk
     * @throws IOException if the line is malformed, or the size overflows
     */
    public static int parseChunkSize(ByteBuffer buffer, int start, int end) throws IOException {
        return BodyParser.chunkSize(buffer.array(), start, Grammar.find(buffer.array(), start, end, '\r'));
    }

    /**
     * Prints the bytes before a buffer's position to standard output.
     *
     * @param buffer a buffer with an array
     */
    public final void dumpBuffer(ByteBuffer buffer) {
        System.out.print(new String(buffer.array(), buffer.arrayOffset(), buffer.position(), ISO_8859_1));
    }

    /** Empties the request. */
    public void reuse() {
        clear();
    }

    final void clear() {
        method = null;
        uriPath = null;
        nFields = 0;
        contentOffset = 0;
        contentLength = 0;
        input.clear();
        header.reset();
    }

    /** The segments that routes match, or null if none may. They follow {@link #uriPath} if a handler changes it. */
    final String[] pathSegments() {
        return header.path != null && header.path.text.equals(uriPath) ? header.path.segments
                                                                       : RoutePattern.split(uriPath);
    }

    @Override
    public String toString() {
        String query = getQuery();
        StringBuilder text = new StringBuilder();
        text.append(method).append(' ').append(uriPath).append(query.isEmpty() ? "" : "?").append(query);
        text.append(" HTTP/").append(version()).append('\n');
        for (int i = 0; i < nFields; i++) {
            text.append(keys[i]).append(": ").append(getHeader(i)).append('\n');
        }
        return text.toString();
    }
}
