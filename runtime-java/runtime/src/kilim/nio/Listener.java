package kilim.nio;

import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SelectionKey;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.Objects;
import java.util.concurrent.RejectedExecutionException;
import kilim.Pausable;
import kilim.Scheduler;
import kilim.Task;
import kilim.nio.NioSelectorScheduler.SessionFactory;

/**
 * Accepts the connections of one server socket, and starts a session for each. A task does the work. If an
 * {@code Error} ends that task, as a full heap can at any pause, the poller starts another.
 */
final class Listener {
    private static final int ACCEPTS_PER_TURN = 64;
    private static final long RETRY_MILLIS = 50;
    private static final long FULL_MILLIS = 5;

    final Watch watch;

    private final NioSelectorScheduler nio;
    private final ServerSocketChannel server;
    private final SessionFactory factory;
    private final Scheduler scheduler;

    /** Set by a task that failed, and cleared by the polling thread as it starts the next. */
    private volatile boolean abandoned;

    /** Whether the last accept failed. Only the first failure of a run is reported. */
    private boolean failing;

    /** A connection that there was no memory to serve or to close. */
    private SocketChannel unserved;

    private final class Acceptor extends Task<Void> {
        @Override
        public void execute() throws Pausable {
            boolean last = false;
            while (!last && server.isOpen()) {
                try {
                    if (failing || nio.admissions.isFull()) {
                        Task.sleep(failing ? RETRY_MILLIS : FULL_MILLIS); // connections wait in the backlog
                    }
                    last = nio.admissions.isDraining();
                    if (!last && unserved == null) {
                        watch.await(SelectionKey.OP_ACCEPT, 0, true);
                    }
                    acceptSome(last ? NioSelectorScheduler.LISTEN_BACKLOG : ACCEPTS_PER_TURN);
                    failing = false;
                } catch (ClosedChannelException shutDown) {
                    return;
                } catch (IOException e) { // most likely out of descriptors
                    if (!failing) {
                        scheduler.report(this, e);
                    }
                    failing = true;
                }
            }
        }

        @Override
        protected void onTaskExit() {
            if (exitResult instanceof Error && server.isOpen()) {
                failing = true;
                abandoned = true;
                nio.poller.requestRepair();
            } else {
                close();
            }
        }

        @Override
        public String toString() {
            return Listener.this.toString();
        }
    }

    Listener(NioSelectorScheduler nio, ServerSocketChannel server, SessionFactory factory, Scheduler scheduler) {
        this.nio = nio;
        this.server = server;
        this.factory = factory;
        this.scheduler = scheduler;
        watch = new Watch(nio, server, this);
    }

    void start() {
        nio.admissions.add(this);
        nio.poller.adopt(watch);
        new Acceptor().setScheduler(scheduler).start();
    }

    /** For the polling thread: replaces a task that failed. */
    void repair() {
        if (!abandoned) {
            return;
        }
        abandoned = false;
        try {
            new Acceptor().setScheduler(scheduler).start();
        } catch (RejectedExecutionException | Error failure) {
            if (scheduler.isShutdown()) {
                close();
            } else {
                abandoned = true;
                throw failure;
            }
        }
    }

    void close() {
        try {
            watch.close();
        } finally {
            nio.admissions.remove(this);
        }
    }

    private void acceptSome(int most) throws IOException {
        for (int i = 0; i < most && !nio.admissions.isFull(); i++) {
            if (unserved == null) {
                Headroom.check();
                unserved = server.accept();
            }
            if (unserved == null) {
                return;
            }
            EndPoint endpoint = new EndPoint(nio, unserved);
            unserved = null;
            startSession(endpoint);
        }
    }

    private void startSession(EndPoint endpoint) {
        try {
            endpoint.countIn(nio.admissions);
            endpoint.dataChannel().setOption(StandardSocketOptions.TCP_NODELAY, true);
            SessionTask session = Objects.requireNonNull(factory.get(), "the session factory returned null");
            session.endpoint = endpoint;
            if (session.getScheduler() == null) {
                session.setScheduler(scheduler);
            }
            session.start();
        } catch (Throwable failure) {
            endpoint.close();
            if (server.isOpen()) {
                scheduler.report(this, failure);
            }
        }
    }

    @Override
    public String toString() {
        return "listener on " + server.socket().getLocalSocketAddress();
    }
}
