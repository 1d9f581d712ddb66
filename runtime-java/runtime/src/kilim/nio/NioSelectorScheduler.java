package kilim.nio;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.net.StandardSocketOptions;
import java.net.UnknownHostException;
import java.nio.channels.SelectionKey;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import kilim.Pausable;
import kilim.Scheduler;

/**
 * Watches sockets and resumes the tasks that wait for them. Despite its name it is not a {@link Scheduler}. It has one
 * thread that is not a daemon, so the JVM lives until {@link #shutdown()}. Any thread may use it.
 */
public class NioSelectorScheduler {
    /** How many connections may wait to be accepted. It is read by each call to {@code listen}. */
    public static int LISTEN_BACKLOG = 1000;

    final Poller poller;
    final Admissions admissions = new Admissions();

    /** Makes the task for each accepted connection. */
    @FunctionalInterface
    public interface SessionFactory {
        /**
         * Makes a session.
         *
         * @return a new task, not yet started
         * @throws Exception to refuse the connection, which is closed; the exception goes to the scheduler's logger
         */
        SessionTask get() throws Exception;

        /**
         * Makes a factory that instantiates a class.
         *
         * @param sessionClass a class with a constructor that takes no arguments
         * @return the factory
         * @throws IllegalArgumentException if there is no such constructor
         */
        static SessionFactory of(Class<? extends SessionTask> sessionClass) {
            try {
                Constructor<? extends SessionTask> constructor = sessionClass.getDeclaredConstructor();
                constructor.setAccessible(true);
                return constructor::newInstance;
            } catch (NoSuchMethodException e) {
                throw new IllegalArgumentException(
                        sessionClass.getName()
                                + " needs a constructor without parameters, and to be static if it is nested",
                        e);
            }
        }
    }

    /**
     * Opens a selector and starts its thread.
     *
     * @throws IOException if the selector cannot be opened
     */
    public NioSelectorScheduler() throws IOException {
        Headroom.prepareClasses();
        poller = new Poller();
    }

    /**
     * Listens on all interfaces.
     *
     * @param port the port, or 0 for any free one
     * @param sessionClass instantiated for each connection
     * @param scheduler runs the sessions; null for the default
     * @return the port, which is bound
     * @throws IOException if it cannot be bound
     */
    public final int listen(int port, Class<? extends SessionTask> sessionClass, Scheduler scheduler)
            throws IOException {
        return listen(port, SessionFactory.of(sessionClass), scheduler);
    }

    /**
     * Listens on all interfaces.
     *
     * @param port the port, or 0 for any free one
     * @param factory makes each connection's session
     * @param scheduler runs the sessions; null for the default
     * @return the port, which is bound
     * @throws IOException if it cannot be bound
     */
    public final int listen(int port, SessionFactory factory, Scheduler scheduler) throws IOException {
        return listen(new InetSocketAddress(port), factory, scheduler);
    }

    /**
     * Listens on an address, with address reuse, and starts a session for each connection, with no-delay.
     *
     * @param address where to listen; port 0 takes any free port
     * @param factory makes each connection's session
     * @param scheduler runs the factory, and the sessions that have no scheduler yet; null for the default
     * @return the port, which is bound
     * @throws IOException if it cannot be bound
     */
    public int listen(InetSocketAddress address, SessionFactory factory, Scheduler scheduler) throws IOException {
        Objects.requireNonNull(factory, "factory");
        checkUsable(address);
        if (admissions.isDraining()) {
            throw new IOException("the selector is draining");
        }
        Scheduler chosen = scheduler == null ? Scheduler.getDefaultScheduler() : scheduler;
        Headroom.check();
        ServerSocketChannel server = ServerSocketChannel.open();
        Listener listener = null;
        try {
            server.setOption(StandardSocketOptions.SO_REUSEADDR, true);
            server.bind(address, LISTEN_BACKLOG).configureBlocking(false);
            int port = server.socket().getLocalPort();
            listener = new Listener(this, server, factory, chosen);
            listener.start();
            return port;
        } catch (IOException | RuntimeException | Error e) {
            if (listener != null) {
                listener.close();
            }
            server.close();
            throw e;
        }
    }

    /**
     * Limits how many accepted connections are open at once, over all listeners. More wait in the backlog.
     *
     * @param count at least 1; by default there is no limit
     */
    public final void setMaxConnections(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("the connection limit must be at least 1, not " + count);
        }
        admissions.setMaxConnections(count);
    }

    /**
     * Opens a connection, with no-delay, pausing for as long as the system keeps trying.
     *
     * @param address the server
     * @return the connection, which the caller must close
     * @throws IOException if the connection fails
     * @throws Pausable never: it marks the method as pausable
     */
    public EndPoint connect(InetSocketAddress address) throws IOException, Pausable {
        return connect(address, 0);
    }

    /**
     * Opens a connection, with no-delay.
     *
     * @param address the server
     * @param timeoutMillis how long to try, or 0 for as long as the system does
     * @return the connection, which the caller must close
     * @throws IOException if the connection fails; a {@link SocketTimeoutException} if the time runs out
     * @throws Pausable never: it marks the method as pausable
     */
    public EndPoint connect(InetSocketAddress address, long timeoutMillis) throws IOException, Pausable {
        checkUsable(address);
        EndPoint.checkedTimeout(timeoutMillis);
        Headroom.check();
        SocketChannel channel = SocketChannel.open();
        EndPoint endpoint = null;
        boolean connected = false;
        try {
            endpoint = new EndPoint(this, channel);
            channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
            connected = channel.connect(address) || channel.finishConnect();
            while (!connected) {
                endpoint.await(SelectionKey.OP_CONNECT, timeoutMillis);
                connected = channel.finishConnect();
            }
            return endpoint;
        } finally {
            if (endpoint == null) {
                channel.close();
            } else if (!connected) {
                endpoint.close();
            }
        }
    }

    private void checkUsable(InetSocketAddress address) throws IOException {
        if (address.isUnresolved()) {
            throw new UnknownHostException(address.getHostString());
        }
        if (!poller.isOpen()) {
            throw new IOException("the selector has been shut down");
        }
    }

    /**
     * Stops accepting, ends each wait in {@link EndPoint#readIdle}, blocks until the accepted connections have closed,
     * and then shuts down. An interrupt ends the wait early, and is kept.
     *
     * @param millis the longest wait
     * @return false if some connection was still open, and was cut off
     */
    public final boolean drain(long millis) {
        EndPoint.checkedTimeout(millis);
        try {
            return admissions.drain(TimeUnit.MILLISECONDS.toNanos(millis));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        } finally {
            shutdown();
        }
    }

    /**
     * Closes every listener and endpoint, and ends the thread. Tasks that wait for an endpoint get an
     * {@link IOException}. The ports are free on return.
     */
    public void shutdown() {
        poller.shutdown();
    }
}
