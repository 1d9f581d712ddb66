import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;

/** Copies standard input to a loopback port, and the reply to standard output. */
public class EchoClient {
    public static void main(String[] args) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(args[0]))) {
            socket.setSoTimeout(60_000);
            new Thread(() -> send(socket)).start();
            socket.getInputStream().transferTo(System.out);
            System.out.flush();
        }
    }

    private static void send(Socket socket) {
        try {
            System.in.transferTo(socket.getOutputStream());
            socket.shutdownOutput();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
