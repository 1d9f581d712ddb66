package kilim.http;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.EOFException;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import kilim.Pausable;
import kilim.Task;
import kilim.nio.EndPoint;

/**
 * The HTTP side of one endpoint: moves bytes between it and the parsers and encoder, and remembers what the answer to
 * the current request depends on. One task uses it at a time. When reading or writing fails, the endpoint is closed.
 */
final class Connection implements Runnable {
    private static final byte[] CONTINUE = "HTTP/1.1 100 Continue\r\n\r\n".getBytes(US_ASCII);
    private static final long NOTHING_OWED = -1;
    private static final long TICK_MILLIS = 8;
    private static final long LINGER_MILLIS = 2000;
    private static final long DRAINING_LINGER_MILLIS = 500;
    private static final long MAX_MILLIS_FOR_ROOM = 5000;

    /** The end of a chunk's data, and then the last chunk. */
    private static final byte[] END_OF_CHUNKS = "\r\n0\r\n\r\n".getBytes(US_ASCII);

    /** Where all connections put bytes that nobody will read. */
    private static final byte[] DISCARDED = new byte[16 * 1024];

    /** A request this small needs no room in the budget, so that a crowd of uploads does not hold it up. */
    private static final int FREE_BYTES = 2 * HttpMsg.MAX_KEPT_BYTES;

    /** A body up to this size is copied behind its header, so that one system call sends both. */
    private static final int MAX_JOINED_BODY = 8 * 1024;

    private final EndPoint endpoint;
    private final ResponseEncoder encoder = new ResponseEncoder();
    private HttpLimits limits;

    /** Whoever closes the endpoint reads it too. */
    private volatile BufferBudget.Account account;

    // The current request.
    private String method;
    private boolean oldClient;
    private boolean keepAlive = true;
    private boolean partlyRead;

    /** The endpoint's count of written bytes for as long as no answer has started. A session may write one by hand. */
    private long unansweredAt = NOTHING_OWED;

    /** Whether a response has said that it is the last. Whoever closes the session reads it too. */
    private volatile boolean sentLast;

    private Connection(EndPoint endpoint) {
        this.endpoint = endpoint;
        setLimits(HttpLimits.DEFAULT);
    }

    static Connection of(EndPoint endpoint) {
        Connection connection = (Connection) endpoint.getProtocolState();
        if (connection == null) {
            connection = new Connection(endpoint);
            endpoint.setCloseAction(connection);
            endpoint.setProtocolState(connection);
        }
        return connection;
    }

    void setLimits(HttpLimits newLimits) {
        limits = newLimits;
        if (account == null || account.budget() != limits.budget) {
            run();
            account = limits.budget.new Account();
        }
        endpoint.setReadTimeout(limits.readMillis);
        endpoint.setWriteTimeout(limits.writeMillis);
    }

    /** Gives back the room that the connection holds. */
    @Override
    public void run() {
        if (account != null) {
            account.release();
        }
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
        return !"HEAD".equals(method) && encoder.allowsBody();
    }

    /** Whether the client now waits for a body that the last response announced and did not hold. */
    boolean owesBody() {
        return sendsBody() && encoder.announcesBody;
    }

    void readHeader(HttpRequest request) throws Pausable, IOException {
        account.release();
        if (!persists()) {
            finish();
            throw new EndOfRequests("the last request or response ended the connection", null);
        }
        method = null;
        unansweredAt = NOTHING_OWED;
        receive(request, limits.maxHeaderBytes, limits.idleMillis);
        if (Grammar.spells(request.input.bytes, 0, request.input.filled(), "\r\n")) {
            receive(request, limits.maxHeaderBytes, limits.idleMillis); // some clients end a body with a blank line
        }
        partlyRead = true;
        try {
            if (!parseHeader(request)) {
                readRestOfHeader(request);
            }
        } finally {
            method = request.method;
        }
        oldClient = request.isOldHttp();
        keepAlive = request.keepAlive();
        unansweredAt = endpoint.bytesWritten();
        request.body.start(request.header, limits);
        if (limits.budget.isFullOfResponses() && !isSafe()) {
            throw tooBusy(); // now, as its response cannot be dropped once the handler has acted
        }
        if (request.body.isComplete()) {
            completed(request);
        }
    }

    /** What the parser makes exists before it can be counted, so it cannot wait for room. */
    private boolean parseHeader(HttpRequest request) throws HttpException {
        boolean complete = request.header.parse(limits.maxHeaderBytes);
        if (request.header.footprint > HttpMsg.MAX_KEPT_BYTES
                && !account.tryHold(room(request, request.input.bytes.length))) {
            throw tooBusy();
        }
        return complete;
    }

    private static long room(HttpRequest request, int capacity) {
        return capacity + request.header.footprint - FREE_BYTES;
    }

    private boolean isSafe() {
        return "GET".equals(method) || "HEAD".equals(method);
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
        } while (!parseHeader(request));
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
        long room = room(request, request.input.nextCapacity(maxCapacity));
        if (!account.tryHold(room) && !account.hold(room, millisForRoom())) {
            throw tooBusy();
        }
        IOException failure = null;
        try {
            ByteBuffer space = request.input.space(maxCapacity);
            if ((partlyRead ? endpoint.read(space, timeoutMillis) : endpoint.readIdle(space, timeoutMillis)) > 0) {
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

    private long millisForRoom() {
        return limits.readMillis == 0 ? MAX_MILLIS_FOR_ROOM : Math.min(limits.readMillis, MAX_MILLIS_FOR_ROOM);
    }

    static HttpException tooBusy() {
        return new HttpException(HttpResponse.ST_SERVICE_UNAVAILABLE, "the server is too busy");
    }

    void send(HttpResponse response) throws Pausable, IOException {
        int size = response.bodyStream == null || "HEAD".equals(method) ? 0 : response.bodyStream.size();
        if (size <= MAX_JOINED_BODY) {
            transmit(response);
            return;
        }
        if (limits.budget.isFullOfResponses() && isSafe() && owesAnswer()) {
            response.clearBody();
            throw refuse(tooBusy());
        }
        BufferBudget.Account holder = account;
        holder.holdResponse(size);
        try {
            transmit(response);
        } finally {
            holder.holdResponse(0);
        }
    }

    private void transmit(HttpResponse response) throws Pausable, IOException {
        encoder.encodeHeader(response, persists() && !endpoint.isDraining(), oldClient, "CONNECT".equals(method));
        keepAlive &= !encoder.closes && !encoder.tunnels;
        ByteBuffer body = sendsBody() && response.bodyStream != null ? response.bodyStream.toByteBuffer() : null;
        int size = body == null ? 0 : body.remaining();
        boolean chunks = size > 0 && encoder.chunked && !oldClient;
        if (chunks) {
            encoder.putChunkSize(size);
        }
        if (size > MAX_JOINED_BODY) {
            write(encoder.output());
            write(body);
            if (chunks) {
                write(ByteBuffer.wrap(END_OF_CHUNKS));
            }
        } else {
            if (size > 0) {
                encoder.put(body);
            }
            if (chunks) {
                encoder.put(ByteBuffer.wrap(END_OF_CHUNKS));
            }
            write(encoder.output());
        }
        encoder.shrink();
        if (encoder.closes) {
            sentLast = true;
        }
        if (oldClient && encoder.chunked && owesBody()) {
            endpoint.setOutputFilter(new Dechunker());
        } else if (encoder.isInterim() && !encoder.tunnels) {
            unansweredAt = endpoint.bytesWritten();
        }
    }

    /** Ends a body that the last response announced, if chunks let it be empty. Returns whether they did. */
    boolean endEmptyBody() throws Pausable, IOException {
        if (encoder.chunked) {
            write(lastChunk());
        }
        return encoder.chunked;
    }

    static ByteBuffer lastChunk() {
        return ByteBuffer.wrap(END_OF_CHUNKS, 2, END_OF_CHUNKS.length - 2);
    }

    private void write(ByteBuffer bytes) throws Pausable, IOException {
        try {
            endpoint.write(bytes);
        } catch (IOException e) {
            endpoint.close();
            throw e;
        }
    }

    boolean hasSentLast() {
        return sentLast;
    }

    /** Whether {@link #finish()} has more to do than to close the endpoint. */
    boolean needsFarewell() {
        return endpoint.isOpen() && (owesAnswer() || partlyRead || endpoint.bytesWritten() > 0);
    }

    /** Answers with a refusal, ends the connection, and returns what to throw. */
    EndOfRequests refuse(HttpException refusal) throws Pausable {
        finish(refusal.status(), refusal.getMessage());
        return new EndOfRequests("refused a request: " + refusal.getMessage(), refusal);
    }

    /** Ends the connection, with a 500 if a request is still unanswered. */
    void finish() throws Pausable {
        finish(owesAnswer() ? HttpResponse.ST_INTERNAL_SERVER_ERROR : null, "the server failed to answer");
    }

    /** Ends the connection, with a last response unless {@code status} is null. */
    private void finish(byte[] status, String text) throws Pausable {
        try {
            account.release();
            if (status != null) {
                HttpResponse response = new HttpResponse();
                response.describeProblem(status, text);
                transmit(response.addField("Connection", "close"));
            }
            linger();
        } catch (IOException clientIsGone) {
            return;
        } finally {
            endpoint.close();
        }
    }

    /**
     * A socket that is closed before the client's last byte is read gets reset, which can destroy the last response
     * (RFC 9112, section 9.6).
     */
    private void linger() throws Pausable, IOException {
        endpoint.dataChannel().shutdownOutput();
        ByteBuffer discarded = ByteBuffer.wrap(DISCARDED);
        // A client nearby has closed by the next tick. That spares a wait on the selector, and one wake-up serves many.
        Task.sleep(2 * TICK_MILLIS - Math.floorMod(NANOSECONDS.toMillis(System.nanoTime()), TICK_MILLIS));
        if (endpoint.dataChannel().read(discarded) < 0) {
            return;
        }
        discarded.clear();
        long start = System.nanoTime();
        long millis = endpoint.isDraining() && !partlyRead ? DRAINING_LINGER_MILLIS : LINGER_MILLIS;
        long left = millis;
        while (left > 0 && endpoint.read(discarded, left) > 0) {
            discarded.clear();
            left = millis - NANOSECONDS.toMillis(System.nanoTime() - start);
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
