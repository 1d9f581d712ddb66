import java.io.IOException;
import kilim.http.HttpServer;
import kilim.http.HttpSession;

/** The same source for Weft and for Kilim. It binds every interface, as Kilim's server must. */
public class TaskServer {
    public static void main(String[] args) throws IOException {
        HttpSession.StringRouter router = request -> "Hello, World!";
        new HttpServer(Integer.parseInt(args[0]), router);
    }
}
