package trial;

import java.util.HashMap;
import java.util.Map;

/** What has been tried and refused, for {@code harness.Refusals} to read. */
public final class Counts {
    public static final Map<String, Long> ATTEMPTS = new HashMap<>();
    public static final Map<String, Long> REFUSALS = new HashMap<>();
    public static final Map<String, Long> REASONS = new HashMap<>();
    /** For each program that has given no reason for a refusal, the first that it got. */
    public static final Map<String, String> GROUNDLESS = new HashMap<>();

    private Counts() {}

    static void attempt(String action) {
        ATTEMPTS.merge(action, 1L, Long::sum);
    }

    /** The program goes on, so that this hides no wrong result. */
    static void groundless(Class<?> program, String action, Exception refusal) {
        GROUNDLESS.putIfAbsent(
                program.getName(), "it has no reason to be refused, but " + action + " says: " + refusal);
    }

    static void refusal(String action, Exception refusal) {
        REFUSALS.merge(action, 1L, Long::sum);
        String reason = refusal.getMessage().replaceAll("\\S+\\(\\w+\\.java:\\d+\\)|'\\w+'|Random[\\w$]+", "_");
        REASONS.merge(action + ": " + reason.replaceAll("\\b(java|com)\\.[\\w.$]+", "_"), 1L, Long::sum);
    }
}
