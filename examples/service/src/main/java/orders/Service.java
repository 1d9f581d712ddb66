package orders;

import java.net.URI;
import java.util.Map;
import kilim.Scheduler;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.h2.jdbcx.JdbcConnectionPool;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/**
 * Puts the service together. Run it, and then:
 *
 * <pre>curl -d '{"item": "tea", "quantity": 2}' http://127.0.0.1:8080/orders</pre>
 */
public final class Service implements AutoCloseable {
    private static final long STOP_MILLIS = 30_000;

    static {
        // Logback keeps its context in a ThreadLocal, which a new task does not inherit by itself.
        Scheduler.addContext(MDC::getCopyOfContextMap, map -> MDC.setContextMap(map == null ? Map.of() : map));
    }

    private final JdbcConnectionPool database = JdbcConnectionPool.create("jdbc:h2:mem:orders", "", "");
    private final Server jetty = new Server();

    Service(int port, Warehouse warehouse, long deadlineMillis) throws Exception {
        OrderBook book = new OrderBook(database);
        OrderDesk desk = new OrderDesk(warehouse, book, deadlineMillis);
        ServletContextHandler context = new ServletContextHandler();
        context.addServlet(new OrderServlet(desk, book), "/orders/*").setAsyncSupported(true);
        ServerConnector connector = new ServerConnector(jetty);
        connector.setHost("127.0.0.1");
        connector.setPort(port);
        jetty.addConnector(connector);
        jetty.setHandler(new GracefulHandler(context));
        jetty.setStopTimeout(STOP_MILLIS);
        jetty.start();
    }

    URI uri() {
        return jetty.getURI().resolve("/orders");
    }

    /** Takes no more requests, lets those in flight finish, and only then closes the database. */
    @Override
    public void close() {
        try {
            jetty.stop();
        } catch (Exception e) {
            LoggerFactory.getLogger(Service.class).warn("some requests were cut off", e);
        } finally {
            database.dispose();
        }
    }

    public static void main(String[] args) throws Exception {
        DemoWarehouse warehouse = new DemoWarehouse();
        Service service = new Service(8080, new WarehouseClient(warehouse.uri()), 2000);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            service.close();
            warehouse.close();
        }));
        LoggerFactory.getLogger(Service.class).info("taking orders at {}", service.uri());
        service.jetty.join();
    }
}
