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
        statics.note(site, place);
    }

    /** Notes the loops whose entries and static elements the frames may hold. */
    void noteLoops(Frame frame) {
        for (int i = 0; i < frame.site.objects.length; i++) {
            Object value = frame.object(frame.site.objects[i]);
            statics.noteLoop(value);
            if (Entries.mayGive(value)) {
                entries().add(value);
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
        } else if (!factsOf(value).isSpecial && (entries == null || !entries.isGiven(value))
                   || nesting >= Format.MAX_NESTING) {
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
        out.number(path.steps);
        writeSteps(path);
    }

    private void writeSteps(StaticPath path) throws Refusal {
        if (path.container == null) {
            return;
        }
        writeSteps(path.container);
        out.number((path.index + 1L) * 2 + (path.isValueOfMap ? 1 : 0));
        if (path.index == StaticPath.BY_KEY && path.key == null) {
            out.number(Format.NULL);
        } else if (path.index == StaticPath.BY_KEY && factsOf(path.key).hasEquals) {
            writeObject(path.key);
        } else if (path.index == StaticPath.BY_KEY) {
            throw staticLacksOrder(path, path.key);
        }
    }

    private static Refusal staticLacksOrder(StaticPath path, Object key) {
        return new Refusal("is from the static field " + path.fieldName() + ", which has no order by which to find a "
                           + key.getClass().getName()
                           + " again, and that has no equals(). Use a LinkedHashSet or a LinkedHashMap");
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
            if (place instanceof Rest) {
                writeRest((Rest) place);
            } else {
                writeBookmark(fitForStoring((Bookmark) place, ((Loop) iterator).allowsChanges()));
            }
        } catch (Refusal refusal) {
            throw refusal.about("the collection of ");
        }
    }

    private void writeRest(Rest rest) throws Refusal {
        Object[] elements = rest.remaining();
        out.number(Format.REST);
        out.number(elements.length);
        for (Object element : elements) {
            writeReference(element, 1);
        }
        writeReference(rest.failure, 1);
    }

    /** A static collection is not stored, so keys can find their places in it only if they equal their copies. */
    private Bookmark fitForStoring(Bookmark bookmark, boolean allowsChanges) throws Refusal {
        Object source = bookmark.view.source;
        boolean isStatic = statics.pathTo(source) != null;
        if (!isStatic && !(source instanceof Serializable) && Fields.isOfJdk(source.getClass())) {
            throw new Refusal("is a " + source.getClass().getName()
                              + ", which cannot be saved. Loop over a copy of it, "
                              + "or call keySet(), values(), entrySet() or subList() in the head of a for-each loop");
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
                throw staticLacksOrder(statics.pathTo(source), keyed.keys[i]);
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
        if (described == null && !(entry instanceof Serializable) && Fields.isOfJdk(entry.getClass())) {
            throw new Refusal("is a " + entry.getClass().getName() + ", and no loop that is under way shows of which "
                              + "map. " + Entries.ADVICE);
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
