package kilim.http;

/** How much a client may send and how long it may take. Immutable: start from {@link #DEFAULT}. */
public final class HttpLimits {
    /** 32 KiB of header, 16 MiB of body, 60 seconds idle, and 30 seconds to read or write. */
    public static final HttpLimits DEFAULT = new HttpLimits(32 << 10, 16 << 20, 60_000, 30_000, 30_000);

    /** The highest limits. A request lives in one array, and so must fit in one. */
    private static final int HEADER_CEILING = 16 << 20;
    private static final int BODY_CEILING = 1 << 30;

    final int maxHeaderBytes;
    final int maxBodyBytes;
    final long idleMillis;
    final long readMillis;
    final long writeMillis;

    private HttpLimits(int maxHeaderBytes, int maxBodyBytes, long idleMillis, long readMillis, long writeMillis) {
        this.maxHeaderBytes = maxHeaderBytes;
        this.maxBodyBytes = maxBodyBytes;
        this.idleMillis = idleMillis;
        this.readMillis = readMillis;
        this.writeMillis = writeMillis;
    }

    /**
     * Limits the request line and header fields together. More gets 431, or 414 if the request line alone is too long.
     *
     * @param bytes from 1 to 16 MiB
     * @return a copy with that limit
     */
    public HttpLimits withMaxHeaderBytes(int bytes) {
        require("the header limit", bytes, 1, HEADER_CEILING);
        return new HttpLimits(bytes, maxBodyBytes, idleMillis, readMillis, writeMillis);
    }

    /**
     * Limits the body of a request. More gets 413.
     *
     * @param bytes from 0 to 1 GiB
     * @return a copy with that limit
     */
    public HttpLimits withMaxBodyBytes(int bytes) {
        require("the body limit", bytes, 0, BODY_CEILING);
        return new HttpLimits(maxHeaderBytes, bytes, idleMillis, readMillis, writeMillis);
    }

    /**
     * Limits the wait for the first byte of a request. After it the connection is closed.
     *
     * @param millis the timeout, or 0 for none
     * @return a copy with that limit
     */
    public HttpLimits withIdleTimeout(long millis) {
        require("the idle timeout", millis, 0, Long.MAX_VALUE);
        return new HttpLimits(maxHeaderBytes, maxBodyBytes, millis, readMillis, writeMillis);
    }

    /**
     * Limits the time for a whole header, from its first byte, and each silence within a body. Longer gets 408.
     *
     * @param millis the timeout, or 0 for none
     * @return a copy with that limit
     */
    public HttpLimits withReadTimeout(long millis) {
        require("the read timeout", millis, 0, Long.MAX_VALUE);
        return new HttpLimits(maxHeaderBytes, maxBodyBytes, idleMillis, millis, writeMillis);
    }

    /**
     * Limits each wait for the client to take more of a response. After it the connection is closed.
     *
     * @param millis the timeout, or 0 for none
     * @return a copy with that limit
     */
    public HttpLimits withWriteTimeout(long millis) {
        require("the write timeout", millis, 0, Long.MAX_VALUE);
        return new HttpLimits(maxHeaderBytes, maxBodyBytes, idleMillis, readMillis, millis);
    }

    private static void require(String what, long value, long least, long most) {
        if (value < least || value > most) {
            String bound = value < least ? " must be at least " + least : " must be at most " + most;
            throw new IllegalArgumentException(what + bound + ", not " + value);
        }
    }
}
