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
    private final Statics statics = new Statics();
    /** Each of these is null until there is one. The second numbers the entries and holders that are written. */
    private Entries entries;
    private Map<Object, Integer> written;
    /** Neighbouring values are often alike. */
    private Class<?> lastClass;
    private ClassFacts lastFacts;

    ValueWriter(ByteWriter out, Object root) {
        this.out = out;
        this.root = root;
    }

    /** From here on, an object that one of the site's static fields still holds is written as that field. */
    void noteStatics(Site site, int place) {
        statics.noteFields(site, place);
    }

    /** Notes what the frame's loops have in hand. */
    void noteLoops(Frame frame) {
        statics.noteElements(frame);
        for (int i = 0; frame.site.hasIterators && i < frame.site.objects.length; i++) {
            Object value = frame.object(frame.site.objects[i]);
            if (value instanceof Loop && ((Loop) value).map() != null) {
                entries().add((Loop) value);
            }
        }
    }

    /** The variable is null for a value that none holds. */
    void write(Object value, Variable variable) throws Refusal {
        if (value != null && variable != null && !factsOf(value).fits(variable)) {
            out.number(Format.RENAMED);
        }
        boolean isOwnArray = variable != null && variable.value.origin == Variable.Origin.TEMPORARY;
        if (isOwnArray && statics.areIn(value, Format.HOLDER_LEVELS)) {
            writeHolder(value, true, 1);
        } else {
            writeReference(value, 0);
        }
    }

    private Entries entries() {
        entries = entries == null ? new Entries() : entries;
        return entries;
    }

    private ClassFacts factsOf(Object value) {
        if (value.getClass() != lastClass) {
            lastFacts = ClassFacts.of(value);
            lastClass = value.getClass();
        }
        return lastFacts;
    }

    private void writeReference(Object value, int nesting) throws Refusal {
        StaticPath path = statics.pathTo(value);
        if (value == null || value == root) {
            out.number(value == null ? Format.NULL : Format.ROOT);
        } else if (path != null) {
            writeStatic(path);
        } else if (!statics.isEmpty() && statics.areIn(value, Format.HOLDER_LEVELS - nesting)) {
            writeHolder(value, false, nesting + 1);
        } else if (!factsOf(value).isSpecial || nesting >= Format.MAX_NESTING) {
            writeObject(value);
        } else if (value instanceof Map.Entry) {
            writeEntry((Map.Entry<?, ?>) value, nesting + 1);
        } else {
            writeLoop(value);
        }
    }

    private void writeObject(Object value) throws Refusal {
        if (factsOf(value).isIterator) {
            throw new Refusal("holds a " + value.getClass().getName() + ", whose position cannot be saved");
        }
        out.number(factsOf(value).isReplaced ? Format.REPLACED_OBJECT : Format.OBJECT);
        objects.add(value);
    }

    private void writeStatic(StaticPath path) throws Refusal {
        out.number(Format.STATIC);
        out.number(path.place);
        out.text(path.fieldName());
        out.number(path.part);
        if (path.part != StaticPath.WHOLE) {
            out.number(path.index + 1);
        }
        if (path.index == StaticPath.BY_KEY && path.key == null) {
            out.number(Format.NULL);
        } else if (path.index == StaticPath.BY_KEY) {
            writeObject(path.key);
        }
    }

    /** The serialiser gets the holder without the static parts, unless something else may refer to it too. */
    private void writeHolder(Object holder, boolean isTemporary, int nesting) throws Refusal {
        if (writeEarlier(holder)) {
            return;
        }
        Object[] parts = Holders.partsOf(holder);
        Object[] others = parts.clone();
        int count = 0;
        for (int i = 0; i < parts.length; i++) {
            if (statics.pathTo(parts[i]) != null || statics.areIn(parts[i], Format.HOLDER_LEVELS - nesting)) {
                others[i] = null;
                count++;
            }
        }
        out.number(Format.HOLDER);
        writeObject(Closure.isLambda(holder)                    ? Holders.with(holder, others)
                    : isTemporary && holder instanceof Object[] ? others
                                                                : holder);
        out.number(count);
        for (int i = 0; i < parts.length; i++) {
            if (others[i] != parts[i]) {
                out.number(i);
                writeReference(parts[i], nesting);
            }
        }
        written.put(holder, written.size());
    }

    private void writeLoop(Object iterator) throws Refusal {
        try {
            Object place = iterator instanceof Loop ? ((Loop) iterator).place() : iterator;
            boolean isStatic = iterator instanceof Loop && statics.pathTo(((Loop) iterator).view().source) != null;
            if (place instanceof Rest) {
                writeRest((Rest) place, isStatic);
            } else {
                writeBookmark(fitForStoring((Bookmark) place, isStatic, ((Loop) iterator).allowsChanges()));
            }
        } catch (Refusal refusal) {
            throw refusal.about("the collection of ");
        }
    }

    private void writeRest(Rest rest, boolean isStatic) throws Refusal {
        Object[] elements = rest.remaining();
        out.number(Format.REST);
        out.number(elements.length);
        for (Object element : elements) {
            if (isStatic && element != null && !factsOf(element).isValue) {
                throw new Refusal("is a static field's, and has changed under the loop");
            }
            writeReference(element, 1);
        }
        writeReference(rest.failure, 1);
    }

    /** A static collection is not stored, so keys can find their places in it only if they equal their copies. */
    private Bookmark fitForStoring(Bookmark bookmark, boolean isStatic, boolean allowsChanges) throws Refusal {
        Object source = bookmark.view.source;
        if (!isStatic && !(source instanceof Serializable) && Fields.isOfJdk(source.getClass())) {
            throw new Refusal("is a " + source.getClass().getName()
                              + ", which cannot be saved. Loop over a copy of it, "
                              + "or call keySet(), values(), entrySet() or subList() in the head of the loop");
        }
        boolean keepsOrder = bookmark.view.keepsOrder();
        if (bookmark.hasFailed() || keepsOrder && !(isStatic && allowsChanges && !(source instanceof List))) {
            return bookmark;
        }
        Bookmark keyed = bookmark.withKeys();
        for (int i = keyed.behind(); isStatic && i < keyed.keys.length; i++) {
            if (keyed.keys[i] != null && !factsOf(keyed.keys[i]).hasEquals) {
                if (keepsOrder) {
                    return bookmark;
                }
                throw new Refusal("is a static field's, and has no order by which to find a "
                                  + keyed.keys[i].getClass().getName() + " again, which has no equals(). Use a "
                                  + "LinkedHashSet or a LinkedHashMap");
            }
        }
        return keyed;
    }

    private void writeBookmark(Bookmark bookmark) throws Refusal {
        out.number(Format.LOOP);
        out.u1(bookmark.flags());
        writeReference(bookmark.view.source, 1);
        if (bookmark.view.kind == View.SUBLIST) {
            out.number(bookmark.view.from);
            out.number(bookmark.view.to);
        }
        out.number(bookmark.index);
        out.number(bookmark.size);
        if (bookmark.keys != null) {
            writeObject(bookmark.keys);
        }
    }

    private void writeEntry(Map.Entry<?, ?> entry, int nesting) throws Refusal {
        if (writeEarlier(entry)) {
            return;
        }
        Map.Entry<?, ?> described = entries().describe(entry);
        if (described == null && Fields.isOfJdk(entry.getClass())) {
            throw new Refusal(
                    "is a " + entry.getClass().getName() + ", and no loop that is under way shows of which "
                    + "map. Keep its key and its value, or a copy made by new AbstractMap.SimpleEntry<>(entry)");
        }
        if (described == null) {
            writeObject(entry);
            return;
        }
        boolean isLive = described instanceof RestoredEntry;
        boolean isDetached = described instanceof DetachedEntry;
        out.number(isLive ? Format.ENTRY : isDetached ? Format.DETACHED_ENTRY : Format.FIXED_ENTRY);
        writeReference(described.getKey(), nesting);
        writeReference(described.getValue(), nesting);
        if (isLive || isDetached) {
            writeReference(isLive ? ((RestoredEntry) described).map : ((DetachedEntry) described).map, nesting);
        }
        written.put(entry, written.size());
    }

    private boolean writeEarlier(Object value) {
        written = written == null ? new IdentityHashMap<>() : written;
        Integer known = written.get(value);
        if (known != null) {
            out.number(Format.EARLIER + known);
        }
        return known != null;
    }
}
