package kilim.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntSupplier;

/** Makes, damages and parses requests without a socket. A string here holds one byte in each char. */
final class Requests {
    static final String INCOMPLETE = "incomplete";

    private static final String[] METHODS = {"GET", "POST", "PUT", "PATCH", "HEAD", "M-SEARCH"};
    private static final String[] TARGETS = {"/", "/a/b", "/%41+b%c3%a9", "/x?a=1&b", "/y?#f", "http://h:1/p?q"};
    private static final String[] FRAGMENTS = {"\r", "\n", "\r\n", "\r\n\r\n", " ", "\t", ":", ";", ",", "%", "\0", "-",
            "\u00ff", "0", "ffffffff", "99999999999999999999", "Content-Length: 7\r\n",
            "Content-Length: 2000000000\r\n", "Transfer-Encoding: chunked\r\n", "Host: h\r\n",
            "Expect: 100-continue\r\n"};

    private Requests() {}

    /** Feeds a text to the parsers in pieces, as a connection would. Returns what follows the request, or null. */
    static String feed(HttpRequest request, String text, HttpLimits limits, IntSupplier pieces) throws HttpException {
        ByteBuffer source = ByteBuffer.wrap(text.getBytes(ISO_8859_1));
        request.reuse();
        while (!request.header.parse(limits.maxHeaderBytes)) {
            if (!transfer(source, request.input.space(limits.maxHeaderBytes), pieces)) {
                return null;
            }
        }
        request.body.start(request.header, limits);
        while (!request.body.parse()) {
            if (!transfer(source, request.input.space(request.body.maxCapacity()), pieces)) {
                return null;
            }
        }
        ByteBuffer surplus = request.input.removeSurplus();
        return text.substring(source.position() - (surplus == null ? 0 : surplus.remaining()));
    }

    private static boolean transfer(ByteBuffer source, ByteBuffer target, IntSupplier pieces) {
        if (!target.hasRemaining()) {
            throw new AssertionError("the parser wants more but has no room for it");
        }
        int count = Math.min(pieces.getAsInt(), Math.min(source.remaining(), target.remaining()));
        target.put(source.array(), source.position(), count);
        source.position(source.position() + count);
        return count > 0;
    }

    static HttpRequest parse(String text) throws HttpException {
        HttpRequest request = new HttpRequest();
        if (feed(request, text, HttpLimits.DEFAULT, () -> Integer.MAX_VALUE) == null) {
            throw new AssertionError("incomplete: " + text);
        }
        return request;
    }

    /** All that a user can learn from a text: the request and what follows it, a status code, or INCOMPLETE. */
    static String outcome(HttpRequest request, String text, HttpLimits limits, IntSupplier pieces) {
        try {
            String rest = feed(request, text, limits, pieces);
            return rest == null
                    ? INCOMPLETE
                    : Arrays.asList(request, request.uriFragment(), request.keepAlive(), body(request), rest)
                              .toString();
        } catch (HttpException e) {
            return new String(e.status(), 0, 3, ISO_8859_1);
        }
    }

    static String body(HttpRequest request) {
        int start = request.contentOffset;
        return new String(request.extractBytes(start, start + request.contentLength), ISO_8859_1);
    }

    static String repeat(char c, int count) {
        char[] chars = new char[count];
        Arrays.fill(chars, c);
        return new String(chars);
    }

    static String randomBytes(Random random, int count) {
        byte[] bytes = new byte[count];
        random.nextBytes(bytes);
        return new String(bytes, ISO_8859_1);
    }

    static String randomBody(Random random) {
        return randomBytes(random, random.nextInt(1 << random.nextInt(13)));
    }

    /** A valid request that carries a body, with a length or in chunks. */
    static String randomRequest(Random random, String body) {
        StringBuilder text = new StringBuilder(random.nextInt(8) == 0 ? "\r\n" : "");
        text.append(pick(random, METHODS)).append(' ').append(pick(random, TARGETS)).append(" HTTP/1.1\r\nHost: h\r\n");
        for (int i = random.nextInt(12); i > 0; i--) {
            text.append("X-").append(random.nextInt(4)).append(pick(random, ":", ": ", ":\t "));
            text.append(repeat('v', random.nextInt(1 << random.nextInt(9)))).append(pick(random, "\r\n", " \r\n"));
        }
        if (random.nextBoolean()) {
            return text + "content-length: " + body.length() + "\r\n\r\n" + body;
        }
        text.append("Transfer-Encoding: Chunked\r\n\r\n");
        int at = 0;
        while (at < body.length()) {
            int size = 1 + random.nextInt(body.length() - at);
            text.append(Integer.toHexString(size)).append(pick(random, "", "", " ;a=\"b\"")).append("\r\n");
            text.append(body, at, at + size).append("\r\n");
            at += size;
        }
        return text + pick(random, "0", "000;last") + pick(random, "\r\n", "\r\nSum: 1\r\nT: 2\r\n") + "\r\n";
    }

    static String mutate(Random random, String request) {
        StringBuilder text = new StringBuilder(request);
        for (int i = random.nextInt(3); i >= 0 && text.length() > 0; i--) {
            int at = random.nextInt(random.nextBoolean() ? text.length() : Math.min(text.length(), 60));
            int kind = random.nextInt(5);
            if (kind == 0) {
                text.setCharAt(at, (char) random.nextInt(256));
            } else if (kind == 1) {
                text.delete(at, at + 1 + random.nextInt(8));
            } else if (kind == 2) {
                text.insert(at, pick(random, FRAGMENTS));
            } else if (kind == 3) {
                text.insert(text.indexOf("\n", at) + 1, pick(random, FRAGMENTS));
            } else {
                text.insert(at, repeat(text.charAt(at), random.nextInt(6000)));
            }
        }
        return text.toString();
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
