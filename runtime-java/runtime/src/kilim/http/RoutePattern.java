package kilim.http;

import java.util.Arrays;

/** The compiled form of a route's URI, such as {@code /users/{id}/posts?from/to/*}. Immutable. */
final class RoutePattern {
    private static final String MORE = "*";
    private static final String[] NONE = {};

    /** How many strings a match captures. */
    final int captures;

    private final String[] segments;
    private final boolean allowsMoreSegments;
    private final String[] queryKeys;
    private final boolean allowsMoreKeys;

    RoutePattern(String uri) {
        int question = uri.indexOf('?');
        String[] path = split(question < 0 ? uri : uri.substring(0, question));
        String[] query = question < 0 ? NONE : split(uri.substring(question + 1));
        segments = withoutStar(path);
        queryKeys = withoutStar(query);
        allowsMoreSegments = segments.length < path.length;
        allowsMoreKeys = queryKeys.length < query.length;
        captures = (int) Arrays.stream(segments).filter(RoutePattern::isCapture).count() + queryKeys.length;
    }

    /** The parts between slashes. A leading slash and trailing ones make no part. */
    static String[] split(String path) {
        String relative = path.startsWith("/") ? path.substring(1) : path;
        return relative.isEmpty() ? NONE : relative.split("/");
    }

    private static String[] withoutStar(String[] parts) {
        int last = parts.length - 1;
        return last >= 0 && MORE.equals(parts[last]) ? Arrays.copyOf(parts, last) : parts;
    }

    private static boolean isCapture(String segment) {
        return segment.startsWith("{");
    }

    /** The captured segments and then the captured query values, or null if the request does not match. */
    String[] match(String[] path, KeyValues query) {
        if (!fits(path.length, segments.length, allowsMoreSegments)
                || !fits(query.count, queryKeys.length, allowsMoreKeys)) {
            return null;
        }
        String[] captured = new String[captures];
        int count = 0;
        for (int i = 0; i < segments.length; i++) {
            if (isCapture(segments[i])) {
                captured[count++] = path[i];
            } else if (!segments[i].equals(path[i])) {
                return null;
            }
        }
        for (String key : queryKeys) {
            int index = query.indexOf(key);
            if (index < 0) {
                return null;
            }
            captured[count++] = query.values[index];
        }
        return captured;
    }

    private static boolean fits(int actual, int required, boolean allowsMore) {
        return actual == required || allowsMore && actual > required;
    }
}
