package kilim.internal.save;

import java.util.List;
import java.util.Map;

/** Says what a map's entry is. An entry does not know its map, but a loop that gave it does. */
final class Entries {
    private Entries() {}

    /**
     * Returns a {@link RestoredEntry} for one that reads and writes its map, a {@link DetachedEntry} for one that has
     * its own value, the entry itself if it never changes, and null if that is not known. No serialiser could save one
     * of the JDK's, so for a save that is refused.
     */
    static Map.Entry<?, ?> describe(Map.Entry<?, ?> entry, List<Loop> loops, boolean isForSave) throws Refusal {
        if (entry instanceof RestoredEntry || entry instanceof DetachedEntry
                || entry.getClass().getName().equals("java.util.KeyValueHolder")) {
            return entry;
        }
        try {
            Map.Entry<?, ?> found = null;
            for (int i = loops.size() - 1; found == null && i >= 0; i--) {
                found = loops.get(i).describe(entry);
            }
            if (found == null && isForSave && Fields.isOfJdk(entry.getClass())) {
                throw new Refusal(
                        "is a " + entry.getClass().getName()
                        + ", and no loop that is under way shows of which map. Keep its key and its value instead");
            }
            return found;
        } catch (IllegalStateException removed) {
            throw new Refusal("is an entry that has been removed from its map", removed);
        }
    }
}
