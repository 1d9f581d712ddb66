package trial;

import java.util.HashMap;
import java.util.Map;

/** What has been tried and refused, for {@code harness.Refusals} to read. */
public final class Counts {
    public static final Map<String, Long> ATTEMPTS = new HashMap<>();
    public static final Map<String, Long> REFUSALS = new HashMap<>();
    public static final Map<String, Long> REASONS = new HashMap<>();

    private Counts() {}

    static void attempt(String action) {
        ATTEMPTS.merge(action, 1L, Long::sum);
    }

    static void refusal(String action, Exception refusal) {
        REFUSALS.merge(action, 1L, Long::sum);
        String reason = refusal.getMessage().replaceAll("\\S+\\(\\w+\\.java:\\d+\\)|'\\w+'|Random[\\w$]+", "_");
        REASONS.merge(action + ": " + reason.replaceAll("\\b(java|com)\\.[\\w.$]+", "_"), 1L, Long::sum);
    }
}
