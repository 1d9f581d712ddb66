package kilim.http;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Objects;
import kilim.Scheduler;
import kilim.nio.NioSelectorScheduler;
import kilim.nio.NioSelectorScheduler.SessionFactory;
import kilim.nio.SessionTask;

/**
 * Accepts connections and starts an {@link HttpSession} for each. It keeps the JVM alive until {@link #close()}. Any
 * thread may use it.
 *
 * <pre>{@code
 * InetSocketAddress address = new InetSocketAddress("localhost", 8080);
 * HttpServer server = new HttpServer(address, request -> "you asked for " + request.uriPath);
 * }</pre>
 */
public class HttpServer implements Closeable {
    /** The selector of this server's sockets; null until the server listens. */
    public NioSelectorScheduler nio;

    private volatile HttpLimits limits = HttpLimits.DEFAULT;
    private int port = -1;

    /** Makes a {@link HttpSession.StringSession} for each connection. */
    public static class Factory implements SessionFactory {
        private final HttpSession.StringRouter router;

        /**
         * Creates a factory.
         *
         * @param router what answers each request, on all connections at once
         */
        public Factory(HttpSession.StringRouter router) {
            this.router = Objects.requireNonNull(router, "router");
        }

        @Override
        public SessionTask get() throws Exception {
            return new HttpSession.StringSession(router);
        }
    }

    /** Creates a server that does not listen yet. */
    public HttpServer() {}

    /**
     * Listens on an address, with the default scheduler.
     *
     * @param address where to listen; port 0 takes any free port
     * @param factory makes each connection's session
     * @throws IOException if the address cannot be bound
     */
    public HttpServer(InetSocketAddress address, SessionFactory factory) throws IOException {
        bind(address, factory, null);
    }

    /**
     * Listens on an address, with the default scheduler.
     *
     * @param address where to listen; port 0 takes any free port
     * @param router answers each request
     * @throws IOException if the address cannot be bound
     */
    public HttpServer(InetSocketAddress address, HttpSession.StringRouter router) throws IOException {
        this(address, new Factory(router));
    }

    /**
     * Listens on all interfaces, with the default scheduler.
     *
     * @param port the port, or 0 for any free one
     * @param sessionClass instantiated for each connection
     * @throws IOException if the port cannot be bound
     */
    @SuppressWarnings("this-escape") // an override of listen is called, as in Kilim
    public HttpServer(int port, Class<? extends HttpSession> sessionClass) throws IOException {
        listen(port, sessionClass, Scheduler.getDefaultScheduler());
    }

    /**
     * Listens on all interfaces, with the default scheduler.
     *
     * @param port the port, or 0 for any free one
     * @param factory makes each connection's session
     * @throws IOException if the port cannot be bound
     */
    @SuppressWarnings("this-escape") // an override of listen is called, as in Kilim
    public HttpServer(int port, SessionFactory factory) throws IOException {
        listen(port, factory, Scheduler.getDefaultScheduler());
    }

    /**
     * Listens on all interfaces, with the default scheduler.
     *
     * @param port the port, or 0 for any free one
     * @param router answers each request
     * @throws IOException if the port cannot be bound
     */
    public HttpServer(int port, HttpSession.StringRouter router) throws IOException {
        this(port, new Factory(router));
    }

    /**
     * Sets the limits of the connections accepted from now on.
     *
     * @param newLimits the limits, in place of {@link HttpLimits#DEFAULT}
     */
    public synchronized void setLimits(HttpLimits newLimits) {
        limits = Objects.requireNonNull(newLimits, "limits");
        if (nio != null) {
            nio.setMaxConnections(limits.maxConnections);
        }
    }

    /**
     * Listens on an address, beside any that the server already has.
     *
     * @param address where to listen; port 0 takes any free port
     * @param factory makes each connection's session
     * @param scheduler runs the sessions; null for the default
     * @return the port
     * @throws IOException if the address cannot be bound
     */
    public int listen(InetSocketAddress address, SessionFactory factory, Scheduler scheduler) throws IOException {
        return bind(address, factory, scheduler);
    }

    /**
     * Listens on all interfaces.
     *
     * @param newPort the port, or 0 for any free one
     * @param sessionClass instantiated for each connection
     * @param scheduler runs the sessions; null for the default
     * @throws IOException if the port cannot be bound
     */
    public void listen(int newPort, Class<? extends HttpSession> sessionClass, Scheduler scheduler) throws IOException {
        bind(new InetSocketAddress(newPort), SessionFactory.of(sessionClass), scheduler);
    }

    /**
     * Listens on all interfaces.
     *
     * @param newPort the port, or 0 for any free one
     * @param factory makes each connection's session
     * @param scheduler runs the sessions; null for the default
     * @throws IOException if the port cannot be bound
     */
    public void listen(int newPort, SessionFactory factory, Scheduler scheduler) throws IOException {
        bind(new InetSocketAddress(newPort), factory, scheduler);
    }

    private synchronized int bind(InetSocketAddress address, SessionFactory factory, Scheduler scheduler)
            throws IOException {
        Objects.requireNonNull(factory, "factory");
        Rehearsal.runOnce();
        NioSelectorScheduler selector = nio == null ? new NioSelectorScheduler() : nio;
        try {
            selector.setMaxConnections(limits.maxConnections);
            int bound = selector.listen(address, () -> limited(factory.get()), scheduler);
            nio = selector;
            port = port < 0 ? bound : port;
            return bound;
        } finally {
            if (nio == null) {
                selector.shutdown(); // or its thread would keep the JVM alive
            }
        }
    }

    private SessionTask limited(SessionTask session) {
        if (session instanceof HttpSession) {
            ((HttpSession) session).inheritLimits(limits);
        }
        return session;
    }

    /**
     * Returns the first port that the server bound.
     *
     * @return the port
     * @throws IllegalStateException if the server has never listened
     */
    public synchronized int port() {
        if (port < 0) {
            throw new IllegalStateException("the server is not listening");
        }
        return port;
    }

    /**
     * Stops accepting, closes idle connections, blocks until the requests in flight have been answered, and then
     * closes. Call it from a thread that runs no tasks. An interrupt ends the wait early, and is kept.
     *
     * @param millis the longest wait
     * @return false if some connection was still open, and was cut off
     */
    public boolean drain(long millis) {
        NioSelectorScheduler selector;
        synchronized (this) {
            selector = nio;
        }
        return selector == null || selector.drain(millis);
    }

    /** Stops listening and closes every connection, without waiting for responses. The ports are free on return. */
    @Override
    public synchronized void close() {
        if (nio != null) {
            nio.shutdown();
        }
    }
}
