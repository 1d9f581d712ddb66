package kilim.http;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystems;

/**
 * Parses a request and encodes a response before the first client comes. A class that is first used while the heap is
 * full or descriptors are short fails to initialise, and can then never be used.
 */
final class Rehearsal {
    private static final String REQUEST = "PUT /%61/../b?c=d HTTP/1.1\r\nHost: h\r\nTransfer-Encoding: chunked\r\n\r\n";

    /** A race only repeats the work. */
    private static boolean done;

    private Rehearsal() {}

    static void runOnce() {
        if (done) {
            return;
        }
        try {
            HttpRequest request = new HttpRequest();
            request.input.space(0).put(REQUEST.getBytes(US_ASCII));
            request.header.parse(REQUEST.length());
            request.body.start(request.header, HttpLimits.DEFAULT);
            HttpResponse response = new HttpResponse();
            response.describeProblem(HttpResponse.ST_OK, request.getQueryComponents().toString());
            response.setContentType(MimeTypes.mimeType(request.uriPath));
            response.writeHeader(response.getOutputStream());
            RoutePattern.split(request.uriPath);
            new Dechunker().sent(0);
            Connection.lastChunk();
            FileSystems.getDefault();
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        done = true;
    }
}
