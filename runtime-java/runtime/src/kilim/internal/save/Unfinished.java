package kilim.internal.save;

import java.io.InvalidObjectException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import kilim.State;

/**
 * What is left to do for a stack that has been restored or copied. A serialiser fills a graph with cycles in its own
 * order, so a loop's collection may not be whole yet. And a program may set its static fields after it has read them.
 */
public final class Unfinished {
    private final List<Opening> loops = new ArrayList<>();
    private final List<Slot> entries = new ArrayList<>();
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
        final ClassTable table;
        final int reference;
        final Object value;

        Static(ClassTable table, int reference) {
            this.table = table;
            this.reference = reference;
            value = table.resolve(reference);
        }
    }

    Unfinished() {}

    /** Whether a static field that the frames hold was null, or has changed since it was read. */
    public boolean isStale() {
        for (Static each : statics) {
            if (each.value == null || each.table.resolve(each.reference) != each.value) {
                return true;
            }
        }
        return false;
    }

    /** Does what it can now, and leaves the rest. Returns this, or null if there will be nothing more to do. */
    public Unfinished attempt() {
        try {
            open();
            return statics.isEmpty() ? null : this;
        } catch (InvalidObjectException notYet) {
            return this;
        }
    }

    /** Opens the loops, and gives the frames their maps' own entries. If it throws, it may be called again. */
    public void open() throws InvalidObjectException {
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
        for (Slot slot : entries) {
            if (isLoopedOver(slot.entry.map())) {
                slot.type.setObject(slot.state, slot.field, ownEntry(slot.entry));
            }
        }
        entries.clear();
    }

    /** Throws if a static field that the frames hold is null. */
    public void requireStatics() throws InvalidObjectException {
        for (Static each : statics) {
            if (each.value == null) {
                throw new InvalidObjectException("a paused method of " + each.table.type.getName()
                                                 + " holds the object of the static field "
                                                 + each.table.references[each.reference] + ", which is null now");
            }
        }
    }

    /** Returns the loop that is to be opened. */
    Loop add(Bookmark bookmark, Object location) {
        loops.add(new Opening(bookmark, location));
        return loops.get(loops.size() - 1).loop;
    }

    /** Puts a value in a state. */
    void store(StateClass type, State state, int field, Object value) {
        if (value instanceof RestoredEntry) {
            entries.add(new Slot(type, state, field, (RestoredEntry) value));
        }
        type.setObject(state, field, value);
    }

    Object read(ClassTable table, int reference) {
        statics.add(new Static(table, reference));
        return statics.get(statics.size() - 1).value;
    }

    /** Nothing shows when any other map is whole, so its entries stay stand-ins. */
    private boolean isLoopedOver(Map<?, ?> map) {
        for (Opening each : loops) {
            if (each.bookmark.view.source == map) {
                return true;
            }
        }
        return false;
    }

    /** The entry that a loop has just given is looked for first, since a map may have only that one. */
    private Map.Entry<?, ?> ownEntry(RestoredEntry entry) {
        for (int i = loops.size() - 1; i >= 0; i--) {
            Loop loop = loops.get(i).loop;
            Map.Entry<?, ?> last = loop.map() == entry.map() ? (Map.Entry<?, ?>) loop.last() : null;
            if (last != null && entry.hasKey(last.getKey())) {
                return last;
            }
        }
        return entry.current();
    }
}
