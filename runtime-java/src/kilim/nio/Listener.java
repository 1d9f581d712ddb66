package kilim.nio;

import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SelectionKey;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.Objects;
import kilim.Pausable;
import kilim.Task;
import kilim.nio.NioSelectorScheduler.SessionFactory;

/** Accepts the connections of one server socket, and starts a session for each on its own scheduler. */
final class Listener extends Task<Void> {
    private static final int ACCEPTS_PER_TURN = 64;
    private static final long RETRY_MILLIS = 50;

    private final NioSelectorScheduler nio;
    private final ServerSocketChannel server;
    private final SessionFactory factory;
    private final Watch watch;

    /** Whether the last accept failed. Only the first failure of a run is reported. */
    private boolean failing;

    Listener(NioSelectorScheduler nio, ServerSocketChannel server, SessionFactory factory) {
        this.nio = nio;
        this.server = server;
        this.factory = factory;
        watch = new Watch(nio.poller, server, false);
        nio.poller.adopt(watch);
    }

    @Override
    public void execute() throws Pausable {
        while (server.isOpen()) {
            try {
                watch.await(SelectionKey.OP_ACCEPT, 0);
                acceptSome();
                failing = false;
            } catch (ClosedChannelException shutDown) {
                return;
            } catch (IOException e) {
                if (!failing) {
                    getScheduler().report(this, e);
                }
                failing = true;
                Task.sleep(RETRY_MILLIS); // most likely out of descriptors: connections wait in the backlog
            }
        }
    }

    private void acceptSome() throws IOException {
        for (int i = 0; i < ACCEPTS_PER_TURN; i++) {
            SocketChannel channel = server.accept();
            if (channel == null) {
                return;
            }
            startSession(channel);
        }
    }

    private void startSession(SocketChannel channel) {
        EndPoint endpoint = new EndPoint(nio, channel);
        try {
            channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
            SessionTask session = Objects.requireNonNull(factory.get(), "the session factory returned null");
            session.endpoint = endpoint;
            if (session.getScheduler() == null) {
                session.setScheduler(getScheduler());
            }
            session.start();
        } catch (Throwable failure) {
            endpoint.close();
            if (server.isOpen()) {
                getScheduler().report(this, failure);
            }
        }
    }

    @Override
    protected void onTaskExit() {
        watch.close();
    }

    @Override
    public String toString() {
        return "listener on " + server.socket().getLocalSocketAddress();
    }
}
