package kilim.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import kilim.Pausable;
import kilim.nio.EndPoint;
import kilim.nio.ExposedBaos;

/**
 * A response that is built in memory and then sent. It goes out as HTTP/1.1, with {@code Date}, {@code Server},
 * {@code Content-Length} and, where needed, {@code Connection}.
 *
 * <p>To stream a body, leave the body stream empty, set {@code Content-Length} or {@code Transfer-Encoding}, send the
 * response, and write the body to the endpoint. With status 200, {@code Connection: close} can stand in for those two,
 * and the body then ends with the connection. An HTTP/1.0 client gets a chunked body without the field and the framing.
 */
public class HttpResponse extends HttpMsg {
    /** Status 100. */
    public static final byte[] ST_CONTINUE = statusLine("100 Continue");
    /** Status 101. */
    public static final byte[] ST_SWITCHING_PROTOCOLS = statusLine("101 Switching Protocols");
    /** Status 200. */
    public static final byte[] ST_OK = statusLine("200 OK");
    /** Status 201. */
    public static final byte[] ST_CREATED = statusLine("201 Created");
    /** Status 202. */
    public static final byte[] ST_ACCEPTED = statusLine("202 Accepted");
    /** Status 203. */
    public static final byte[] ST_NON_AUTHORITATIVE = statusLine("203 Non-Authoritative Information");
    /** Status 204. */
    public static final byte[] ST_NO_CONTENT = statusLine("204 No Content");
    /** Status 205. */
    public static final byte[] ST_RESET_CONTENT = statusLine("205 Reset Content");
    /** Status 206. */
    public static final byte[] ST_PARTIAL_CONTENT = statusLine("206 Partial Content");
    /** Status 300. */
    public static final byte[] ST_MULTIPLE_CHOICES = statusLine("300 Multiple Choices");
    /** Status 301. */
    public static final byte[] ST_MOVED_PERMANENTLY = statusLine("301 Moved Permanently");
    /** Status 302. */
    public static final byte[] ST_FOUND = statusLine("302 Found");
    /** Status 303. */
    public static final byte[] ST_SEE_OTHER = statusLine("303 See Other");
    /** Status 304. */
    public static final byte[] ST_NOT_MODIFIED = statusLine("304 Not Modified");
    /** Status 305. */
    public static final byte[] ST_USE_PROXY = statusLine("305 Use Proxy");
    /** Status 307. */
    public static final byte[] ST_TEMPORARY_REDIRECT = statusLine("307 Temporary Redirect");
    /** Status 308. */
    public static final byte[] ST_PERMANENT_REDIRECT = statusLine("308 Permanent Redirect");
    /** Status 400. */
    public static final byte[] ST_BAD_REQUEST = statusLine("400 Bad Request");
    /** Status 401. */
    public static final byte[] ST_UNAUTHORIZED = statusLine("401 Unauthorized");
    /** Status 402. */
    public static final byte[] ST_PAYMENT_REQUIRED = statusLine("402 Payment Required");
    /** Status 403. */
    public static final byte[] ST_FORBIDDEN = statusLine("403 Forbidden");
    /** Status 404. */
    public static final byte[] ST_NOT_FOUND = statusLine("404 Not Found");
    /** Status 405. */
    public static final byte[] ST_METHOD_NOT_ALLOWED = statusLine("405 Method Not Allowed");
    /** Status 406. */
    public static final byte[] ST_NOT_ACCEPTABLE = statusLine("406 Not Acceptable");
    /** Status 407. */
    public static final byte[] ST_PROXY_AUTHENTICATION_REQUIRED = statusLine("407 Proxy Authentication Required");
    /** Status 408. */
    public static final byte[] ST_REQUEST_TIMEOUT = statusLine("408 Request Timeout");
    /** Status 409. */
    public static final byte[] ST_CONFLICT = statusLine("409 Conflict");
    /** Status 410. */
    public static final byte[] ST_GONE = statusLine("410 Gone");
    /** Status 411. */
    public static final byte[] ST_LENGTH_REQUIRED = statusLine("411 Length Required");
    /** Status 412. */
    public static final byte[] ST_PRECONDITION_FAILED = statusLine("412 Precondition Failed");
    /** Status 413. */
    public static final byte[] ST_REQUEST_ENTITY_TOO_LARGE = statusLine("413 Content Too Large");
    /** Status 414. */
    public static final byte[] ST_REQUEST_URI_TOO_LONG = statusLine("414 URI Too Long");
    /** Status 415. */
    public static final byte[] ST_UNSUPPORTED_MEDIA_TYPE = statusLine("415 Unsupported Media Type");
    /** Status 416. */
    public static final byte[] ST_REQUEST_RANGE_NOT_SATISFIABLE = statusLine("416 Range Not Satisfiable");
    /** Status 417. */
    public static final byte[] ST_EXPECTATION_FAILED = statusLine("417 Expectation Failed");
    /** Status 418. */
    public static final byte[] ST_TEAPOT = statusLine("418 I'm a teapot");
    /** Status 422. */
    public static final byte[] ST_UNPROCESSABLE_CONTENT = statusLine("422 Unprocessable Content");
    /** Status 429. */
    public static final byte[] ST_TOO_MANY_REQUESTS = statusLine("429 Too Many Requests");
    /** Status 431. */
    public static final byte[] ST_REQUEST_HEADER_FIELDS_TOO_LARGE = statusLine("431 Request Header Fields Too Large");
    /** Status 500. */
    public static final byte[] ST_INTERNAL_SERVER_ERROR = statusLine("500 Internal Server Error");
    /** Status 501. */
    public static final byte[] ST_NOT_IMPLEMENTED = statusLine("501 Not Implemented");
    /** Status 502. */
    public static final byte[] ST_BAD_GATEWAY = statusLine("502 Bad Gateway");
    /** Status 503. */
    public static final byte[] ST_SERVICE_UNAVAILABLE = statusLine("503 Service Unavailable");
    /** Status 504. */
    public static final byte[] ST_GATEWAY_TIMEOUT = statusLine("504 Gateway Timeout");
    /** Status 505. */
    public static final byte[] ST_HTTP_VERSION_NOT_SUPPORTED = statusLine("505 HTTP Version Not Supported");

    static final String CONTENT_LENGTH = "Content-Length";
    static final String TRANSFER_ENCODING = "Transfer-Encoding";
    static final String CONTENT_TYPE = "Content-Type";

    /** The code, a space, the reason and CRLF, as in the {@code ST_} constants. */
    public byte[] status;

    /** The names of the header fields, in order. */
    public ArrayList<String> keys = new ArrayList<>();

    /** The value of each header field. */
    public ArrayList<String> values = new ArrayList<>();

    /** The body, or null until {@link #getOutputStream()} is called. */
    public ExposedBaos bodyStream;

    /** Whether the body stream has been asked for, which tells an empty body from none. */
    boolean hasBody;

    /** A stream that can let go of a large array, and stay the same object for those who hold it. */
    private static final class BodyStream extends ExposedBaos {
        void clear() {
            count = 0;
            if (buf.length > MAX_KEPT_BYTES) {
                buf = new byte[0];
            }
        }
    }

    /** Creates a response with status 200. */
    public HttpResponse() {
        this(ST_OK);
    }

    /**
     * Creates a response.
     *
     * @param status one of the {@code ST_} constants, or bytes of that form
     */
    public HttpResponse(byte[] status) {
        this.status = status;
    }

    /**
     * Creates a response.
     *
     * @param status as for {@link #setStatus}
     */
    @SuppressWarnings("this-escape") // an override sees every status, as in Kilim
    public HttpResponse(String status) {
        setStatus(status);
    }

    private static byte[] statusLine(String status) {
        String text = status.endsWith("\r\n") ? status.substring(0, status.length() - 2) : status;
        byte[] line = (text + (text.indexOf(' ') < 0 ? " \r\n" : "\r\n")).getBytes(UTF_8);
        ResponseEncoder.checkedCode(line);
        return line;
    }

    /**
     * Sets the status.
     *
     * @param status three digits and a reason, such as {@code "404 Not Found"}
     * @throws IllegalArgumentException if it has another form, or holds a control character
     */
    public void setStatus(String status) {
        this.status = statusLine(status);
    }

    /**
     * Appends a header field.
     *
     * @param key the name
     * @param value the value, which is sent as UTF-8
     * @return this response
     * @throws IllegalArgumentException if the name is not a token, or the value holds a control character but tab
     */
    public HttpResponse addField(String key, String value) {
        ResponseEncoder.checkField(key, value);
        keys.add(key);
        values.add(value);
        return this;
    }

    /**
     * Looks a header field up.
     *
     * @param key the name, in the case in which it was added
     * @return the first value, or null
     */
    public final String getHeaderValue(String key) {
        int index = keys.indexOf(key);
        return index < 0 ? null : values.get(index);
    }

    /**
     * Sets or replaces {@code Content-Type}.
     *
     * @param type the media type
     */
    public void setContentType(String type) {
        setField(CONTENT_TYPE, type);
    }

    /**
     * Declares the length of a body that is sent separately. A body stream that is not empty overrides it.
     *
     * @param length the number of bytes
     */
    public final void setContentLength(long length) {
        if (length < 0) {
            throw new IllegalArgumentException("a content length cannot be negative: " + length);
        }
        setField(CONTENT_LENGTH, Long.toString(length));
    }

    private void setField(String key, String value) {
        ResponseEncoder.checkField(key, value);
        removeField(key);
        addField(key, value);
    }

    boolean hasField(String key) {
        for (String present : keys) {
            if (key.equalsIgnoreCase(present)) {
                return true;
            }
        }
        return false;
    }

    void removeField(String key) {
        for (int i = keys.size() - 1; i >= 0; i--) {
            if (key.equalsIgnoreCase(keys.get(i))) {
                keys.remove(i);
                values.remove(i);
            }
        }
    }

    /**
     * Returns the stream that collects the body.
     *
     * @return {@link #bodyStream}, which is emptied when the response is reused and then collects the next body
     */
    public OutputStream getOutputStream() {
        hasBody = true;
        if (bodyStream == null) {
            bodyStream = new BodyStream();
        }
        return bodyStream;
    }

    void clearBody() {
        hasBody = false;
        if (bodyStream instanceof BodyStream) {
            ((BodyStream) bodyStream).clear();
        } else if (bodyStream != null) {
            bodyStream.reset();
        }
    }

    /** Replaces the status and body with a page that shows a text, and drops the fields that described the old body. */
    void describeProblem(byte[] problem, String text) throws IOException {
        status = problem;
        clearBody();
        removeField("Content-Encoding");
        removeField(TRANSFER_ENCODING);
        setContentType("text/html; charset=utf-8");
        getOutputStream().write(
                ("<!DOCTYPE html>\n<html><body><p>" + escapeHtml(text) + "</p></body></html>\n").getBytes(UTF_8));
    }

    private static String escapeHtml(String text) {
        return String.valueOf(text)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replace("'", "&#39;");
    }

    /**
     * Writes the status line, the header fields and the empty line after them.
     *
     * @param out where to write
     * @throws IOException if the stream fails
     */
    public final void writeHeader(OutputStream out) throws IOException {
        ResponseEncoder encoder = new ResponseEncoder();
        encoder.encodeHeader(this, true, false, false);
        encoder.writeTo(out);
    }

    /**
     * Sends the response as the answer to the last request read from an endpoint. An answer to HEAD, and a status of
     * 1xx, 204 or 304, goes without its body.
     *
     * @param endpoint the connection
     * @throws IOException if the client is gone or too slow; the connection is then closed
     * @throws Pausable never: it marks the method as pausable
     */
    public void writeTo(EndPoint endpoint) throws IOException, Pausable {
        Connection.of(endpoint).send(this);
    }

    /** Makes this an empty response with status 200. */
    public void reuse() {
        status = ST_OK;
        keys.clear();
        values.clear();
        clearBody();
    }
}
