import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import kilim.Pausable;
import kilim.Scheduler;
import kilim.http.HttpRequest;
import kilim.http.HttpResponse;
import kilim.http.HttpServer;
import kilim.http.HttpSession;

/** Kilim's ways to listen, which bind every interface. Run it only in a network namespace of its own. */
public class PortOnly extends HttpSession {
    @Override
    public void execute() throws Pausable, IOException {
        try {
            while (true) {
                readRequest(new HttpRequest());
                sendResponse(new HttpResponse());
            }
        } catch (EOFException e) {
            close();
        }
    }

    public static void main(String[] args) throws IOException {
        HttpServer unbound = new HttpServer();
        unbound.listen(8001, PortOnly.class, Scheduler.getDefaultScheduler());
        unbound.listen(8002, PortOnly::new, Scheduler.make(1));
        unbound.nio.listen(8003, PortOnly.class, Scheduler.getDefaultScheduler());
        HttpServer[] servers = {unbound, new HttpServer(8004, PortOnly.class),
                new HttpServer(8005, () -> new PortOnly()), new HttpServer(8006, request -> "text")};
        for (int port = 8001; port <= 8006; port++) {
            try (Socket socket = new Socket("127.0.0.2", port)) {
                socket.getOutputStream().write("GET / HTTP/1.0\r\n\r\n".getBytes("US-ASCII"));
                System.out.println(new BufferedReader(new InputStreamReader(socket.getInputStream())).readLine());
            }
        }
        for (HttpServer server : servers) {
            server.nio.shutdown(); // after the last one, the JVM must exit by itself
        }
    }
}
