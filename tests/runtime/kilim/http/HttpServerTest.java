package kilim.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static kilim.http.Client.request;
import static kilim.http.Requests.repeat;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import kilim.Pausable;
import kilim.Task;
import org.junit.Test;

public class HttpServerTest extends ServerFixture {
    private static final KilimMvc.KilimHandler ECHO =
            (session, req, resp) -> session.send(resp, (req.uriPath + Requests.body(req)).getBytes(ISO_8859_1), null);

    private static ByteBuffer bytes(String text) {
        return ByteBuffer.wrap(text.getBytes(ISO_8859_1));
    }

    @Test
    public void aRouterAnswersWithPlainText() throws Exception {
        HttpSession.StringRouter router = request -> {
            Task.sleep(1);
            return request.uriPath.equals("/none") ? null : request.getQuery() + "\u00e9";
        };
        try (HttpServer own = new HttpServer(Client.LOOPBACK, router); Client client = new Client(own)) {
            assertEquals("200 <b>\u00c3\u00a9", client.ask("GET", "/?<b>"));
            assertEquals("text/plain; charset=utf-8", client.fields.get("Content-Type"));
            assertTrue(client.ask("GET", "/none").startsWith("404"));
        }
    }

    @Test
    public void aBodyMayComeAfterItsHeader() throws Exception {
        serve(ECHO);
        for (int size : new int[] {1, 5000, 3_000_000}) {
            String body = Requests.randomBytes(new Random(size), size);
            Client client = connect().send(request("POST", "/", "Content-Length: " + size));
            Thread.sleep(20);
            assertEquals("200 /" + body, client.send(body).response());
        }
    }

    @Test
    public void pipelinedRequestsAreAnsweredInOrder() throws Exception {
        serve(ECHO);
        StringBuilder all = new StringBuilder();
        for (int i = 0; i < 200; i++) {
            all.append(request("POST", "/" + i, "Transfer-Encoding: chunked")).append("1\r\na\r\n0\r\nSum: 1\r\n\r\n");
            all.append(request("PUT", "/", "Content-Length: 2")).append("bc\r\n");
        }
        Client client = connect().send(all + request("GET", "/end"));
        client.socket.shutdownOutput();
        for (int i = 0; i < 200; i++) {
            assertEquals("200 /" + i + "a", client.response());
            assertEquals("200 /bc", client.response());
        }
        assertEquals("200 /end", client.response());
        client.assertClosed();
    }

    @Test
    public void aSessionMayUseNewObjectsForEachRequest() throws Exception {
        listen(() -> new HttpSession() {
            @Override
            public void execute() throws Pausable, IOException {
                for (int i = 0; i < 2; i++) {
                    HttpRequest request = new HttpRequest();
                    request.readFrom(endpoint);
                    HttpResponse response = new HttpResponse();
                    response.getOutputStream().write(request.uriPath.getBytes(ISO_8859_1));
                    response.writeTo(endpoint);
                }
            }
        });
        Client client = connect().send(request("HEAD", "/first") + request("GET", "/second"));
        assertEquals(200, client.header());
        assertEquals("6", client.fields.get("Content-Length"));
        assertEquals("200 /second", client.response());
        client.assertClosed();
    }

    @Test
    public void persistenceFollowsTheVersionAndTheConnectionField() throws Exception {
        serve(ECHO);
        connect().send(request("GET", "/", "Connection: Close")).assertLastResponse(200);
        Client old = connect().send("GET / HTTP/1.0\r\nConnection: KEEP-ALIVE\r\n\r\n");
        assertEquals("200 /", old.response());
        assertEquals("keep-alive", old.fields.get("Connection"));
        old.send("GET / HTTP/1.0\r\n\r\n").assertLastResponse(200);
    }

    @Test
    public void aHandlersKeepAliveIsNeitherRepeatedNorContradicted() throws Exception {
        serve((session, req, resp) -> resp.addField("Connection", "Keep-Alive"));
        Client client = connect();
        client.send("GET / HTTP/1.0\r\nConnection: keep-alive\r\n\r\n").response();
        assertEquals("Keep-Alive", client.fields.get("Connection"));
        client.send(request("GET", "/", "Connection: close")).assertLastResponse(200);
    }

    @Test
    public void aResponseCanEndTheConnection() throws Exception {
        serve((session, req, resp) -> resp.addField("Connection", "close"));
        connect().send(request("GET", "/") + request("GET", "/" + repeat('a', 20_000))).assertLastResponse(200);
    }

    @Test
    public void continueIsSentOnlyForABodyThatFits() throws Exception {
        serve(ECHO);
        Client client = connect();
        assertEquals("100 ", client.ask("PUT", "/", "Expect: 100-Continue", "Content-Length: 2"));
        assertEquals("200 /ok", client.send("ok").response());
        client.send(request("PUT", "/", "Expect: 100-continue", "Content-Length: 2000000000")).assertLastResponse(413);
    }

    @Test
    public void anUnreadBodyIsNeverTakenForARequest() throws Exception {
        listen(() -> new HttpSession() {
            @Override
            public void execute() throws Pausable, IOException {
                new HttpRequest().readHeader(endpoint);
                sendResponse(new HttpResponse(HttpResponse.ST_FORBIDDEN));
            }
        });
        String body = request("GET", "/hidden");
        connect().send(request("PUT", "/", "Content-Length: " + body.length()) + body).assertLastResponse(403);
    }

    @Test
    public void aRefusalReachesAClientThatIsStillSending() throws Exception {
        server.setLimits(HttpLimits.DEFAULT.withMaxBodyBytes(10));
        serve(ECHO);
        connect().send(request("PUT", "/", "Content-Length: 500000") + repeat('a', 500_000)).assertLastResponse(413);
        connect().send(request("GET", "/", "A: " + repeat('a', 40_000))).assertLastResponse(431);
        connect().send(request("PUT", "/", "Content-Length: -1")).assertLastResponse(400);
        connect().send("GET / HTTP/1.1\nHost: h\n\n").assertLastResponse(400);
    }

    @Test
    public void aFailingHandlerGets500AndHarmsNoOtherConnection() throws Exception {
        serve((session, req, resp) -> {
            resp.addField("Secret", "1").addField("X", req.getQueryComponents().get("x"));
            if (req.uriPath.equals("/io")) {
                throw new IOException("secret");
            } else if (req.uriPath.equals("/error")) {
                throw new StackOverflowError();
            }
        });
        Client bystander = connect();
        for (String target : new String[] {"/io", "/error", "/?x=a%0d%0aSet-Cookie:b"}) {
            Client client = connect();
            client.send(request("GET", target)).assertLastResponse(500);
            assertNull(client.fields.get("Secret"));
            assertTrue(logged.take() instanceof Throwable);
            assertEquals("200 ", bystander.ask("GET", "/"));
        }
    }

    @Test
    public void aFailureAfterTheResponseStartedOnlyCloses() throws Exception {
        serve((session, req, resp) -> {
            resp.setContentLength(10);
            session.sendResponse(resp);
            session.endpoint.write(bytes("x"));
            throw new IllegalStateException();
        });
        Client client = connect().send(request("GET", "/"));
        assertEquals(200, client.header());
        assertEquals('x', client.in.read());
        client.assertClosed();
        assertTrue(logged.take() instanceof IllegalStateException);
    }

    @Test
    public void aSessionMayHoldItsBodyStreamAcrossResponses() throws Exception {
        listen(() -> new HttpSession() {
            @Override
            public void execute() throws Pausable, IOException {
                HttpRequest req = new HttpRequest();
                HttpResponse resp = new HttpResponse();
                OutputStream body = resp.getOutputStream();
                do {
                    body.write(readRequest(req).getQuery().getBytes(ISO_8859_1));
                    sendResponse(resp);
                } while (req.keepAlive());
            }
        });
        Client client = connect();
        String large = repeat('x', 20_000);
        assertEquals("200 first", client.ask("GET", "/?first"));
        assertEquals("200 " + large, client.ask("GET", "/?" + large));
        assertEquals("200 last", client.ask("GET", "/?last", "Connection: close"));
    }

    @Test
    public void aStreamedBodyMayEndWithTheConnection() throws Exception {
        serve((session, req, resp) -> {
            session.sendResponse(resp.addField("Connection", "close"));
            session.endpoint.write(bytes("x"));
        });
        for (String persistence : new String[] {"keep-alive", "close"}) {
            Client client = connect().send(request("GET", "/", "Connection: " + persistence));
            assertEquals(200, client.header());
            assertNull(client.fields.get("Content-Length"));
            assertEquals("close", client.fields.get("Connection"));
            assertEquals('x', client.in.read());
            client.assertClosed();
        }
    }

    @Test
    public void aBodyThatIsDeclaredAndNeverSentEndsTheConnection() throws Exception {
        serve((session, req, resp) -> resp.addField(req.getQuery(), req.uriPath.substring(1)));
        for (String target : new String[] {"/5?Content-Length", "/chunked?Transfer-Encoding"}) {
            Client client = connect().send(request("HEAD", target) + request("GET", target));
            assertEquals(200, client.header());
            assertEquals(200, client.header());
            client.assertClosed();
            assertTrue(logged.take() instanceof IllegalStateException);
        }
    }

    @Test
    public void anUpgradeKeepsTheBytesAfterTheRequest() throws Exception {
        serve((session, req, resp) -> {
            session.sendResponse(new HttpResponse(HttpResponse.ST_SWITCHING_PROTOCOLS));
            ByteBuffer early = session.endpoint.fill(ByteBuffer.allocate(8), 1);
            early.flip();
            session.endpoint.write(early);
            session.close();
        });
        Client client = connect().send(request("GET", "/") + "x");
        assertEquals(101, client.header());
        assertEquals('x', client.in.read());
        client.assertClosed();
    }

    @Test
    public void problemEscapesItsText() throws Exception {
        serve((session, req, resp) -> {
            resp.getOutputStream().write('!');
            session.problem(resp, HttpResponse.ST_NOT_FOUND, req.uriPath);
        });
        assertEquals("404 <!DOCTYPE html>\n<html><body><p>/&lt;b&gt;&amp;&quot;&#39;</p></body></html>\n",
                connect().ask("GET", "/%3cb%3e&%22'"));
    }

    @Test
    public void anIdleConnectionIsClosedInSilence() throws Exception {
        server.setLimits(HttpLimits.DEFAULT.withIdleTimeout(50));
        serve(ECHO);
        connect().assertClosed();
    }

    @Test
    public void aBlankLineAfterABodyDoesNotStartARequest() throws Exception {
        server.setLimits(HttpLimits.DEFAULT.withIdleTimeout(1500).withReadTimeout(100));
        serve(ECHO);
        Client client = connect().send(request("POST", "/", "Content-Length: 1") + "x\r\n");
        assertEquals("200 /x", client.response());
        client.assertClosed();
    }

    @Test
    public void aSlowRequestGets408() throws Exception {
        server.setLimits(HttpLimits.DEFAULT.withReadTimeout(200));
        serve(ECHO);
        connect().send(request("PUT", "/", "Content-Length: 2") + "a").assertLastResponse(408);
        Client trickler = connect().send("GET / HTTP/1.1\r\nA: ");
        while (trickler.in.available() == 0) {
            trickler.send("a");
            Thread.sleep(20);
        }
        trickler.assertLastResponse(408);
    }

    @Test
    public void aClientThatDoesNotReadIsDropped() throws Exception {
        CompletableFuture<Boolean> stillOpen = new CompletableFuture<>();
        server.setLimits(HttpLimits.DEFAULT.withWriteTimeout(50));
        serve((session, req, resp) -> {
            try {
                session.send(resp, new byte[32 << 20], null);
            } finally {
                stillOpen.complete(session.endpoint.isOpen());
            }
        });
        connect().send(request("GET", "/"));
        assertFalse(stillOpen.get());
    }

    @Test
    public void closeEndsConnectionsAndFreesThePort() throws Exception {
        serve(ECHO);
        Client client = connect();
        assertEquals("200 /", client.ask("GET", "/"));
        InetSocketAddress address = new InetSocketAddress(Client.LOOPBACK.getAddress(), server.port());
        assertThrows(BindException.class, () -> new HttpServer(address, request -> ""));
        server.close();
        new HttpServer(address, request -> "").close();
        client.assertClosed();
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (thread.getName().equals("weft-selector")) {
                thread.join(); // a thread that was left running would time the test out
            }
        }
    }

    @Test
    public void damagedRequestsAreRefusedOrClosedAndNeverHang() throws Exception {
        HttpLimits limits = HttpLimits.DEFAULT.withMaxHeaderBytes(4000).withMaxBodyBytes(5000);
        server.setLimits(limits);
        serve((session, req, resp) -> resp.addField("Connection", "close"));
        for (int seed = 0; seed < 1500; seed++) {
            Random random = new Random(seed);
            String text = Requests.mutate(random, Requests.randomRequest(random, Requests.randomBody(random)));
            String outcome = Requests.outcome(new HttpRequest(), text, limits, () -> Integer.MAX_VALUE);
            try (Client client = new Client(server)) {
                client.send(text).socket.shutdownOutput();
                if (outcome.equals(Requests.INCOMPLETE)) {
                    assertTrue("seed " + seed, text.contains("Expect") || client.in.read() < 0);
                } else {
                    int code = client.header();
                    code = code == 100 ? client.header() : code;
                    assertEquals("seed " + seed, outcome.startsWith("[") ? "200" : outcome, "" + code);
                }
            }
        }
    }
}
