package kilim.internal.save;

import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;

/**
 * The objects of a stack that belong to static fields, and so to no copy: what a paused method has read from one, and
 * what it has taken from that by a loop or an array's index.
 */
final class Statics {
    /** The table gives a reference times this, plus how many levels of elements lie between it and the value. */
    private static final int LEVELS = StaticPath.MOST_STEPS + 1;

    /** Each is null until there is one. The second says how far down each container has been gone through. */
    private Map<Object, StaticPath> paths;
    private Map<Object, Integer> searched;

    boolean isEmpty() {
        return paths == null;
    }

    Set<Object> objects() {
        return paths.keySet();
    }

    /** Null if it is not known to be one. */
    StaticPath pathTo(Object value) {
        return paths == null ? null : paths.get(value);
    }

    /** Whether one is among the parts of an array or a closure, or among theirs, for so many levels. */
    boolean areIn(Object holder, int levels) {
        Object[] parts = paths == null || holder == null || levels <= 0 ? null : Holders.partsOf(holder);
        for (int i = 0; parts != null && i < parts.length; i++) {
            if (paths.containsKey(parts[i]) || areIn(parts[i], levels - 1)) {
                return true;
            }
        }
        return false;
    }

    /** Notes what the site's static fields hold now. */
    void note(Site site, int place) {
        for (int field : site.statics) {
            StaticPath path = new StaticPath(site.twin.table, field / LEVELS, place);
            note(path.resolve(), path, field % LEVELS);
        }
    }

    /** Notes the elements of a loop's collection if that is one, as it may be where a caller has passed it down. */
    void noteLoop(Object iterator) {
        Object source = paths != null && iterator instanceof Loop ? ((Loop) iterator).source() : null;
        StaticPath path = source == null ? null : paths.get(source);
        if (path != null && path.steps < StaticPath.MOST_STEPS) {
            note(source, path, 1);
        }
    }

    /** An object keeps its shortest path. */
    private void note(Object value, StaticPath path, int levels) {
        if (!StaticPath.hasIdentity(value)) {
            return;
        }
        paths = paths == null ? new IdentityHashMap<>() : paths;
        paths.merge(value, path, (old, other) -> other.steps < old.steps ? other : old);
        searched = levels > 0 && searched == null ? new IdentityHashMap<>() : searched;
        if (levels > 0 && searched.getOrDefault(value, 0) < levels) {
            searched.put(value, levels);
            path.forEachPart(value, (part, itsPath) -> note(part, itsPath, levels - 1));
        }
    }
}
