package random;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Counts the outcomes, and keeps the faults by kind. */
final class Report {
    /** @param least how often it must occur for each hundred programs, which is about half of what is usual */
    record Outcome(String name, int least) {}

    static final Outcome BUILT = new Outcome("builds that passed", 80);
    static final Outcome STOPPED = new Outcome("builds that stopped", 70);
    static final Outcome CARRIED_EXACTLY = new Outcome("saves carried over edits that keep the course", 700);
    static final Outcome CARRIED = new Outcome("saves carried over other edits", 500);
    static final Outcome CARRIED_FAR = new Outcome("saves carried over several releases", 400);
    static final Outcome RESUMED = new Outcome("saves resumed without a record", 400);
    static final Outcome REFUSED = new Outcome("saves refused without a record", 3500);
    private static final List<Outcome> OUTCOMES =
            List.of(BUILT, STOPPED, CARRIED_EXACTLY, CARRIED, CARRIED_FAR, RESUMED, REFUSED);
    /** Fewer programs than these need not show every outcome, or every edit alone. */
    private static final int ENOUGH_PROGRAMS = 100;

    private final Map<String, Integer> counts = new TreeMap<>();
    private final Map<Edit, Integer> builtAlone = new EnumMap<>(Edit.class);
    private final Map<Edit, Integer> stoppedAlone = new EnumMap<>(Edit.class);
    private final Map<String, List<String>> faults = new TreeMap<>();

    void count(Outcome outcome) {
        counts.merge(outcome.name, 1, Integer::sum);
    }

    void countAlone(Edit edit, boolean built) {
        (built ? builtAlone : stoppedAlone).merge(edit, 1, Integer::sum);
    }

    void fault(String kind, String details) {
        faults.computeIfAbsent(kind, absent -> new ArrayList<>()).add(details);
    }

    /** Prints the shortest faults of each kind, and then the counts. Says whether all is well. */
    boolean print(int programs, int faultsOfEachKind) {
        faults.forEach((kind, all)
                               -> all.stream()
                                          .sorted(Comparator.comparingInt(String::length))
                                          .limit(faultsOfEachKind)
                                          .forEach(details -> System.out.println("=== " + kind + "\n" + details)));
        List<String> failures = new ArrayList<>();
        faults.forEach((kind, all) -> failures.add(kind + " (" + all.size() + ")"));
        System.out.println("Edits alone, built/stopped:");
        for (Edit edit : Edit.values()) {
            int built = builtAlone.getOrDefault(edit, 0);
            int stopped = stoppedAlone.getOrDefault(edit, 0);
            System.out.print(" " + edit + " " + built + "/" + stopped);
            if (programs >= ENOUGH_PROGRAMS && built + stopped == 0) {
                failures.add(edit + " was never made alone");
            }
        }
        System.out.println();
        for (Outcome outcome : OUTCOMES) {
            int count = counts.getOrDefault(outcome.name, 0);
            System.out.printf("%8d %s%n", count, outcome.name);
            if (programs >= ENOUGH_PROGRAMS && count * 100L < (long) outcome.least * programs) {
                failures.add("too few " + outcome.name);
            }
        }
        failures.forEach(failure -> System.out.println("failed: " + failure));
        return failures.isEmpty();
    }
}
