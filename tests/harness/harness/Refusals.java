package harness;

import java.util.Map;
import java.util.TreeMap;

/** Adds up what {@code trial.Trial} tried and what the runtime refused, so that refusing is no way to pass. */
final class Refusals {
    private static final double MAX_SHARE = 0.05;

    private final Map<String, Long> attempts = new TreeMap<>();
    private final Map<String, Long> refusals = new TreeMap<>();
    private final Map<String, Long> reasons = new TreeMap<>();

    void collect(Sandbox sandbox) throws ReflectiveOperationException {
        Class<?> counts = sandbox.loadClass("trial.Counts");
        add(counts, "ATTEMPTS", attempts);
        add(counts, "REFUSALS", refusals);
        add(counts, "REASONS", reasons);
    }

    static void expectNoneGroundless(Sandbox sandbox, String program) throws ReflectiveOperationException {
        Object complaint =
                ((Map<?, ?>) sandbox.loadClass("trial.Counts").getField("GROUNDLESS").get(null)).get(program);
        if (complaint != null) {
            throw new AssertionError(complaint);
        }
    }

    private static void add(Class<?> counts, String field, Map<String, Long> sums) throws ReflectiveOperationException {
        ((Map<?, ?>) counts.getField(field).get(null))
                .forEach((key, n) -> sums.merge((String) key, (Long) n, Long::sum));
    }

    void print() {
        reasons.forEach((reason, count) -> System.out.printf("%6d %s%n", count, reason));
        System.out.println("| Action | Times | Refused |");
        System.out.println("|---|---|---|");
        attempts.forEach((action, count) -> System.out.printf("| %s | %d | %d |%n", action, count, refused(action)));
    }

    void expectFew() {
        attempts.forEach((action, count) -> {
            if (refused(action) > count * MAX_SHARE) {
                throw new AssertionError("'" + action + "' was refused " + refused(action) + " times in " + count);
            }
        });
    }

    private long refused(String action) {
        return refusals.getOrDefault(action, 0L);
    }
}
