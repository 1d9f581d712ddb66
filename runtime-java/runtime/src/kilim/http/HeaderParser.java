package kilim.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static kilim.http.HttpException.badRequest;

import java.util.Arrays;

/**
 * Parses a request line and header fields (RFC 9112, sections 2 to 6) into a request, as their bytes arrive. It looks
 * only at whole lines, in order, so the outcome cannot depend on how the bytes were split.
 *
 * <p>Values stay in the buffer as ranges. A string that the previous request had in the same place is used again, so a
 * client that repeats itself costs no allocation.
 */
final class HeaderParser {
    static final int NO_LENGTH = -1;

    private static final String PROTOCOL = "HTTP/";
    private static final int VERSION_LENGTH = "HTTP/1.1".length();

    /** About what a field's name and range take in memory, beside its text. */
    private static final int FIELD_BYTES = 64;
    private static final int INITIAL_RANGES = 16;

    // The request target's parts, as ranges of the buffer.
    int queryStart;
    int queryEnd;
    int fragmentStart;
    int fragmentEnd;

    /** The start and end of each field's value. */
    int[] valueRanges = new int[INITIAL_RANGES];

    /** The path, if it had anything to decode or resolve; or null. */
    RequestPath path;

    /** About how many bytes the strings and arrays that were made for this header take. */
    long footprint;

    int minorVersion = 1;
    long declaredLength = NO_LENGTH;
    boolean chunked;
    boolean expectsContinue;
    boolean asksToClose;
    boolean asksToKeepAlive;

    private final HttpRequest request;
    private final RequestBuffer input;

    private boolean inFields;
    private boolean hasHost;
    private boolean hasCoding;
    private boolean hasUnknownCoding;
    private int authorityStart;
    private int authorityEnd;
    private String lastMethod;
    private String lastPath;

    HeaderParser(HttpRequest request, RequestBuffer input) {
        this.request = request;
        this.input = input;
    }

    void reset() {
        if (footprint > HttpMsg.MAX_KEPT_BYTES) {
            request.keys = new String[INITIAL_RANGES / 2];
            valueRanges = new int[INITIAL_RANGES];
            lastMethod = null;
            lastPath = null;
        }
        footprint = 0;
        path = null;
        queryStart = 0;
        queryEnd = 0;
        fragmentStart = 0;
        fragmentEnd = 0;
        authorityEnd = 0;
        minorVersion = 1;
        declaredLength = NO_LENGTH;
        chunked = false;
        expectsContinue = false;
        asksToClose = false;
        asksToKeepAlive = false;
        inFields = false;
        hasHost = false;
        hasCoding = false;
        hasUnknownCoding = false;
    }

    /** Takes the lines that have arrived. Returns true once the header is complete. */
    boolean parse(int maxBytes) throws HttpException {
        while (true) {
            int start = input.at;
            int end = input.takeLine(maxBytes - start);
            if (end == RequestBuffer.INCOMPLETE) {
                return false;
            } else if (end == RequestBuffer.TOO_LONG) {
                throw new HttpException(inFields ? HttpResponse.ST_REQUEST_HEADER_FIELDS_TOO_LARGE
                                                 : HttpResponse.ST_REQUEST_URI_TOO_LONG,
                        "the header is longer than " + maxBytes + " bytes");
            } else if (inFields && end == start) {
                finish();
                return true;
            } else if (inFields) {
                parseField(input.bytes, start, end);
            } else if (end > start) {
                parseRequestLine(input.bytes, start, end);
                inFields = true;
            }
        }
    }

    private void parseRequestLine(byte[] bytes, int start, int end) throws HttpException {
        int methodEnd = Grammar.skipToken(bytes, start, end);
        int targetEnd = end - VERSION_LENGTH - 1;
        if (methodEnd == start || targetEnd <= methodEnd + 1 || bytes[methodEnd] != ' ' || bytes[targetEnd] != ' ') {
            throw badRequest("the request line is not a method, a target and a version");
        }
        if (!Grammar.spells(bytes, start, methodEnd, lastMethod)) {
            lastMethod = new String(bytes, start, methodEnd - start, UTF_8);
        }
        request.method = lastMethod;
        footprint += end - start;
        parseVersion(bytes, targetEnd + 1);
        parseTarget(bytes, methodEnd + 1, targetEnd);
    }

    private void parseVersion(byte[] bytes, int start) throws HttpException {
        int major = start + PROTOCOL.length();
        if (!Grammar.spells(bytes, start, major, PROTOCOL) || !Grammar.isDigit(bytes[major]) || bytes[major + 1] != '.'
                || !Grammar.isDigit(bytes[major + 2])) {
            throw badRequest("the request line does not end with an HTTP version");
        }
        if (bytes[major] != '1') {
            throw new HttpException(HttpResponse.ST_HTTP_VERSION_NOT_SUPPORTED, "this server speaks HTTP/1.1");
        }
        minorVersion = bytes[major + 2] - '0';
    }

    private void parseTarget(byte[] bytes, int start, int end) throws HttpException {
        for (int i = start; i < end; i++) {
            if (Grammar.isBlank(bytes[i]) || Grammar.isControl(bytes[i])) {
                throw badRequest("the request target holds a space or a control character");
            }
        }
        boolean hasNoPath = "CONNECT".equals(lastMethod)
                                    ? isHost(bytes, start, end)
                                    : "OPTIONS".equals(lastMethod) && Grammar.spells(bytes, start, end, "*");
        if (hasNoPath) {
            request.uriPath = new String(bytes, start, end - start, UTF_8);
            return;
        }
        int pathStart = bytes[start] == '/' ? start : parseSchemeAndAuthority(bytes, start, end);
        queryEnd = Grammar.find(bytes, pathStart, end, '#');
        fragmentStart = Math.min(queryEnd + 1, end);
        fragmentEnd = end;
        int pathEnd = Grammar.find(bytes, pathStart, queryEnd, '?');
        queryStart = Math.min(pathEnd + 1, queryEnd);
        request.uriPath = pathEnd == pathStart ? "/" : decodePath(bytes, pathStart, pathEnd);
    }

    /** Returns where the path of an absolute URI starts. */
    private int parseSchemeAndAuthority(byte[] bytes, int start, int end) throws HttpException {
        authorityStart = Math.min(Grammar.find(bytes, start, end, ':') + "://".length(), end);
        authorityEnd = Grammar.skipHost(bytes, authorityStart, end);
        boolean isHttp = Grammar.spellsAnyCase(bytes, start, authorityStart, "http://")
                         || Grammar.spellsAnyCase(bytes, start, authorityStart, "https://");
        if (!isHttp || !isHost(bytes, authorityStart, authorityEnd)
                || authorityEnd < end && "/?#".indexOf(bytes[authorityEnd]) < 0) {
            throw badRequest("the request target is neither a path nor an HTTP URI");
        }
        return authorityEnd;
    }

    /** Whether a range is a host that is not empty, with or without a port. */
    private static boolean isHost(byte[] bytes, int start, int end) {
        return start < end && bytes[start] != ':' && Grammar.skipHost(bytes, start, end) == end;
    }

    private String decodePath(byte[] bytes, int start, int end) throws HttpException {
        if (!RequestPath.isPlain(bytes, start, end)) {
            path = new RequestPath(bytes, start, end);
            footprint += end - start + (path.segments == null ? 0 : (long) FIELD_BYTES * path.segments.length);
            return path.text;
        }
        if (!Grammar.spells(bytes, start, end, lastPath)) {
            lastPath = new String(bytes, start, end - start, UTF_8);
        }
        return lastPath;
    }

    /** Checks a header or trailer line, and returns the index of its colon. */
    static int checkField(byte[] bytes, int start, int end) throws HttpException {
        int colon = Grammar.skipToken(bytes, start, end);
        if (colon == start || bytes[colon] != ':') {
            throw badRequest("a field does not start with a name and a colon");
        }
        checkText(bytes, colon, end);
        return colon;
    }

    static void checkText(byte[] bytes, int start, int end) throws HttpException {
        for (int i = start; i < end; i++) {
            if (Grammar.isControl(bytes[i])) {
                throw badRequest("a line holds a control character");
            }
        }
    }

    private void parseField(byte[] bytes, int start, int lineEnd) throws HttpException {
        int colon = checkField(bytes, start, lineEnd);
        int value = Grammar.skipBlanks(bytes, colon + 1, lineEnd);
        int end = Grammar.trimEnd(bytes, value, lineEnd);
        if (Grammar.spellsAnyCase(bytes, start, colon, "host")) {
            if (hasHost || !isHost(bytes, value, end)) {
                throw badRequest("the Host field is repeated, empty or malformed");
            }
            hasHost = true;
            if (authorityEnd > 0) { // an absolute target overrides the field
                value = authorityStart;
                end = authorityEnd;
            }
        } else if (Grammar.spellsAnyCase(bytes, start, colon, "connection")) {
            asksToClose |= Grammar.lists(bytes, value, end, "close");
            asksToKeepAlive |= Grammar.lists(bytes, value, end, "keep-alive");
        } else if (Grammar.spellsAnyCase(bytes, start, colon, "content-length")) {
            parseLength(bytes, value, end);
        } else if (Grammar.spellsAnyCase(bytes, start, colon, "transfer-encoding")) {
            parseCodings(bytes, value, end);
        } else if (Grammar.spellsAnyCase(bytes, start, colon, "expect") && minorVersion > 0 && value < end) {
            expectsContinue = Grammar.spellsAnyCase(bytes, value, end, "100-continue");
            if (!expectsContinue) {
                throw new HttpException(HttpResponse.ST_EXPECTATION_FAILED, "only 100-continue can be expected");
            }
        }
        record(start, colon, value, end);
    }

    private void record(int nameStart, int nameEnd, int valueStart, int valueEnd) {
        int index = request.nFields++;
        footprint += FIELD_BYTES + nameEnd - nameStart;
        if (index == request.keys.length) {
            request.keys = Arrays.copyOf(request.keys, 2 * index + 1);
        }
        if (2 * index == valueRanges.length) {
            valueRanges = Arrays.copyOf(valueRanges, 4 * index);
        }
        if (!Grammar.spells(input.bytes, nameStart, nameEnd, request.keys[index])) {
            request.keys[index] = new String(input.bytes, nameStart, nameEnd - nameStart, UTF_8);
        }
        valueRanges[2 * index] = valueStart;
        valueRanges[2 * index + 1] = valueEnd;
    }

    private void parseLength(byte[] bytes, int start, int end) throws HttpException {
        long length = 0;
        int at = start;
        while (at < end && Grammar.isDigit(bytes[at]) && length <= (Long.MAX_VALUE - (bytes[at] - '0')) / 10) {
            length = length * 10 + bytes[at++] - '0';
        }
        if (at == start || at < end) {
            throw badRequest("Content-Length is not a number of bytes");
        }
        if (declaredLength != NO_LENGTH && declaredLength != length) {
            throw badRequest("two Content-Length fields disagree");
        }
        declaredLength = length;
    }

    private void parseCodings(byte[] bytes, int start, int end) throws HttpException {
        hasCoding = true;
        int at = Grammar.skipBlanks(bytes, start, end);
        while (at < end) {
            int comma = Grammar.find(bytes, at, end, ',');
            if (comma > at) {
                if (chunked) {
                    throw badRequest("a transfer coding follows chunked");
                }
                chunked = Grammar.spellsAnyCase(bytes, at, Grammar.trimEnd(bytes, at, comma), "chunked");
                hasUnknownCoding |= !chunked;
            }
            at = Grammar.skipBlanks(bytes, comma + 1, end);
        }
    }

    private void finish() throws HttpException {
        if (hasCoding && (!chunked || declaredLength != NO_LENGTH || minorVersion == 0)) {
            throw badRequest("Transfer-Encoding must end with chunked, in HTTP/1.1 and without Content-Length");
        }
        if (hasUnknownCoding) {
            throw new HttpException(HttpResponse.ST_NOT_IMPLEMENTED, "chunked is the only transfer coding here");
        }
        if (!hasHost && minorVersion > 0) {
            throw badRequest("the Host field is missing");
        }
        Arrays.fill(request.keys, request.nFields, request.keys.length, null);
    }
}
