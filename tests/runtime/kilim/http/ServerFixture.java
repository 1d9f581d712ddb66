package kilim.http;

import static org.junit.Assert.assertEquals;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import kilim.Scheduler;
import kilim.nio.NioSelectorScheduler.SessionFactory;
import org.junit.After;
import org.junit.Rule;
import org.junit.rules.Timeout;

/** A server on loopback for each test. A test fails if the server logs something that it did not take. */
public abstract class ServerFixture {
    @Rule public final Timeout timeout = Timeout.seconds(120);

    final BlockingQueue<Object> logged = new LinkedBlockingQueue<>();
    final Scheduler scheduler = Scheduler.make(2);
    final HttpServer server = new HttpServer();

    private final List<Client> clients = new ArrayList<>();

    void listen(SessionFactory factory) throws IOException {
        scheduler.setLogger((source, problem) -> logged.add(problem));
        server.listen(Client.LOOPBACK, factory, scheduler);
    }

    void serve(KilimMvc.KilimHandler handler) throws IOException {
        listen(() -> new KilimMvc.Session(handler));
    }

    Client connect() throws IOException {
        Client client = new Client(server);
        clients.add(client);
        return client;
    }

    @After
    public void stop() throws IOException {
        server.close();
        for (Client client : clients) {
            client.close();
        }
        scheduler.idledown();
        scheduler.shutdown();
        assertEquals(Collections.emptyList(), new ArrayList<>(logged));
    }
}
