package kilim.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.RejectedExecutionException;
import kilim.Pausable;
import kilim.Task;
import kilim.nio.EndPoint;
import kilim.nio.SessionTask;

/**
 * The task that serves one HTTP connection. Override {@code execute} with a loop of {@link #readRequest} and
 * {@link #sendResponse}. When the task ends the connection is closed, after a 500 if a request is still unanswered.
 */
public class HttpSession extends SessionTask {
    private static final int SENT = 0;
    private static final int CANNOT_OPEN = 1;
    private static final int WRITE_FAILED = 2;

    /** The session's own limits, or null for the server's. */
    private HttpLimits limits;

    // Any thread may close the session. Two that race start two farewells, of which one closes the connection at once.
    private volatile boolean ended;
    private volatile boolean leftToFarewell;

    /** Answers each request with a text. */
    @FunctionalInterface
    public interface StringRouter {
        /**
         * Answers a request.
         *
         * @param request the request, which is valid until this method returns
         * @return the body, to be sent as UTF-8 plain text with status 200; or null for 404
         * @throws Pausable never: it marks the method as pausable
         */
        String route(HttpRequest request) throws Pausable;
    }

    /** What {@link #serve} calls. */
    interface Handler {
        void handle(HttpRequest request, HttpResponse response) throws Pausable, Exception;
    }

    /** Serves a connection with a {@link StringRouter}. */
    public static class StringSession extends HttpSession {
        private final StringRouter router;

        /**
         * Creates a session.
         *
         * @param router what answers each request
         */
        public StringSession(StringRouter router) {
            this.router = Objects.requireNonNull(router, "router");
        }

        @Override
        public void execute() throws Pausable, Exception {
            serve(this::answer);
        }

        private void answer(HttpRequest request, HttpResponse response) throws Pausable, IOException {
            String text = router.route(request);
            if (text == null) {
                response.describeProblem(HttpResponse.ST_NOT_FOUND, "not found");
            } else {
                response.addField(HttpResponse.CONTENT_TYPE, "text/plain; charset=utf-8");
                response.getOutputStream().write(text.getBytes(UTF_8));
            }
        }
    }

    /** Creates a session. The server gives it an endpoint and starts it. */
    public HttpSession() {}

    /**
     * Replaces the server's limits for this connection. Call it before the session starts, or between requests.
     *
     * @param newLimits the limits
     */
    public void setLimits(HttpLimits newLimits) {
        limits = Objects.requireNonNull(newLimits, "limits");
        if (endpoint != null) {
            connection().setLimits(limits);
        }
    }

    void inheritLimits(HttpLimits serverLimits) {
        if (limits == null) {
            limits = serverLimits;
        }
    }

    private Connection connection() {
        return Connection.of(endpoint);
    }

    @Override
    @SuppressWarnings("rawtypes") // as SessionTask extends the raw Task
    public Task start() {
        Rehearsal.runOnce();
        setLimits(limits == null ? HttpLimits.DEFAULT : limits);
        return super.start();
    }

    /**
     * Reads the next request with its body. One that is malformed, too large or too slow is answered here.
     *
     * @param request the object to fill
     * @return {@code request}
     * @throws java.io.EOFException if no request will follow; the connection is then closed
     * @throws IOException if a 100 Continue cannot be sent
     * @throws Pausable never: it marks the method as pausable
     */
    public HttpRequest readRequest(HttpRequest request) throws IOException, Pausable {
        if (leftToFarewell) {
            throw new Connection.EndOfRequests("the session has been closed", null);
        }
        Connection connection = connection();
        try {
            request.reuse();
            request.readFrom(endpoint);
            return request;
        } catch (HttpException refusal) {
            request.clear();
            throw connection.refuse(refusal);
        }
    }

    /**
     * Sends a response, then empties it for reuse.
     *
     * @param response the answer to the last request
     * @throws IOException if the client is gone or too slow; the connection is then closed
     * @throws Pausable never: it marks the method as pausable
     */
    public void sendResponse(HttpResponse response) throws IOException, Pausable {
        response.writeTo(endpoint);
        response.reuse();
    }

    /**
     * Sends a page that shows a text, in place of whatever body the response had.
     *
     * @param response the response to use
     * @param status one of the {@code ST_} constants of {@link HttpResponse}
     * @param text the message; markup in it is escaped
     * @throws IOException as {@link #sendResponse} does
     * @throws Pausable never: it marks the method as pausable
     */
    public void problem(HttpResponse response, byte[] status, String text) throws IOException, Pausable {
        response.describeProblem(status, text);
        sendResponse(response);
    }

    /**
     * Sends a file as the body of a response. Pass a name that came from the client through {@link #check} first.
     *
     * @param request the request being answered; HEAD gets no body
     * @param response the status and other fields; it is emptied once sent
     * @param file the file
     * @param contentType the media type, or null for the response's own or else the one for the file's extension
     * @return 0 if it was sent; 1 if it is not a readable file, and nothing was sent; 2 if the connection is closed,
     *     because sending failed or after a 503 for want of descriptors
     * @throws Pausable never: it marks the method as pausable
     */
    public int sendFile(HttpRequest request, HttpResponse response, File file, String contentType) throws Pausable {
        if (!file.isFile()) {
            return CANNOT_OPEN;
        }
        FileChannel opened;
        try {
            opened = FileChannel.open(file.toPath());
        } catch (NoSuchFileException | AccessDeniedException | InvalidPathException e) {
            return CANNOT_OPEN;
        } catch (IOException e) { // the file is there, so the fault is the server's: most likely it has no descriptor
            connection().refuse(Connection.tooBusy());
            return WRITE_FAILED;
        }
        try (FileChannel content = opened) {
            long length = content.size();
            if (contentType != null || !response.hasField(HttpResponse.CONTENT_TYPE)) {
                response.setContentType(contentType != null ? contentType : MimeTypes.mimeType(file));
            }
            response.removeField(HttpResponse.TRANSFER_ENCODING);
            response.clearBody();
            response.setContentLength(length);
            sendResponse(response);
            if (connection().sendsBody()) {
                endpoint.write(content, 0, length);
            }
            return SENT;
        } catch (IOException e) {
            endpoint.close();
            return WRITE_FAILED;
        }
    }

    /**
     * Tells whether a file lies inside one of some folders, once dot segments and symbolic links are resolved. The file
     * need not exist. Nothing is sent.
     *
     * @param response not used
     * @param file the file
     * @param baseDirs the folders
     * @return true if it may be served
     * @throws IOException if a folder's name cannot be resolved
     * @throws Pausable never: it marks the method as pausable
     */
    public boolean check(HttpResponse response, File file, String... baseDirs) throws IOException, Pausable {
        Path path;
        try {
            path = resolve(file);
        } catch (IOException | InvalidPathException notAUsableName) {
            return false;
        }
        for (String base : baseDirs) {
            if (path.startsWith(resolve(new File(base)))) {
                return true;
            }
        }
        return false;
    }

    /** Twice, because the first pass leaves links alone after a missing folder, as in {@code missing/../link}. */
    private static Path resolve(File file) throws IOException {
        return file.getCanonicalFile().getCanonicalFile().toPath();
    }

    /** For the built-in sessions: passes each request to a handler, and sends the response if that did not. */
    final void serve(Handler handler) throws Pausable, Exception {
        HttpRequest request = new HttpRequest();
        HttpResponse response = new HttpResponse();
        try {
            do {
                handler.handle(readRequest(request), response);
                if (endpoint == null) {
                    return;
                }
                if (connection().owesAnswer()) {
                    boolean hasBody = response.hasBody;
                    sendResponse(response);
                    if (connection().owesBody() && !(hasBody && connection().endEmptyBody())) {
                        // The client would take the next response for it.
                        throw new IllegalStateException("the handler declared a body and returned without one");
                    }
                } else {
                    response.reuse();
                }
            } while (connection().persists());
            request.clear();
            if (!leftToFarewell) {
                connection().finish();
            }
        } catch (IOException e) {
            if (endpoint == null || endpoint.isOpen()) {
                throw e; // the handler's own failure, not the connection's
            }
        }
    }

    /** Closes the connection: in stages if its last response has been sent, so that it arrives, and else at once. */
    @Override
    public void close() {
        EndPoint closed = endpoint;
        if (closed == null) {
            return;
        }
        boolean handedOver = false;
        try {
            Connection connection = Connection.of(closed);
            if (ended ? connection.needsFarewell() : connection.hasSentLast() && closed.isOpen()) {
                if (!leftToFarewell) {
                    leftToFarewell = true;
                    new Farewell(closed).setScheduler(getScheduler()).start();
                }
                handedOver = true;
            }
        } catch (RejectedExecutionException ignored) {
            // the scheduler is shut down, so the connection ends at once
        } finally {
            if (!handedOver) {
                closed.close();
            }
        }
    }

    /** Closes the connection. A last response or a wait for the client's close is left to a new task. */
    @Override
    protected void onTaskExit() {
        ended = true;
        super.onTaskExit();
    }

    /** Ends a connection for a session that can no longer pause. */
    private static final class Farewell extends SessionTask {
        Farewell(EndPoint endpoint) {
            this.endpoint = endpoint;
        }

        @Override
        public void execute() throws Pausable {
            Connection.of(endpoint).finish();
        }
    }
}
