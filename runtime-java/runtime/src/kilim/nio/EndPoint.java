package kilim.nio;

import static java.nio.channels.SelectionKey.OP_ACCEPT;
import static java.nio.channels.SelectionKey.OP_CONNECT;
import static java.nio.channels.SelectionKey.OP_READ;
import static java.nio.channels.SelectionKey.OP_WRITE;

import java.io.EOFException;
import java.io.IOException;
import java.net.ProtocolException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.SocketChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.channels.spi.AbstractSelectableChannel;
import kilim.Pausable;
import kilim.Task;

/**
 * A channel whose operations pause the calling task. One task may read while another writes, and any thread may close
 * it, which fails both with an {@link IOException}. There are no timeouts unless they are set.
 */
public class EndPoint {
    /** The longest message that {@link #fillMessage} takes unless it is told otherwise: 16 MiB. */
    public static final int DEFAULT_MAX_MESSAGE_BYTES = 16 << 20;

    /** The JDK copies all of a heap buffer for each system call, however little the socket takes. */
    private static final int MAX_TRANSFER = 128 * 1024;

    /** A task whose peer always keeps up would never pause, so it yields after this many transfers. */
    private static final int TRANSFERS_PER_TURN = 32;

    private static final int MIN_GROWN_BYTES = 256;

    /** The channel. */
    public AbstractSelectableChannel sockch;

    private final Watch watch;
    private Object protocolState;

    // For the task that reads.
    private long readTimeoutMillis;
    private int maxMessageBytes = DEFAULT_MAX_MESSAGE_BYTES;
    private int readsThisTurn;
    private ByteBuffer pushedBack;

    /** Whether the last read emptied the socket. Then the next waits first, which saves a read that would fail. */
    private boolean drained;

    // For the task that writes.
    private long writeTimeoutMillis;
    private int writesThisTurn;
    private long bytesWritten;
    private OutputFilter filter;

    /** Lets a protocol leave out some of the bytes that are written. */
    public interface OutputFilter {
        /**
         * Moves a buffer's position past bytes that are not to be sent.
         *
         * @param bytes what remains to be written
         * @return how many of the bytes that follow are to be sent
         */
        int skip(ByteBuffer bytes);

        /**
         * Is told of bytes that were sent, from a buffer or from a file.
         *
         * @param count their number
         */
        void sent(long count);
    }

    /**
     * Wraps a channel, and makes it non-blocking. A channel can have only one endpoint.
     *
     * @param nio the selector to wait on, whose shutdown closes the channel
     * @param channel a socket, a server socket or one end of a pipe
     */
    public EndPoint(NioSelectorScheduler nio, AbstractSelectableChannel channel) {
        sockch = channel;
        watch = new Watch(nio, channel, null);
        try {
            channel.configureBlocking(false);
            nio.poller.adopt(watch);
        } catch (IOException unusable) {
            watch.close(); // the first operation reports it
        }
    }

    /**
     * Returns the channel as a socket.
     *
     * @return {@link #sockch}
     */
    public final SocketChannel dataChannel() {
        return (SocketChannel) sockch;
    }

    /**
     * Limits each wait to read or accept. Past it comes a {@link SocketTimeoutException}, and no byte is lost.
     *
     * @param millis the timeout, or 0 for none
     */
    public void setReadTimeout(long millis) {
        readTimeoutMillis = checkedTimeout(millis);
    }

    /**
     * Limits each wait for the peer to take more bytes. Past it comes a {@link SocketTimeoutException}.
     *
     * @param millis the timeout, or 0 for none
     */
    public void setWriteTimeout(long millis) {
        writeTimeoutMillis = checkedTimeout(millis);
    }

    static long checkedTimeout(long millis) {
        if (millis < 0) {
            throw new IllegalArgumentException("a timeout cannot be negative: " + millis);
        }
        return millis;
    }

    /**
     * Limits the length that {@link #fillMessage} accepts.
     *
     * @param bytes the most bytes after the prefix
     */
    public void setMaxMessageBytes(int bytes) {
        if (bytes < 0) {
            throw new IllegalArgumentException("a message limit cannot be negative: " + bytes);
        }
        maxMessageBytes = bytes;
    }

    /**
     * Returns what a protocol keeps about this connection.
     *
     * @return the object that was set, or null
     */
    public Object getProtocolState() {
        return protocolState;
    }

    /**
     * Lets a protocol keep something about this connection. On an HTTP connection, {@code kilim.http} does.
     *
     * @param state any object
     */
    public void setProtocolState(Object state) {
        protocolState = state;
    }

    /**
     * Lets a protocol release what it holds for this connection. On an HTTP connection, {@code kilim.http} does.
     *
     * @param action runs on any thread once the endpoint has closed, perhaps more than once
     */
    public final void setCloseAction(Runnable action) {
        watch.afterClose = action;
    }

    /**
     * Filters all that is written from now on.
     *
     * @param newFilter the filter, or null for none
     */
    public final void setOutputFilter(OutputFilter newFilter) {
        filter = newFilter;
    }

    void countIn(Admissions admissions) {
        admissions.add(watch);
    }

    /**
     * Tells whether {@link NioSelectorScheduler#drain} has been called, so that the connection should end soon.
     *
     * @return true if it has
     */
    public final boolean isDraining() {
        return watch.isDraining();
    }

    /**
     * Reads what has arrived, and pauses first if nothing has.
     *
     * @param buffer where to append
     * @return the number of bytes, which is 0 only if the buffer is full; or -1 at the end of the stream
     * @throws IOException if reading fails or the read timeout passes
     * @throws Pausable never: it marks the method as pausable
     */
    public int read(ByteBuffer buffer) throws IOException, Pausable {
        return read(buffer, readTimeoutMillis);
    }

    /**
     * As {@link #read(ByteBuffer)}, with a timeout of its own.
     *
     * @param buffer where to append
     * @param timeoutMillis how long to wait, or 0 for no limit
     * @return the number of bytes, or -1 at the end of the stream
     * @throws IOException if reading fails or the timeout passes
     * @throws Pausable never: it marks the method as pausable
     */
    public int read(ByteBuffer buffer, long timeoutMillis) throws IOException, Pausable {
        return read(buffer, timeoutMillis, false);
    }

    /**
     * As {@link #read(ByteBuffer, long)}, for the wait between messages, which {@link NioSelectorScheduler#drain} ends.
     *
     * @param buffer where to append
     * @param timeoutMillis how long to wait, or 0 for no limit
     * @return the number of bytes; or -1 at the end of the stream, or if the selector drains and nothing has arrived
     * @throws IOException if reading fails or the timeout passes
     * @throws Pausable never: it marks the method as pausable
     */
    public final int readIdle(ByteBuffer buffer, long timeoutMillis) throws IOException, Pausable {
        return read(buffer, timeoutMillis, true);
    }

    private int read(ByteBuffer buffer, long timeoutMillis, boolean idle) throws IOException, Pausable {
        checkedTimeout(timeoutMillis);
        if (!buffer.hasRemaining()) {
            return 0;
        }
        if (++readsThisTurn > TRANSFERS_PER_TURN) {
            readsThisTurn = 0;
            Task.yield();
        }
        if (pushedBack != null) {
            return takePushedBack(buffer);
        }
        int count = drained ? 0 : readOnce(buffer);
        while (count == 0) {
            boolean ready = watch.await(OP_READ, timeoutMillis, idle);
            readsThisTurn = 0;
            count = readOnce(buffer);
            if (count == 0 && idle && isDraining()) {
                return -1;
            } else if (count == 0 && !ready) {
                throw timedOut(OP_READ, timeoutMillis);
            }
        }
        return count;
    }

    private int readOnce(ByteBuffer buffer) throws IOException {
        int limit = buffer.limit();
        try {
            int room = narrow(buffer, MAX_TRANSFER);
            int count = ((ReadableByteChannel) sockch).read(buffer);
            drained = count >= 0 && count < room;
            return count;
        } finally {
            buffer.limit(limit);
        }
    }

    /** Lowers a buffer's limit so that at most {@code most} bytes remain, and returns how many do. */
    private static int narrow(ByteBuffer buffer, int most) {
        int count = Math.min(buffer.remaining(), most);
        buffer.limit(buffer.position() + count);
        return count;
    }

    private int takePushedBack(ByteBuffer buffer) {
        int limit = pushedBack.limit();
        int count = narrow(pushedBack, buffer.remaining());
        buffer.put(pushedBack);
        pushedBack.limit(limit);
        if (!pushedBack.hasRemaining()) {
            pushedBack = null;
        }
        return count;
    }

    /**
     * Gives back bytes that were read too early. The next read or fill gets them first.
     *
     * @param bytes its remaining bytes are copied
     */
    public void unread(ByteBuffer bytes) {
        int count = bytes.remaining();
        if (count == 0) {
            return;
        }
        if (pushedBack == null || pushedBack.position() < count) {
            ByteBuffer joined = ByteBuffer.allocate(count + (pushedBack == null ? 0 : pushedBack.remaining()));
            joined.position(count);
            if (pushedBack != null) {
                joined.duplicate().put(pushedBack);
            }
            pushedBack = joined;
        }
        pushedBack.position(pushedBack.position() - count);
        pushedBack.duplicate().put(bytes);
    }

    /**
     * Appends at least some number of bytes to a buffer. After a timeout, the buffer and the stream are as they were.
     *
     * @param buffer where to append
     * @param atLeast how many bytes to wait for
     * @return the buffer, or a larger one with its content; the position is after the last byte
     * @throws EOFException if the stream ends first; the endpoint is then closed
     * @throws IOException if reading fails or the read timeout passes
     * @throws Pausable never: it marks the method as pausable
     */
    public final ByteBuffer fill(ByteBuffer buffer, int atLeast) throws IOException, Pausable {
        return fillTo(buffer, buffer.position(), (long) buffer.position() + atLeast);
    }

    /**
     * Appends exactly one message to a buffer: a big-endian, unsigned length, and then that many bytes.
     *
     * @param buffer where to append
     * @param prefixBytes the size of the length: 1, 2 or 4
     * @param includesPrefix whether the length counts its own bytes
     * @return the buffer, or a larger one with its content; the position is after the message
     * @throws ProtocolException if the length is impossible or over the limit; the endpoint is then closed
     * @throws IOException as {@link #fill} does
     * @throws Pausable never: it marks the method as pausable
     */
    public ByteBuffer fillMessage(ByteBuffer buffer, int prefixBytes, boolean includesPrefix)
            throws IOException, Pausable {
        if (prefixBytes != Byte.BYTES && prefixBytes != Short.BYTES && prefixBytes != Integer.BYTES) {
            throw new IllegalArgumentException("a length prefix has 1, 2 or 4 bytes, not " + prefixBytes);
        }
        int start = buffer.position();
        ByteBuffer filled = fillTo(buffer, start, (long) start + prefixBytes);
        long length = 0;
        for (int i = 0; i < prefixBytes; i++) {
            length = length << Byte.SIZE | Byte.toUnsignedInt(filled.get(start + i));
        }
        length -= includesPrefix ? prefixBytes : 0;
        if (length < 0 || length > maxMessageBytes) {
            close();
            throw new ProtocolException("a message of " + length + " bytes is outside 0 to " + maxMessageBytes);
        }
        long end = length + start + prefixBytes;
        filled = fillTo(filled, start, end);
        unreadFrom(filled, (int) end);
        return filled;
    }

    /** Reads until the position reaches {@code end}. A timeout gives back all from {@code start}. */
    private ByteBuffer fillTo(ByteBuffer buffer, int start, long end) throws IOException, Pausable {
        ByteBuffer filled = buffer;
        try {
            while (filled.position() < end) {
                if (!filled.hasRemaining()) {
                    ByteBuffer full = filled;
                    filled = grown(full, end);
                    full.position(start);
                }
                if (read(filled) < 0) {
                    close();
                    throw new EOFException("the stream has ended");
                }
            }
            return filled;
        } catch (SocketTimeoutException e) {
            unreadFrom(filled, start);
            throw e;
        }
    }

    /** Doubles a buffer and no more, so that memory follows the bytes that arrive and not a length that was claimed. */
    private static ByteBuffer grown(ByteBuffer full, long end) {
        long capacity = Math.max(2L * full.position(), MIN_GROWN_BYTES);
        ByteBuffer larger = ByteBuffer.allocate(Math.toIntExact(capacity > Integer.MAX_VALUE ? end : capacity));
        ByteBuffer content = full.duplicate();
        content.flip();
        return larger.order(full.order()).put(content);
    }

    private void unreadFrom(ByteBuffer buffer, int index) {
        int limit = buffer.limit();
        buffer.flip().position(index);
        unread(buffer);
        buffer.limit(limit).position(index);
    }

    /**
     * Writes all the remaining bytes of a buffer.
     *
     * @param buffer the bytes; after a failure its position shows how many were written
     * @throws IOException if writing fails or the write timeout passes
     * @throws Pausable never: it marks the method as pausable
     */
    public void write(ByteBuffer buffer) throws IOException, Pausable {
        while (buffer.hasRemaining()) {
            int most = filter == null ? MAX_TRANSFER : Math.min(filter.skip(buffer), MAX_TRANSFER);
            if (most == 0) {
                continue;
            }
            int count = writeOnce(buffer, most);
            if (count == 0 || ++writesThisTurn > TRANSFERS_PER_TURN) {
                pauseWriting(count == 0);
            }
        }
    }

    private int writeOnce(ByteBuffer buffer, int most) throws IOException {
        int limit = buffer.limit();
        try {
            narrow(buffer, most);
            int count = ((WritableByteChannel) sockch).write(buffer);
            noteWritten(count);
            return count;
        } finally {
            buffer.limit(limit);
        }
    }

    /**
     * Writes a part of a file, without copying it where the system can.
     *
     * @param file the file
     * @param start the offset of the first byte
     * @param end the offset after the last byte, not a length
     * @throws IOException if writing fails, the write timeout passes, or the file ends before {@code end}
     * @throws Pausable never: it marks the method as pausable
     */
    public void write(FileChannel file, long start, long end) throws IOException, Pausable {
        long at = start;
        while (at < end) {
            long count = file.transferTo(at, end - at, (WritableByteChannel) sockch);
            at += count;
            noteWritten(count);
            if (count == 0 && at >= file.size()) {
                throw new EOFException("the file ends at byte " + file.size() + ", before byte " + end);
            } else if (at < end) {
                pauseWriting(count == 0);
            }
        }
    }

    private void noteWritten(long count) {
        bytesWritten += count;
        if (filter != null) {
            filter.sent(count);
        }
    }

    private void pauseWriting(boolean socketIsFull) throws IOException, Pausable {
        writesThisTurn = 0;
        if (socketIsFull) {
            pauseUntilWritable();
        } else {
            Task.yield();
        }
    }

    /**
     * Counts the bytes written through this endpoint.
     *
     * @return the number so far
     */
    public long bytesWritten() {
        return bytesWritten;
    }

    /**
     * Pauses until there is something to read, or the stream has ended.
     *
     * @throws IOException if the endpoint is closed or the read timeout passes
     * @throws Pausable never: it marks the method as pausable
     */
    public final void pauseUntilReadable() throws Pausable, IOException {
        if (pushedBack == null) {
            await(OP_READ, readTimeoutMillis);
            drained = false;
        }
    }

    /**
     * Pauses until there is room to write or, on a socket that is still connecting, until it can finish.
     *
     * @throws IOException if the endpoint is closed or the write timeout passes
     * @throws Pausable never: it marks the method as pausable
     */
    public void pauseUntilWritable() throws Pausable, IOException {
        boolean connecting = sockch instanceof SocketChannel && dataChannel().isConnectionPending();
        await(connecting ? OP_CONNECT : OP_WRITE, writeTimeoutMillis);
    }

    /**
     * Pauses until a server socket has a connection to accept.
     *
     * @throws IOException if the endpoint is closed or the read timeout passes
     * @throws Pausable never: it marks the method as pausable
     */
    public void pauseUntilAcceptable() throws Pausable, IOException {
        await(OP_ACCEPT, readTimeoutMillis);
    }

    void await(int operation, long timeoutMillis) throws Pausable, IOException {
        if (!watch.await(operation, timeoutMillis, false)) {
            throw timedOut(operation, timeoutMillis);
        }
    }

    private static SocketTimeoutException timedOut(int operation, long millis) {
        String what = operation == OP_WRITE ? "the peer took nothing" : "nothing came from the peer";
        return new SocketTimeoutException(what + " for " + millis + " ms");
    }

    /**
     * Tells whether the channel is open.
     *
     * @return false once it is closed on this side
     */
    public boolean isOpen() {
        return watch.isOpen();
    }

    /**
     * Closes the channel. A task that waits for it gets an {@link IOException}. Closing again does nothing.
     *
     * @return what closing threw, or null
     */
    public IOException close() {
        return watch.close();
    }
}
