package kilim.http;

import java.io.IOException;

/** A request that must be refused. The connection cannot carry another request afterwards. */
public final class HttpException extends IOException {
    private static final long serialVersionUID = 1L;

    private final byte[] status;

    HttpException(byte[] status, String reason) {
        super(reason);
        this.status = status;
    }

    static HttpException badRequest(String reason) {
        return new HttpException(HttpResponse.ST_BAD_REQUEST, reason);
    }

    /**
     * Returns the status to answer with.
     *
     * @return a value for {@link HttpResponse#status}
     */
    public byte[] status() {
        return status.clone();
    }
}
