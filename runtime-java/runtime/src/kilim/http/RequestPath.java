package kilim.http;

import static kilim.http.HttpException.badRequest;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Decodes the path of a request, and resolves its dot segments (RFC 3986, section 5.2.4). Immutable. */
final class RequestPath {
    /** The whole path, which starts with exactly one slash and holds no dot segment. */
    final String text;

    /** The decoded segments, split where the client wrote a slash; or null if no route may match them. */
    final String[] segments;

    RequestPath(byte[] bytes, int start, int end) throws HttpException {
        for (int at = Grammar.find(bytes, start, end, '%'); at < end; at = Grammar.find(bytes, at + 1, end, '%')) {
            if (Grammar.escapedByte(bytes, at, end) <= 0) {
                throw badRequest("the path holds a broken percent escape or %00");
            }
        }
        List<String> sent = new ArrayList<>();
        int slash = start;
        while (slash < end) {
            int next = Grammar.find(bytes, slash + 1, end, '/');
            sent.add(Grammar.decode(bytes, slash + 1, next, '+'));
            slash = next;
        }
        text = "/" + String.join("/", resolve(split(String.join("/", sent))));
        if (text.indexOf('\\') >= 0 && (text.charAt(1) == '\\' || hasDots(split(text.replace('\\', '/'))))) {
            throw badRequest("a backslash would take the path out of its folder on Windows");
        }
        List<String> kept = resolve(sent);
        while (!kept.isEmpty() && kept.get(kept.size() - 1).isEmpty()) {
            kept.remove(kept.size() - 1);
        }
        // With dots behind an encoded slash, a route would see another path than a check of uriPath did.
        boolean agrees = Arrays.equals(RoutePattern.split(text), RoutePattern.split("/" + String.join("/", kept)));
        segments = agrees ? kept.toArray(new String[0]) : null;
    }

    /** Whether a path means just what it spells, as nearly all do. */
    static boolean isPlain(byte[] bytes, int start, int end) {
        for (int i = start + 1; i < end; i++) {
            byte next = bytes[i];
            if (next == '%' || next == '\\' || next == '.' && bytes[i - 1] == '/' || next == '/' && i == start + 1) {
                return false;
            }
        }
        return true;
    }

    private static List<String> split(String path) {
        return Arrays.asList(path.split("/", -1));
    }

    private static boolean hasDots(List<String> parts) {
        return parts.contains("..") || parts.contains(".");
    }

    /** Empty segments at the start go too, or what follows the first slash would be an absolute file name. */
    private static List<String> resolve(List<String> parts) {
        List<String> kept = new ArrayList<>();
        boolean endsWithDots = false;
        for (String part : parts) {
            endsWithDots = part.equals(".") || part.equals("..");
            if (part.equals("..") && !kept.isEmpty()) {
                kept.remove(kept.size() - 1);
            } else if (!endsWithDots && !(part.isEmpty() && kept.isEmpty())) {
                kept.add(part);
            }
        }
        if (endsWithDots) {
            kept.add("");
        }
        return kept;
    }
}
