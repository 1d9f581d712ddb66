import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import kilim.Pausable;
import kilim.Task;
import kilim.http.HttpResponse;
import kilim.http.HttpServer;
import kilim.http.KilimMvc;

/**
 * Keeps notes in memory, and serves the files of a folder. Usage: {@code NoteService FOLDER [PORT]}.
 *
 * <pre>
 * curl -X PUT -d 'buy milk' localhost:8080/notes/today
 * curl localhost:8080/notes/today
 * curl localhost:8080/slowly/world
 * </pre>
 */
public class NoteService extends KilimMvc.Router<NoteService> {
    private static final Map<String, byte[]> NOTES = new ConcurrentHashMap<>();

    private final String folder;

    NoteService(KilimMvc.Clerk clerk, String folder) {
        super(clerk);
        this.folder = folder;
        add("/slowly/{name}", NoteService::greet);
        make1(mapping("PUT", "/notes/{id}"), self -> self::store);
        make1(mapping("GET", "/notes/{id}"), self -> self::fetch);
        make0(new KilimMvc.Route(), self -> self::file);
    }

    /** Only this connection's task sleeps: its thread goes on serving others. */
    private static Object greet(String name) throws Pausable {
        Task.sleep(100);
        return "hello, " + name + "\n";
    }

    private Object store(String id) {
        byte[] old = NOTES.put(id, req.extractBytes(req.contentOffset, req.contentOffset + req.contentLength));
        resp.status = old == null ? HttpResponse.ST_CREATED : HttpResponse.ST_NO_CONTENT;
        return null;
    }

    private Object fetch(String id) throws Pausable, IOException {
        byte[] note = NOTES.get(id);
        if (note == null) {
            session.problem(resp, HttpResponse.ST_NOT_FOUND, "no note is called " + id);
        } else {
            session.send(resp, note, "application/octet-stream");
        }
        return null;
    }

    private Object file() throws Pausable, IOException {
        File file = new File(folder, req.uriPath.endsWith("/") ? req.uriPath + "index.html" : req.uriPath);
        if (!session.check(resp, file, folder) || session.sendFile(req, resp, file, null) == 1) {
            session.problem(resp, HttpResponse.ST_NOT_FOUND, "nothing is at " + req.uriPath);
        }
        return null;
    }

    public static void main(String[] args) throws IOException {
        if (args.length == 0) {
            System.err.println("usage: NoteService FOLDER [PORT]");
            System.exit(2);
        }
        KilimMvc mvc = new KilimMvc();
        mvc.scan(clerk -> new NoteService(clerk, args[0]), null);
        KilimMvc.KilimHandler handler = (session, req, resp) -> {
            Object text = mvc.route(session, req, resp);
            if (text != null) {
                session.send(resp, text.toString().getBytes(UTF_8), "text/plain; charset=utf-8");
            }
        };
        int port = args.length > 1 ? Integer.parseInt(args[1]) : 8080;
        InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
        HttpServer server = new HttpServer(address, () -> new KilimMvc.Session(handler));
        System.out.println("listening on port " + server.port());
    }
}
