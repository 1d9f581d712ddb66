package kilim.http;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import kilim.Pausable;

/**
 * Finds the handler for a request by its method, path and query. A {@link Router} declares routes in its constructor,
 * {@link #scan} collects them, and {@link #route} runs the first that matches. Any thread may use it.
 *
 * <p>In a pattern, a path segment that starts with a brace captures that segment; {@code ?a/b} requires exactly those
 * query keys and captures their values; and a final {@code *} in the path or the query allows more of either. A route
 * for GET also serves HEAD, unless another route matches that.
 */
@SuppressWarnings("rawtypes") // Kilim's API bounds its type variables by the raw Router
public class KilimMvc {
    /** The route for a request that matches no other, or null. */
    public Route fallback;

    private final List<Route> routes = new CopyOnWriteArrayList<>();

    /** The common type of handlers. */
    public interface Routeable {}

    /** Handles a route that captures nothing. */
    @FunctionalInterface
    public interface Routeable0 extends Routeable {
        /** Returns the result of {@link KilimMvc#route}. */
        Object accept() throws Pausable, Exception;
    }

    /** Handles a route that captures one string. */
    @FunctionalInterface
    public interface Routeable1 extends Routeable {
        /** Returns the result of {@link KilimMvc#route}. */
        Object accept(String first) throws Pausable, Exception;
    }

    /** Handles a route that captures two strings. */
    @FunctionalInterface
    public interface Routeable2 extends Routeable {
        /** Returns the result of {@link KilimMvc#route}. */
        Object accept(String first, String second) throws Pausable, Exception;
    }

    /** Handles a route that captures three strings. */
    @FunctionalInterface
    public interface Routeable3 extends Routeable {
        /** Returns the result of {@link KilimMvc#route}. */
        Object accept(String first, String second, String third) throws Pausable, Exception;
    }

    /** Handles a route that captures four strings. */
    @FunctionalInterface
    public interface Routeable4 extends Routeable {
        /** Returns the result of {@link KilimMvc#route}. */
        Object accept(String first, String second, String third, String fourth) throws Pausable, Exception;
    }

    /** Handles a route that captures five strings. */
    @FunctionalInterface
    public interface Routeable5 extends Routeable {
        /** Returns the result of {@link KilimMvc#route}. */
        Object accept(String first, String second, String third, String fourth, String fifth)
                throws Pausable, Exception;
    }

    /** Exists for Kilim's API. No route takes one. */
    @FunctionalInterface
    public interface Routeablex extends Routeable {
        /** Takes any number of strings. */
        Object accept(String[] captured) throws Pausable, Exception;
    }

    /** Exists for Kilim's API. No route takes one. */
    @FunctionalInterface
    public interface Fullable0 extends Routeable {
        /** Takes a request and its response. */
        Object accept(HttpRequest req, HttpResponse resp) throws Pausable, Exception;
    }

    /** Answers the requests of a {@link Session}. */
    @FunctionalInterface
    public interface KilimHandler {
        /** Answers one request. If it sends nothing, the session sends {@code resp} as it then stands. */
        void handle(Session session, HttpRequest req, HttpResponse resp) throws Pausable, Exception;
    }

    /**
     * Makes a handler for one request.
     *
     * @param <TT> the handler's type
     * @param <PP> the router's type
     */
    @FunctionalInterface
    public interface Factory<TT extends Routeable, PP extends Router> extends Routeable {
        /** Returns a handler, usually a method of the request's own router. */
        TT make(PP router);
    }

    /**
     * Prepares a request's own router before its handler runs, by checking credentials for instance.
     *
     * @param <PP> the router's type
     */
    @FunctionalInterface
    public interface Preppable<PP> {
        /** Prepares the router. An exception stops the request. */
        void accept(PP router) throws Pausable;
    }

    /**
     * Makes routers. It is usually a constructor.
     *
     * @param <PP> the router's type
     */
    @FunctionalInterface
    public interface Scannable<PP extends Router> {
        /** Returns a router that reports its routes to the clerk, which is null for a request's own router. */
        PP supply(Clerk clerk);
    }

    /** Collects the routes that a router declares. */
    @FunctionalInterface
    public interface Clerk {
        /** Takes one route. */
        void accept(Route route);
    }

    /** Calls a handler of any arity. */
    private interface Action {
        Object run(Router router, String[] captured) throws Pausable, Exception;
    }

    /** Makes and prepares a request's own router. */
    private interface RouterSource {
        Router open(Session session, HttpRequest req, HttpResponse resp) throws Pausable;
    }

    /** A method and a pattern, and once registered, their handler. */
    public static class Route {
        private final String method;
        private final String uri;
        private final RoutePattern pattern;
        private Action action;
        private boolean needsRouter;
        private RouterSource routers;

        /** Describes the requests of one method, or of any if it is null, that match a pattern. */
        public Route(String method, String uri) {
            this.method = method;
            this.uri = uri;
            pattern = uri == null ? null : new RoutePattern(uri);
        }

        /** Describes the fallback, which captures nothing. */
        public Route() {
            this(null, null);
        }

        private Object run(Session session, HttpRequest req, HttpResponse resp, String[] captured)
                throws Pausable, Exception {
            return action.run(needsRouter ? routers.open(session, req, resp) : null, captured);
        }
    }

    /**
     * A group of routes, which a subclass declares in its constructor. A handler given to {@code add} serves all
     * requests at once. One given to {@code make0} to {@code make5} gets a router of its own, with its fields set.
     *
     * @param <PP> the subclass
     */
    public static class Router<PP extends Router> {
        /** The connection, in a request's own router. */
        public Session session;

        /** The request, in a request's own router. */
        public HttpRequest req;

        /** The response, in a request's own router. */
        public HttpResponse resp;

        private final Clerk clerk;

        /** Creates a router that reports its routes to a clerk, or ignores them if that is null. */
        public Router(Clerk clerk) {
            this.clerk = clerk;
        }

        /** Sets the fields for one request. */
        public void init(Session newSession, HttpRequest newReq, HttpResponse newResp) {
            session = newSession;
            req = newReq;
            resp = newResp;
        }

        /** The same as {@link Route#Route(String, String)}. */
        public static Route mapping(String method, String uri) {
            return new Route(method, uri);
        }

        /** Adds a route that captures nothing, with one handler for all requests. */
        public void add(String uri, Routeable0 handler) {
            register(new Route(null, uri), 0, false, (router, captured) -> handler.accept());
        }

        /** Adds a route that captures one string, with one handler for all requests. */
        public void add(String uri, Routeable1 handler) {
            register(new Route(null, uri), 1, false, (router, captured) -> handler.accept(captured[0]));
        }

        /** Adds a route that captures two strings, with one handler for all requests. */
        public void add(String uri, Routeable2 handler) {
            register(new Route(null, uri), 2, false, (router, captured) -> handler.accept(captured[0], captured[1]));
        }

        /** Adds a route that captures three strings, with one handler for all requests. */
        public void add(String uri, Routeable3 handler) {
            register(new Route(null, uri), 3, false,
                    (router, captured) -> handler.accept(captured[0], captured[1], captured[2]));
        }

        /** Adds a route that captures four strings, with one handler for all requests. */
        public void add(String uri, Routeable4 handler) {
            register(new Route(null, uri), 4, false,
                    (router, captured) -> handler.accept(captured[0], captured[1], captured[2], captured[3]));
        }

        /** Adds a route that captures five strings, with one handler for all requests. */
        public void add(String uri, Routeable5 handler) {
            register(new Route(null, uri), 5, false,
                    (router, captured)
                            -> handler.accept(captured[0], captured[1], captured[2], captured[3], captured[4]));
        }

        /** Adds a route that captures nothing, with a new router and handler for each request. */
        public final void make0(Route route, Factory<Routeable0, PP> factory) {
            register(route, 0, true, (router, captured) -> factory.make(own(router)).accept());
        }

        /** The same for a pattern alone, which takes any method. */
        public void make0(String uri, Factory<Routeable0, PP> factory) {
            make0(new Route(null, uri), factory);
        }

        /** Adds a route that captures one string, with a new router and handler for each request. */
        public final void make1(Route route, Factory<Routeable1, PP> factory) {
            register(route, 1, true, (router, captured) -> factory.make(own(router)).accept(captured[0]));
        }

        /** The same for a pattern alone, which takes any method. */
        public void make1(String uri, Factory<Routeable1, PP> factory) {
            make1(new Route(null, uri), factory);
        }

        /** Adds a route that captures two strings, with a new router and handler for each request. */
        public final void make2(Route route, Factory<Routeable2, PP> factory) {
            register(route, 2, true, (router, captured) -> factory.make(own(router)).accept(captured[0], captured[1]));
        }

        /** The same for a pattern alone, which takes any method. */
        public void make2(String uri, Factory<Routeable2, PP> factory) {
            make2(new Route(null, uri), factory);
        }

        /** Adds a route that captures three strings, with a new router and handler for each request. */
        public final void make3(Route route, Factory<Routeable3, PP> factory) {
            register(route, 3, true,
                    (router, captured) -> factory.make(own(router)).accept(captured[0], captured[1], captured[2]));
        }

        /** The same for a pattern alone, which takes any method. */
        public void make3(String uri, Factory<Routeable3, PP> factory) {
            make3(new Route(null, uri), factory);
        }

        /** Adds a route that captures four strings, with a new router and handler for each request. */
        public final void make4(Route route, Factory<Routeable4, PP> factory) {
            register(route, 4, true,
                    (router, captured)
                            -> factory.make(own(router)).accept(captured[0], captured[1], captured[2], captured[3]));
        }

        /** The same for a pattern alone, which takes any method. */
        public void make4(String uri, Factory<Routeable4, PP> factory) {
            make4(new Route(null, uri), factory);
        }

        /** Adds a route that captures five strings, with a new router and handler for each request. */
        public final void make5(Route route, Factory<Routeable5, PP> factory) {
            register(route, 5, true,
                    (router, captured)
                            -> factory.make(own(router))
                                       .accept(captured[0], captured[1], captured[2], captured[3], captured[4]));
        }

        /** The same for a pattern alone, which takes any method. */
        public void make5(String uri, Factory<Routeable5, PP> factory) {
            make5(new Route(null, uri), factory);
        }

        @SuppressWarnings("unchecked") // the Scannable that made this router made that one too
        private PP own(Router router) {
            return (PP) router;
        }

        private void register(Route template, int arity, boolean needsRouter, Action action) {
            if (clerk == null) {
                return;
            }
            Route route = new Route(template.method, template.uri);
            int captures = route.pattern == null ? 0 : route.pattern.captures;
            if (captures < arity) {
                throw new IllegalArgumentException("the handler of route " + route.uri + " takes " + arity
                                                   + " strings, but it captures " + captures);
            }
            route.action = action;
            route.needsRouter = needsRouter;
            clerk.accept(route);
        }
    }

    /** Serves a connection with a {@link KilimHandler}, or with an override of {@link #handle}. */
    public static class Session extends HttpSession {
        private final KilimHandler handler;

        /** Creates a session that passes each request to a handler. */
        public Session(KilimHandler handler) {
            this.handler = handler;
        }

        /** For a subclass that overrides {@link #handle}. */
        protected Session() {
            this(null);
        }

        /** Answers one request. If it sends nothing, the session sends {@code resp} as it then stands. */
        public void handle(HttpRequest req, HttpResponse resp) throws Pausable, Exception {
            Objects.requireNonNull(handler, "a Session needs a handler or an override of handle");
            handler.handle(this, req, resp);
        }

        @Override
        public void execute() throws Pausable, Exception {
            serve(this::handle);
        }

        /** Sends a response with some content and its media type, either of which may be null. */
        public void send(HttpResponse resp, byte[] content, String type) throws IOException, Pausable {
            fill(resp, content, type);
            sendResponse(resp);
        }
    }

    /** Creates a table with no routes. */
    public KilimMvc() {}

    /**
     * Adds the routes that a router declares, after those already here.
     *
     * @param <PP> the router's type
     * @param source makes the router now, and another for each request that needs its own
     * @param preparation runs before the handler of every one of these routes, on a router made for the request; may be
     *     null
     * @return the router that declared the routes
     */
    public <PP extends Router> PP scan(Scannable<PP> source, Preppable<PP> preparation) {
        RouterSource routers = (session, req, resp) -> {
            PP router = supply(source, null);
            router.init(session, req, resp);
            if (preparation != null) {
                preparation.accept(router);
            }
            return router;
        };
        return supply(source, route -> {
            route.routers = routers;
            route.needsRouter |= preparation != null;
            if (route.pattern == null) {
                fallback = route;
            } else {
                routes.add(route);
            }
        });
    }

    /** Makes every router, so that a subclass can set it up. The clerk is null for a request's own router. */
    protected <PP extends Router> PP supply(Scannable<PP> source, Clerk clerk) {
        return source.supply(clerk);
    }

    /**
     * Runs the first route that matches a request, or else the fallback. It sends nothing.
     *
     * @return the handler's result; or null, with the status of {@code resp} set to 404, if there is no handler
     */
    public Object route(Session session, HttpRequest req, HttpResponse resp) throws Pausable, Exception {
        String[] path = req.pathSegments();
        KeyValues query = req.getQueryComponents();
        for (String method = req.method; path != null && method != null;
                method = "HEAD".equals(method) ? "GET" : null) {
            for (Route route : routes) {
                boolean takesMethod = route.method == null || route.method.equals(method);
                String[] captured = takesMethod ? route.pattern.match(path, query) : null;
                if (captured != null) {
                    return route.run(session, req, resp, captured);
                }
            }
        }
        if (fallback == null) {
            resp.status = HttpResponse.ST_NOT_FOUND;
            return null;
        }
        return fallback.run(session, req, resp, null);
    }

    /** Puts JSON into a response, and does not send it. */
    public static void sendJson(HttpResponse resp, byte[] json) throws IOException {
        fill(resp, json, "application/json");
    }

    private static void fill(HttpResponse resp, byte[] content, String type) throws IOException {
        if (type != null) {
            resp.setContentType(type);
        }
        if (content != null) {
            resp.getOutputStream().write(content);
        }
    }
}
