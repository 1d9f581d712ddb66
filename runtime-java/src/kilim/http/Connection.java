package kilim.http;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.EOFException;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import kilim.Pausable;
import kilim.nio.EndPoint;
import kilim.nio.ExposedBaos;

/**
 * The HTTP side of one endpoint: moves bytes between it and the parsers and encoder, and remembers what the answer to
 * the current request depends on. One task uses it at a time. When reading or writing fails, the endpoint is closed.
 */
final class Connection {
    private static final byte[] CONTINUE = "HTTP/1.1 100 Continue\r\n\r\n".getBytes(US_ASCII);
    private static final long NOTHING_OWED = -1;
    private static final long LINGER_MILLIS = 2000;

    /** A body up to this size is copied behind its header, so that one system call sends both. */
    private static final int MAX_JOINED_BODY = 8 * 1024;

    private final EndPoint endpoint;
    private final ResponseEncoder encoder = new ResponseEncoder();
    private HttpLimits limits;

    // The current request.
    private boolean isHead;
    private boolean oldClient;
    private boolean keepAlive = true;
    private boolean partlyRead;

    /** The endpoint's count of written bytes for as long as no answer has started. A session may write one by hand. */
    private long unansweredAt = NOTHING_OWED;

    /** Whether the client may still be sending when the connection ends. */
    private boolean endsEarly;

    private Connection(EndPoint endpoint) {
        this.endpoint = endpoint;
        setLimits(HttpLimits.DEFAULT);
    }

    static Connection of(EndPoint endpoint) {
        Connection connection = (Connection) endpoint.getProtocolState();
        if (connection == null) {
            connection = new Connection(endpoint);
            endpoint.setProtocolState(connection);
        }
        return connection;
    }

    void setLimits(HttpLimits newLimits) {
        limits = newLimits;
        endpoint.setReadTimeout(limits.readMillis);
        endpoint.setWriteTimeout(limits.writeMillis);
    }

    /** Whether another request can follow. */
    boolean persists() {
        return keepAlive && !partlyRead;
    }

    boolean owesAnswer() {
        return unansweredAt == endpoint.bytesWritten();
    }

    /** Whether the last response lets a body follow it. */
    boolean sendsBody() {
        return !isHead && encoder.allowsBody();
    }

    /** Whether the client now waits for a body that the last response announced and did not hold. */
    boolean owesBody() {
        return sendsBody() && encoder.announcesBody;
    }

    void readHeader(HttpRequest request) throws Pausable, IOException {
        if (!persists()) {
            finish();
            throw new EndOfRequests("the last request or response ended the connection", null);
        }
        isHead = false;
        unansweredAt = NOTHING_OWED;
        receive(request, limits.maxHeaderBytes, limits.idleMillis);
        if (Grammar.spells(request.input.bytes, 0, request.input.filled(), "\r\n")) {
            receive(request, limits.maxHeaderBytes, limits.idleMillis); // some clients end a body with a blank line
        }
        partlyRead = true;
        try {
            if (!request.header.parse(limits.maxHeaderBytes)) {
                readRestOfHeader(request);
            }
        } finally {
            isHead = "HEAD".equals(request.method);
        }
        oldClient = request.isOldHttp();
        keepAlive = request.keepAlive();
        unansweredAt = endpoint.bytesWritten();
        request.body.start(request.header, limits);
        if (request.body.isComplete()) {
            completed(request);
        }
    }

    /** One deadline covers the whole header, so that a trickle of bytes cannot hold the connection. */
    private void readRestOfHeader(HttpRequest request) throws Pausable, IOException {
        long start = System.nanoTime();
        do {
            long left = limits.readMillis - NANOSECONDS.toMillis(System.nanoTime() - start);
            if (limits.readMillis > 0 && left <= 0) {
                throw tooSlow();
            }
            receive(request, limits.maxHeaderBytes, Math.max(left, 0));
        } while (!request.header.parse(limits.maxHeaderBytes));
    }

    void readBody(HttpRequest request) throws Pausable, IOException {
        if (!partlyRead) {
            return;
        }
        if (!request.body.parse()) {
            if (request.header.expectsContinue && owesAnswer()) {
                write(ByteBuffer.wrap(CONTINUE));
                unansweredAt = endpoint.bytesWritten();
            }
            do {
                receive(request, request.body.maxCapacity(), limits.readMillis);
            } while (!request.body.parse());
        }
        completed(request);
    }

    private void completed(HttpRequest request) {
        partlyRead = false;
        ByteBuffer surplus = request.input.removeSurplus();
        if (surplus != null) {
            endpoint.unread(surplus);
        }
    }

    private void receive(HttpRequest request, int maxCapacity, long timeoutMillis) throws Pausable, IOException {
        IOException failure = null;
        try {
            if (endpoint.read(request.input.space(maxCapacity), timeoutMillis) > 0) {
                return;
            }
        } catch (SocketTimeoutException e) {
            if (partlyRead) {
                throw tooSlow();
            }
            failure = e;
        } catch (IOException e) {
            failure = e;
        }
        endpoint.close();
        throw new EndOfRequests(
                partlyRead ? "the connection ended within a request" : "the connection has ended", failure);
    }

    private static HttpException tooSlow() {
        return new HttpException(HttpResponse.ST_REQUEST_TIMEOUT, "the request did not arrive in time");
    }

    void send(HttpResponse response) throws Pausable, IOException {
        encoder.encodeHeader(response, persists(), oldClient);
        if (encoder.closes) {
            endsEarly |= keepAlive;
            keepAlive = false;
        }
        ExposedBaos body = sendsBody() ? response.bodyStream : null;
        if (body != null && body.size() <= MAX_JOINED_BODY) {
            encoder.put(body.toByteArray(), body.size());
            body = null;
        }
        write(encoder.output());
        if (body != null) {
            write(body.toByteBuffer());
        }
        if (encoder.isInterim() && encoder.code != 101) {
            unansweredAt = endpoint.bytesWritten();
        }
    }

    private void write(ByteBuffer bytes) throws Pausable, IOException {
        try {
            endpoint.write(bytes);
        } catch (IOException e) {
            endpoint.close();
            throw e;
        }
    }

    /** Whether {@link #finish()} has more to do than to close the endpoint. */
    boolean needsFarewell() {
        return endpoint.isOpen() && (owesAnswer() || partlyRead || endsEarly);
    }

    /** Ends the connection, with a 500 if a request is still unanswered. */
    void finish() throws Pausable {
        finish(owesAnswer() ? HttpResponse.ST_INTERNAL_SERVER_ERROR : null, "the server failed to answer");
    }

    /** Ends the connection, with a last response unless {@code status} is null. */
    void finish(byte[] status, String text) throws Pausable {
        try {
            if (status != null) {
                HttpResponse response = new HttpResponse();
                response.describeProblem(status, text);
                send(response.addField("Connection", "close"));
            }
            if (partlyRead || endsEarly) {
                linger();
            }
        } catch (IOException clientIsGone) {
            return;
        } finally {
            endpoint.close();
        }
    }

    /** Closing a socket with unread bytes resets it, which can destroy the last response (RFC 9112, section 9.6). */
    private void linger() throws Pausable, IOException {
        endpoint.dataChannel().shutdownOutput();
        ByteBuffer discarded = ByteBuffer.allocate(MAX_JOINED_BODY);
        long start = System.nanoTime();
        long left = LINGER_MILLIS;
        while (left > 0 && endpoint.read(discarded, left) > 0) {
            discarded.clear();
            left = LINGER_MILLIS - NANOSECONDS.toMillis(System.nanoTime() - start);
        }
    }

    /** How every connection ends, and therefore without the cost of a stack trace. */
    static final class EndOfRequests extends EOFException {
        private static final long serialVersionUID = 1L;

        EndOfRequests(String reason, Throwable cause) {
            super(reason);
            initCause(cause);
        }

        @Override
        public Throwable fillInStackTrace() {
            return this;
        }
    }
}
