import java.io.ByteArrayInputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Arrays;
import java.util.Random;

/** Uses the note service through the JDK's HttpClient, which starts by offering an upgrade to HTTP/2. */
public class JdkClient {
    private static final HttpClient CLIENT = HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
    private static final byte[] NOTHING = {};

    public static void main(String[] args) throws Exception {
        for (int size : new int[] {0, 1, 5000, 10_000_000}) {
            byte[] note = new byte[size];
            new Random(size).nextBytes(note);
            URI uri = URI.create(args[0] + "/notes/jdk" + size);
            expect(201, NOTHING, to(uri).expectContinue(size > 0).PUT(BodyPublishers.ofByteArray(note)));
            expect(200, note, to(uri));
            expect(204, NOTHING, to(uri).PUT(BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(note))));
            HttpResponse<?> head = expect(200, NOTHING, to(uri).method("HEAD", BodyPublishers.noBody()));
            if (head.headers().firstValueAsLong("Content-Length").orElse(-1) != size) {
                throw new AssertionError("HEAD gave " + head.headers());
            }
            expect(200, note, to(uri));
        }
    }

    private static HttpRequest.Builder to(URI uri) {
        return HttpRequest.newBuilder(uri).timeout(Duration.ofMinutes(1));
    }

    private static HttpResponse<?> expect(int code, byte[] body, HttpRequest.Builder request) throws Exception {
        HttpResponse<byte[]> response = CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
        if (response.statusCode() != code || !Arrays.equals(body, response.body())
                || response.headers().allValues("Connection").contains("close")) {
            throw new AssertionError(response + " with " + response.body().length + " bytes and " + response.headers());
        }
        return response;
    }
}
