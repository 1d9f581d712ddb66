package kilim.http;

/** How much clients may send and how long they may take. Immutable: start from {@link #DEFAULT}. */
public final class HttpLimits {
    /**
     * For each connection, 32 KiB of header, 16 MiB of body, 60 seconds idle, and 30 seconds to read or write. For all
     * together, buffers of a quarter of the largest heap, and a connection for each 32 KiB of it.
     */
    public static final HttpLimits DEFAULT = defaults(Runtime.getRuntime().maxMemory());

    /** The highest limits. A request lives in one array, and so must fit in one. */
    private static final int HEADER_CEILING = 16 << 20;
    private static final int BODY_CEILING = 1 << 30;

    final int maxHeaderBytes;
    final int maxBodyBytes;
    final long idleMillis;
    final long readMillis;
    final long writeMillis;
    final int maxConnections;
    final BufferBudget budget;

    private HttpLimits(int maxHeaderBytes, int maxBodyBytes, long idleMillis, long readMillis, long writeMillis,
            int maxConnections, BufferBudget budget) {
        this.maxHeaderBytes = maxHeaderBytes;
        this.maxBodyBytes = maxBodyBytes;
        this.idleMillis = idleMillis;
        this.readMillis = readMillis;
        this.writeMillis = writeMillis;
        this.maxConnections = maxConnections;
        this.budget = budget;
    }

    private static HttpLimits defaults(long heapBytes) {
        int connections = (int) Math.min(heapBytes / (32 << 10), Integer.MAX_VALUE);
        return new HttpLimits(32 << 10, 16 << 20, 60_000, 30_000, 30_000, connections, new BufferBudget(heapBytes / 4));
    }

    /**
     * Limits the request line and header fields together. More gets 431, or 414 if the request line alone is too long.
     *
     * @param bytes from 1 to 16 MiB
     * @return a copy with that limit
     */
    public HttpLimits withMaxHeaderBytes(int bytes) {
        require("the header limit", bytes, 1, HEADER_CEILING);
        return new HttpLimits(bytes, maxBodyBytes, idleMillis, readMillis, writeMillis, maxConnections, budget);
    }

    /**
     * Limits the body of a request. More gets 413.
     *
     * @param bytes from 0 to 1 GiB
     * @return a copy with that limit
     */
    public HttpLimits withMaxBodyBytes(int bytes) {
        require("the body limit", bytes, 0, BODY_CEILING);
        return new HttpLimits(maxHeaderBytes, bytes, idleMillis, readMillis, writeMillis, maxConnections, budget);
    }

    /**
     * Limits the wait for the first byte of a request. After it the connection is closed.
     *
     * @param millis the timeout, or 0 for none
     * @return a copy with that limit
     */
    public HttpLimits withIdleTimeout(long millis) {
        require("the idle timeout", millis, 0, Long.MAX_VALUE);
        return new HttpLimits(maxHeaderBytes, maxBodyBytes, millis, readMillis, writeMillis, maxConnections, budget);
    }

    /**
     * Limits the time for a whole header, from its first byte, and each silence within a body. Longer gets 408.
     *
     * @param millis the timeout, or 0 for none
     * @return a copy with that limit
     */
    public HttpLimits withReadTimeout(long millis) {
        require("the read timeout", millis, 0, Long.MAX_VALUE);
        return new HttpLimits(maxHeaderBytes, maxBodyBytes, idleMillis, millis, writeMillis, maxConnections, budget);
    }

    /**
     * Limits each wait for the client to take more of a response. After it the connection is closed.
     *
     * @param millis the timeout, or 0 for none
     * @return a copy with that limit
     */
    public HttpLimits withWriteTimeout(long millis) {
        require("the write timeout", millis, 0, Long.MAX_VALUE);
        return new HttpLimits(maxHeaderBytes, maxBodyBytes, idleMillis, readMillis, millis, maxConnections, budget);
    }

    /**
     * Limits a server's open connections. More wait in the backlog.
     *
     * @param count at least 1
     * @return a copy with that limit
     */
    public HttpLimits withMaxConnections(int count) {
        require("the connection limit", count, 1, Integer.MAX_VALUE);
        return new HttpLimits(maxHeaderBytes, maxBodyBytes, idleMillis, readMillis, writeMillis, count, budget);
    }

    /**
     * Limits the memory of large requests and responses, over all the connections that use the result or a copy of it.
     * Past it a request waits, and gets 503 if no room comes.
     *
     * @param bytes at least 1
     * @return a copy with that limit
     */
    public HttpLimits withMaxBufferedBytes(long bytes) {
        require("the buffer limit", bytes, 1, Long.MAX_VALUE);
        return new HttpLimits(maxHeaderBytes, maxBodyBytes, idleMillis, readMillis, writeMillis, maxConnections,
                new BufferBudget(bytes));
    }

    private static void require(String what, long value, long least, long most) {
        if (value < least || value > most) {
            String bound = value < least ? " must be at least " + least : " must be at most " + most;
            throw new IllegalArgumentException(what + bound + ", not " + value);
        }
    }
}
