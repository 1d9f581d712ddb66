package kilim.internal.save;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Writes the references of the stored form. {@link ValueReader} reads them. */
final class ValueWriter {
    final List<Object> objects = new ArrayList<>();

    private final ByteWriter out;
    private final Object root;
    /** The loops of the frames so far, whose entries those may hold. */
    private final List<Loop> loops = new ArrayList<>(0);
    /** Each of these is null until there is one. */
    private Map<Object, Static> statics;
    private Map<Object, Integer> entries;
    /** Neighbouring values are often alike. */
    private Class<?> lastClass;
    private ClassFacts lastFacts;

    /** A static field, as the class of one of the places knows it. */
    private static final class Static {
        final int place;
        final String name;

        Static(int place, String name) {
            this.place = place;
            this.name = name;
        }
    }

    ValueWriter(ByteWriter out, Object root) {
        this.out = out;
        this.root = root;
    }

    /** From here on, an object that one of the site's static fields still holds is written as that field. */
    void noteStatics(Site site, int place) {
        for (int reference : site.statics) {
            Object value = site.twin.table.resolve(reference);
            if (value != null && !ClassFacts.of(value).isValue) {
                statics = statics == null ? new IdentityHashMap<>() : statics;
                statics.putIfAbsent(value, new Static(place, site.twin.table.references[reference]));
            }
        }
    }

    void noteLoops(Frame frame) {
        for (Variable variable : frame.site.objects) {
            Object value = variable.isIterator() ? frame.object(variable) : null;
            if (value instanceof Loop && ((Loop) value).map() != null) {
                loops.add((Loop) value);
            }
        }
    }

    /** The variable is null for a value that none holds. */
    void write(Object value, Variable variable) throws Refusal {
        if (value != null && variable != null && !factsOf(value).fits(variable)) {
            out.number(Format.RENAMED);
        }
        writeReference(value, 0);
    }

    private ClassFacts factsOf(Object value) {
        if (value.getClass() != lastClass) {
            lastFacts = ClassFacts.of(value);
            lastClass = value.getClass();
        }
        return lastFacts;
    }

    private void writeReference(Object value, int nesting) throws Refusal {
        Static field = statics == null ? null : statics.get(value);
        if (value == null || value == root) {
            out.number(value == null ? Format.NULL : Format.ROOT);
        } else if (field != null) {
            out.number(Format.STATIC);
            out.number(field.place);
            out.text(field.name);
        } else if (!factsOf(value).isSpecial || nesting >= Format.MAX_NESTING) {
            writeObject(value);
        } else if (value instanceof Map.Entry) {
            writeEntry((Map.Entry<?, ?>) value, nesting + 1);
        } else {
            writeLoop(value);
        }
    }

    private void writeObject(Object value) {
        out.number(factsOf(value).isReplaced ? Format.REPLACED_OBJECT : Format.OBJECT);
        objects.add(value);
    }

    private void writeLoop(Object iterator) throws Refusal {
        Object place = iterator instanceof Loop ? ((Loop) iterator).place() : iterator;
        if (place instanceof Rest) {
            out.number(Format.REST);
            writeAll(((Rest) place).remaining());
            writeReference(((Rest) place).failure, 1);
            return;
        }
        Bookmark bookmark = (Bookmark) place;
        Object source = bookmark.view.source;
        boolean isStatic = statics != null && statics.containsKey(source);
        if (!isStatic && !(source instanceof Serializable) && Fields.isOfJdk(source.getClass())) {
            throw new Refusal("is a " + source.getClass().getName()
                              + ", which cannot be saved. Loop over a copy of it, "
                              + "or call keySet(), values(), entrySet() or subList() in the head of the loop");
        }
        if (!bookmark.view.keepsOrder() || isStatic && ((Loop) iterator).allowsChanges() && !(source instanceof List)) {
            bookmark = bookmark.withKeys();
        }
        out.number(Format.LOOP);
        out.u1(bookmark.flags());
        writeReference(source, 1);
        if (bookmark.view.kind == View.SUBLIST) {
            out.number(bookmark.view.from);
            out.number(bookmark.view.to);
        }
        out.number(bookmark.index);
        out.number(bookmark.size);
        if (bookmark.keys != null) {
            writeAll(bookmark.keys);
        }
    }

    private void writeAll(Object[] elements) throws Refusal {
        out.number(elements.length);
        for (Object element : elements) {
            writeReference(element, 1);
        }
    }

    private void writeEntry(Map.Entry<?, ?> entry, int nesting) throws Refusal {
        entries = entries == null ? new IdentityHashMap<>() : entries;
        Integer known = entries.get(entry);
        if (known != null) {
            out.number(Format.EARLIER_ENTRY + known);
            return;
        }
        Map.Entry<?, ?> described = Entries.describe(entry, loops, true);
        if (described == null) {
            writeObject(entry);
            return;
        }
        boolean isLive = described instanceof RestoredEntry;
        boolean isDetached = described instanceof DetachedEntry;
        out.number(isLive ? Format.ENTRY : isDetached ? Format.DETACHED_ENTRY : Format.FIXED_ENTRY);
        writeReference(described.getKey(), nesting);
        writeReference(isLive ? ((RestoredEntry) described).savedValue() : described.getValue(), nesting);
        if (isLive || isDetached) {
            writeReference(isLive ? ((RestoredEntry) described).map() : ((DetachedEntry) described).map, nesting);
        }
        entries.put(entry, entries.size());
    }
}
