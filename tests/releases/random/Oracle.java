package random;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import random.Workflow.Role;

/**
 * Judges one resumed save by the model's identities, and by whole runs of both versions that were never saved. Each
 * check returns the fault, or null.
 *
 * @param before what the old version did up to the save
 * @param after what the new one did from there
 */
record Oracle(List<Event> oldRun, List<Event> newRun, List<Event> before, List<Event> after) {
    /** How often something happens in each of the four. */
    private record Count(int inOld, int inNew, int before, int after) {
        String fault() {
            if (before > 0 && before + after > Math.max(inOld, inNew)) {
                return "repeated";
            }
            return before + after < Math.min(inOld, inNew) ? "skipped" : null;
        }
    }

    /** It must do just what the new version does after the same step, with the same values. */
    String checkExact() {
        Event paused = before.get(before.size() - 1);
        long visits = before.stream().filter(paused::isAt).count();
        for (int i = 0; i < newRun.size(); i++) {
            if (newRun.get(i).isAt(paused) && --visits == 0) {
                List<Event> wanted = statements(newRun.subList(i + 1, newRun.size()));
                return wanted.equals(statements(after)) ? null : "inexact: wanted " + wanted;
            }
        }
        return "inexact: the new version never reaches " + paused;
    }

    /**
     * No step may run more often than in either version, or less often than in both. Steps are counted for each lap of
     * their loops, or in all if they have moved to other loops.
     *
     * <p>Here a step that is written otherwise is another step. Nobody can tell one that was reworded or extracted, and
     * also moved, from the removal of one and the addition of another, or one that was replaced from a new text.
     *
     * <p>A duplicate is a new step to the model, but the source need not show which of the two is the new one. So a
     * count must be wrong both when they are told apart and when they are not.
     *
     * <p>A save that may rightly escape a failure which both runs meet need not run what those run after it.
     */
    String checkCounts(Listing oldCode, Listing newCode, boolean mayEscapeFailure) {
        Function<Event, String> apart =
                faultsBy(event -> List.of(event.spellings(), event.duplicates()), oldCode, newCode);
        Function<Event, String> together = faultsBy(Event::spellings, oldCode, newCode);
        for (Event event : statements(oldRun)) {
            boolean isExcused = mayEscapeFailure && "skipped".equals(apart.apply(event));
            if (apart.apply(event) != null && together.apply(event) != null && !isExcused) {
                return apart.apply(event) + ": " + event;
            }
        }
        return null;
    }

    private Function<Event, String> faultsBy(Function<Event, Object> step, Listing oldCode, Listing newCode) {
        Function<Event, Object> lap = event -> List.of(step.apply(event), event.loops(), event.laps());
        Map<Object, Count> inAll = count(step);
        Map<Object, Count> byLap = count(lap);
        return event -> {
            String fault = byLap.get(lap.apply(event)).fault();
            String overall = inAll.get(step.apply(event)).fault();
            if (fault != null || overall == null) {
                return fault;
            }
            String spelling = event.spellings().get(0);
            return Collections.disjoint(oldCode.loopsAround(spelling), newCode.loopsAround(spelling)) ? overall : null;
        };
    }

    private Map<Object, Count> count(Function<Event, Object> key) {
        Map<Object, int[]> sums = new LinkedHashMap<>();
        List<List<Event>> parts = List.of(oldRun, newRun, before, after);
        for (int part = 0; part < parts.size(); part++) {
            for (Event event : parts.get(part)) {
                sums.computeIfAbsent(key.apply(event), absent -> new int[parts.size()])[part]++;
            }
        }
        Map<Object, Count> counts = new LinkedHashMap<>();
        sums.forEach((each, sum) -> counts.put(each, new Count(sum[0], sum[1], sum[2], sum[3])));
        return counts;
    }

    /** Says whether a kept lambda may give another text than it would have. Both are without their values. */
    interface Rewording {
        boolean allows(String kept, String called);
    }

    /** Each lambda that was kept must be called once, last first, with its own body and its own values. */
    String checkLambdas(Rewording rewording) {
        Deque<String> kept = new ArrayDeque<>();
        for (Event event : Stream.concat(before.stream(), after.stream()).toList()) {
            if (event.role() == Role.KEPT) {
                kept.push(event.text());
            } else if (event.role() == Role.CALLED) {
                String wanted = kept.isEmpty() ? "nothing" : kept.pop();
                String[] was = (wanted + ":").split(":", 2);
                String[] is = (event.text() + ":").split(":", 2);
                if (!wanted.equals(event.text()) && !(was[1].equals(is[1]) && rewording.allows(was[0], is[0]))) {
                    return "wrong lambda: " + event.text() + " for " + wanted;
                }
            }
        }
        return kept.isEmpty() ? null : "lambda not called: " + kept;
    }

    private static List<Event> statements(List<Event> events) {
        return events.stream().filter(event -> event.role() != Role.CALLED).toList();
    }
}
