package kilim.http;

import static kilim.http.HttpException.badRequest;

/**
 * Finds the end of a request's body as its bytes arrive (RFC 9112, sections 6 and 7). Chunks are joined in place,
 * straight after the header. Chunk extensions and trailers are checked and dropped; together they may be as long as a
 * header.
 */
final class BodyParser {
    /** This much of each chunk's size line does not count against the limit: 16 digits and CRLF. */
    private static final int FREE_LINE_BYTES = 18;

    private enum Expecting { CONTENT, CHUNK_SIZE, CHUNK_DATA, CHUNK_END, TRAILER, NOTHING }

    private final HttpRequest request;
    private final RequestBuffer input;

    private Expecting expecting = Expecting.NOTHING;
    private int maxBytes;
    private int metadataLeft;
    private int chunkLeft;

    BodyParser(HttpRequest request, RequestBuffer input) {
        this.request = request;
        this.input = input;
    }

    /** Prepares for the body that a complete header announces. */
    void start(HeaderParser header, HttpLimits limits) throws HttpException {
        maxBytes = limits.maxBodyBytes;
        metadataLeft = limits.maxHeaderBytes;
        checkSize(header.declaredLength);
        request.contentOffset = input.at;
        request.contentLength = (int) Math.max(header.declaredLength, 0);
        if (header.chunked) {
            expecting = Expecting.CHUNK_SIZE;
        } else {
            expecting = request.contentLength > 0 ? Expecting.CONTENT : Expecting.NOTHING;
        }
    }

    boolean isComplete() {
        return expecting == Expecting.NOTHING;
    }

    /** The most that the buffer may have to hold. */
    int maxCapacity() {
        return expecting == Expecting.CONTENT ? end()
                                              : request.contentOffset + maxBytes + metadataLeft + FREE_LINE_BYTES;
    }

    /** Takes the bytes that have arrived. Returns true once the body is complete. */
    boolean parse() throws HttpException {
        if (expecting == Expecting.CONTENT) {
            if (input.filled() >= end()) {
                input.at = end();
                expecting = Expecting.NOTHING;
            }
        } else if (!isComplete()) {
            boolean advanced = true;
            while (advanced && !isComplete()) {
                advanced = expecting == Expecting.CHUNK_DATA ? takeChunkData() : takeLine();
            }
            input.discardFrom(end());
        }
        return isComplete();
    }

    private int end() {
        return request.contentOffset + request.contentLength;
    }

    private boolean takeChunkData() {
        int count = Math.min(chunkLeft, input.filled() - input.at);
        if (input.at != end()) {
            System.arraycopy(input.bytes, input.at, input.bytes, end(), count);
        }
        input.at += count;
        request.contentLength += count;
        chunkLeft -= count;
        if (chunkLeft == 0) {
            expecting = Expecting.CHUNK_END;
        }
        return chunkLeft == 0;
    }

    private boolean takeLine() throws HttpException {
        int free = expecting == Expecting.CHUNK_SIZE ? FREE_LINE_BYTES : 2;
        int start = input.at;
        int end = input.takeLine(expecting == Expecting.CHUNK_END ? free : free + metadataLeft);
        if (end == RequestBuffer.INCOMPLETE) {
            return false;
        } else if (end == RequestBuffer.TOO_LONG) {
            throw expecting == Expecting.CHUNK_END ? badRequest("a chunk is longer than its size")
                                                   : new HttpException(HttpResponse.ST_REQUEST_HEADER_FIELDS_TOO_LARGE,
                                                           "the chunk extensions and trailers are too long");
        }
        metadataLeft -= Math.max(input.at - start - free, 0);
        if (expecting == Expecting.CHUNK_SIZE) {
            chunkLeft = chunkSize(input.bytes, start, end);
            checkSize((long) request.contentLength + chunkLeft);
            expecting = chunkLeft == 0 ? Expecting.TRAILER : Expecting.CHUNK_DATA;
        } else if (expecting == Expecting.CHUNK_END) {
            expecting = Expecting.CHUNK_SIZE;
        } else if (end > start) {
            HeaderParser.checkField(input.bytes, start, end);
        } else {
            expecting = Expecting.NOTHING;
        }
        return true;
    }

    /** The size that a chunk's first line gives. {@code end} is the index of its CR. */
    static int chunkSize(byte[] bytes, int start, int end) throws HttpException {
        long size = 0;
        int at = start;
        while (at < end && Grammar.hexValue(bytes[at]) >= 0) {
            size = size * 16 + Grammar.hexValue(bytes[at++]);
            if (size > Integer.MAX_VALUE) {
                throw badRequest("a chunk size overflows");
            }
        }
        if (at == start || at < end && bytes[Grammar.skipBlanks(bytes, at, end)] != ';') {
            throw badRequest("a chunk does not start with its size");
        }
        HeaderParser.checkText(bytes, at, end);
        return (int) size;
    }

    private void checkSize(long size) throws HttpException {
        if (size > maxBytes) {
            throw new HttpException(
                    HttpResponse.ST_REQUEST_ENTITY_TOO_LARGE, "the body is longer than " + maxBytes + " bytes");
        }
    }
}
