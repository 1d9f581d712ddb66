package kilim.internal.save;

import java.io.InvalidObjectException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kilim.State;

/**
 * What is left to do for a stack that has been restored or copied. A serialiser fills a graph with cycles in its own
 * order, so a loop's collection may not be whole yet. And a program may set its static fields after it has read them.
 */
public final class Unfinished {
    private final List<Opening> loops = new ArrayList<>();
    private final List<RestoredEntry> entries = new ArrayList<>();
    private final List<Slot> slots = new ArrayList<>();
    private final List<Static> statics = new ArrayList<>();
    private int opened;

    private static final class Opening {
        final Loop loop = new Loop();
        final Bookmark bookmark;
        final Object location;

        Opening(Bookmark bookmark, Object location) {
            this.bookmark = bookmark;
            this.location = location;
        }
    }

    /** A field of a state that holds a stand-in for an entry. */
    private static final class Slot {
        final StateClass type;
        final State state;
        final int field;
        final RestoredEntry entry;

        Slot(StateClass type, State state, int field, RestoredEntry entry) {
            this.type = type;
            this.state = state;
            this.field = field;
            this.entry = entry;
        }
    }

    private static final class Static {
        final StaticPath path;
        final Object value;

        Static(StaticPath path) {
            this.path = path;
            value = path.resolve();
        }
    }

    Unfinished() {}

    /** Whether a static field that the frames hold was null, or has changed since it was read. */
    public boolean isStale() {
        for (Static each : statics) {
            if (each.value == null || each.path.resolve() != each.value) {
                return true;
            }
        }
        return false;
    }

    /** Does what it can now, and leaves the rest. Returns this, or null if there will be nothing more to do. */
    public Unfinished attempt() {
        try {
            openLoops();
            bindEntries(false);
            return statics.isEmpty() && entries.isEmpty() ? null : this;
        } catch (InvalidObjectException notYet) {
            return this;
        }
    }

    /** Opens the loops, and gives the frames their maps' own entries. If it throws, it may be called again. */
    public void open() throws InvalidObjectException {
        openLoops();
        bindEntries(true);
    }

    /** Throws if an object that the frames hold is not where a static field had it. */
    public void requireStatics() throws InvalidObjectException {
        for (Static each : statics) {
            if (each.value == null) {
                boolean isWhole = each.path.steps == 0;
                throw new InvalidObjectException("a paused method of " + each.path.table.type.getName() + " holds "
                                                 + (isWhole ? "the object" : "an element") + " of the static field "
                                                 + each.path.fieldName()
                                                 + (isWhole ? ", which is null now" : ", which lacks it now"));
            }
        }
    }

    /** Returns the loop that is to be opened. */
    Loop add(Bookmark bookmark, Object location) {
        loops.add(new Opening(bookmark, location));
        return loops.get(loops.size() - 1).loop;
    }

    /** Returns the entry, which is to be bound. */
    RestoredEntry add(RestoredEntry entry) {
        entries.add(entry);
        return entry;
    }

    /** Puts a stand-in in a state, where the map's own entry is to take its place. */
    void store(StateClass type, State state, int field, RestoredEntry entry) {
        type.setObject(state, field, entry);
        slots.add(new Slot(type, state, field, entry));
    }

    Object read(StaticPath path) {
        statics.add(new Static(path));
        return statics.get(statics.size() - 1).value;
    }

    private void openLoops() throws InvalidObjectException {
        for (; opened < loops.size(); opened++) {
            Opening next = loops.get(opened);
            try {
                next.loop.reopen(next.bookmark);
            } catch (Refusal refusal) {
                throw refusal.into(
                        new InvalidObjectException("the loop at " + next.location
                                                   + " cannot go on, since its collection " + refusal.getMessage()));
            }
        }
    }

    /**
     * An open loop shows that its map is whole. The map's own entry takes the place of a stand-in only if a loop has
     * just given it, since nothing else could say later whose it is.
     */
    private void bindEntries(boolean areAllWhole) {
        if (entries.isEmpty()) {
            return;
        }
        Map<Object, OwnEntries> maps = new IdentityHashMap<>();
        Set<Object> given = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Opening each : loops) {
            Map<?, ?> map = each.loop.map();
            OwnEntries own = map == null ? null : maps.computeIfAbsent(map, same -> new OwnEntries(map));
            if (own != null && each.loop.last() != null) {
                each.loop.replaceLast(own.prefer((Map.Entry<?, ?>) each.loop.last()));
                given.add(each.loop.last());
            }
        }
        bind(maps);
        for (Slot slot : slots) {
            if (given.contains(slot.entry.current())) {
                slot.type.setObject(slot.state, slot.field, slot.entry.current());
            }
        }
        slots.clear();
        if (areAllWhole) {
            entries.forEach(entry -> maps.computeIfAbsent(entry.map, same -> new OwnEntries(entry.map)));
            bind(maps);
        }
    }

    private void bind(Map<Object, OwnEntries> maps) {
        for (RestoredEntry entry : entries) {
            if (maps.containsKey(entry.map)) {
                entry.bind(maps.get(entry.map).find(entry.getKey()));
            }
        }
        entries.removeIf(RestoredEntry::isBound);
    }
}
