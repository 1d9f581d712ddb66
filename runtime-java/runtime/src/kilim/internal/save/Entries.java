package kilim.internal.save;

import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Says what a map's entry is. An entry does not know its map, but a loop that gave it does. */
final class Entries {
    static final String ADVICE = "Keep its key and its value, or a copy made by new AbstractMap.SimpleEntry<>(entry)";

    /** By the entry that each gave last. */
    private final Map<Object, Loop> givers = new IdentityHashMap<>();
    /** One loop for each map, and the same by the map. */
    private final List<Loop> loops = new ArrayList<>();
    private final Map<Object, Loop> byMap = new IdentityHashMap<>();

    /** Whether there is a loop that no longer knows its map. */
    private boolean hasRest;

    /** Whether the value is a loop that may have given entries. */
    static boolean mayGive(Object value) {
        return value instanceof Rest || value instanceof Loop && ((Loop) value).map() != null;
    }

    /** Notes such a loop. */
    void add(Object iterator) {
        if (iterator instanceof Rest) {
            hasRest = true;
            return;
        }
        Loop loop = (Loop) iterator;
        givers.putIfAbsent(loop.last(), loop);
        if (byMap.put(loop.map(), loop) == null) {
            loops.add(loop);
        }
    }

    /** Whether a loop has just given it. */
    boolean isGiven(Object value) {
        return givers.containsKey(value);
    }

    /**
     * Returns a {@link RestoredEntry} for one that reads and writes its map, a {@link DetachedEntry} for one that has
     * its own value, another entry for one that never changes, and null if that is not known.
     */
    Map.Entry<?, ?> describe(Map.Entry<?, ?> entry) throws Refusal {
        Map<?, ?> written = entry instanceof DetachedEntry   ? ((DetachedEntry) entry).map
                            : entry instanceof RestoredEntry ? ((RestoredEntry) entry).map
                                                             : null;
        if (written != null && !hasRest && !byMap.containsKey(written)) { // it may be a static field's
            throw new Refusal("is an entry of a map whose loop has ended. " + ADVICE);
        }
        if (entry instanceof DetachedEntry || entry.getClass() == AbstractMap.SimpleImmutableEntry.class
                || entry.getClass().getName().equals("java.util.KeyValueHolder")) {
            return entry;
        }
        try {
            if (entry instanceof RestoredEntry) {
                return ((RestoredEntry) entry).describe();
            }
            Map.Entry<?, ?> found = givers.containsKey(entry) ? givers.get(entry).describe(entry) : null;
            for (int i = loops.size() - 1; found == null && i >= 0; i--) {
                found = loops.get(i).describe(entry);
            }
            return found;
        } catch (IllegalStateException removed) {
            throw new Refusal("is an entry that has been removed from its map", removed);
        }
    }

    /**
     * What a clone has for an entry, or null if it is like any other object. A node of a map that both have is shared.
     * Any other kind may have a value of its own, or change at its loop's next step.
     */
    Map.Entry<?, ?> copy(Map.Entry<?, ?> entry, Copies copies) throws Refusal {
        Loop giver = givers.get(entry);
        if (giver != null ? giver.givesNodes() && copies.turn(giver.map()) == giver.map()
                          : !copies.isMapped() && !(entry instanceof DetachedEntry)) {
            return entry;
        }
        Map.Entry<?, ?> described = entry instanceof DetachedEntry && !copies.isMapped() ? entry : describe(entry);
        if (described == null) {
            return null;
        }
        Object key = copies.turn(described.getKey());
        Object value = copies.turn(described.getValue());
        if (described instanceof RestoredEntry) {
            return new RestoredEntry(key, value, (Map<?, ?>) copies.turn(((RestoredEntry) described).map));
        }
        return described instanceof DetachedEntry
                ? new DetachedEntry(key, value, (Map<?, ?>) copies.turn(((DetachedEntry) described).map))
                : new AbstractMap.SimpleImmutableEntry<>(key, value);
    }
}
