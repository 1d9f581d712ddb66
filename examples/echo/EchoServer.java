import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import kilim.Pausable;
import kilim.nio.NioSelectorScheduler;
import kilim.nio.SessionTask;

/** Sends back whatever it receives. Usage: {@code EchoServer [PORT]}, where 0 takes any free port. */
public class EchoServer extends SessionTask {
    /** Serves one connection, which is closed when this returns. */
    @Override
    public void execute() throws Pausable, IOException {
        ByteBuffer buffer = ByteBuffer.allocate(4096);
        while (endpoint.read(buffer) >= 0) {
            buffer.flip();
            endpoint.write(buffer);
            buffer.clear();
        }
    }

    public static void main(String[] args) throws IOException {
        int port = args.length > 0 ? Integer.parseInt(args[0]) : 7007;
        InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
        NioSelectorScheduler nio = new NioSelectorScheduler();
        try {
            System.out.println("listening on port " + nio.listen(address, EchoServer::new, null));
        } catch (IOException e) {
            nio.shutdown(); // its thread would keep the JVM alive
            throw e;
        }
    }
}
