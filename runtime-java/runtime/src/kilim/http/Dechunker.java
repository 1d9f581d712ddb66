package kilim.http;

import java.nio.ByteBuffer;
import kilim.nio.EndPoint;

/** Takes the framing out of a chunked body that a session streams, for an HTTP/1.0 client, which knows no chunks. */
final class Dechunker implements EndPoint.OutputFilter {
    private enum Expecting { FIRST_SIZE, SIZE, REST_OF_LINE, DATA, END_OF_DATA, TRAILERS, NO_FRAMING }

    private Expecting expecting = Expecting.FIRST_SIZE;
    private long size;

    @Override
    public int skip(ByteBuffer bytes) {
        if (expecting == Expecting.FIRST_SIZE) {
            expecting = startsWithSize(bytes) ? Expecting.SIZE : Expecting.NO_FRAMING;
        }
        if (expecting == Expecting.NO_FRAMING) {
            return bytes.remaining();
        }
        while (bytes.hasRemaining() && expecting != Expecting.DATA) {
            take(bytes.get());
        }
        return (int) Math.min(size, bytes.remaining());
    }

    /** A session that knows its client may leave the framing out itself. */
    private static boolean startsWithSize(ByteBuffer bytes) {
        int at = bytes.position();
        while (at < bytes.limit() && Grammar.hexValue(bytes.get(at)) >= 0) {
            at++;
        }
        return at > bytes.position() && (at == bytes.limit() || bytes.get(at) == '\r' || bytes.get(at) == ';');
    }

    private void take(byte next) {
        if (expecting == Expecting.SIZE && Grammar.hexValue(next) >= 0) {
            size = Math.multiplyExact(size, 16L) + Grammar.hexValue(next);
        } else if (expecting == Expecting.END_OF_DATA) {
            expecting = next == '\n' ? Expecting.SIZE : expecting;
        } else if (expecting != Expecting.TRAILERS) {
            Expecting afterLine = size == 0 ? Expecting.TRAILERS : Expecting.DATA;
            expecting = next == '\n' ? afterLine : Expecting.REST_OF_LINE;
        }
    }

    @Override
    public void sent(long count) {
        if (expecting == Expecting.DATA) {
            size = Math.max(size - count, 0);
            expecting = size == 0 ? Expecting.END_OF_DATA : expecting;
        }
    }
}
