package kilim.internal.save;

import java.io.InvalidObjectException;
import java.lang.reflect.Array;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import kilim.Continuation;
import kilim.Fiber;
import kilim.State;
import kilim.internal.frames.Fibers;
import kilim.internal.frames.PausedStack;

/** Gives the clone of a continuation states of its own, with its own places in loops and unfinished expressions. */
public abstract class StackCopier {
    private final Copies copies;
    /** The loops that may have given the entries that the frames hold. Null if there are none. */
    private List<Loop> loops;
    /** Null until there is something. */
    private Unfinished unfinished;

    /** Prepares to copy a stack. The copies have the continuation's own. */
    protected StackCopier(Copies copies) {
        this.copies = copies;
    }

    /** Clones a generator that is part of the stack. */
    protected abstract Object duplicate(Continuation inner) throws CloneNotSupportedException;

    /** Makes a new fiber paused as the original's stack is, and returns it. */
    public final Fiber copy(PausedStack pieces, Fiber fiber) throws CloneNotSupportedException {
        Object[] bodies = new Object[pieces.count() - 1];
        int[] starts = new int[bodies.length];
        State[] states = new State[pieces.start(pieces.count())];
        try {
            prepare(pieces);
            for (int i = 0; i < states.length; i++) {
                states[i] = copyOf(pieces.states()[i]);
            }
        } catch (Fields.Closed unreadable) {
            throw(CloneNotSupportedException) new CloneNotSupportedException(unreadable.getMessage())
                    .initCause(unreadable);
        }
        for (int i = 0; i < bodies.length; i++) {
            bodies[i] = turn(pieces.body(i + 1), "the body of a segment");
            starts[i] = pieces.start(i + 1);
        }
        return Fibers.load(fiber, states, bodies, starts);
    }

    /** What the copy has in place of a value that no frame holds. */
    public final Object turn(Object value, String holder) throws CloneNotSupportedException {
        try {
            return turnValue(value);
        } catch (Refusal refusal) {
            throw refusal.into(new CloneNotSupportedException(holder + " " + refusal.getMessage()));
        }
    }

    /** Opens the copy's loops. Returns what must wait, since a mapper's copies may not be whole yet; or null. */
    public final Unfinished finish() throws CloneNotSupportedException {
        if (unfinished == null || copies.isMapped()) {
            return unfinished == null ? null : unfinished.attempt();
        }
        try {
            unfinished.open();
            return null;
        } catch (InvalidObjectException changed) {
            throw(CloneNotSupportedException) new CloneNotSupportedException(changed.getMessage()).initCause(changed);
        }
    }

    /**
     * Settles what any frame may refer to: the objects of static fields, and the iterators that are part of the stack.
     */
    private void prepare(PausedStack pieces) throws CloneNotSupportedException {
        for (int piece = 0; piece < pieces.count(); piece++) {
            FrameWalk.requireSites(pieces, piece);
        }
        int count = pieces.start(pieces.count());
        for (int i = 0; copies.isMapped() && i < count; i++) {
            copies.shareStatics(ClassTable.siteOf(pieces.states()[i]));
        }
        for (int piece = 1; piece < pieces.count(); piece++) {
            if (pieces.body(piece) instanceof Continuation) {
                adopt((Continuation) pieces.body(piece));
            }
        }
        for (int i = 0; i < count; i++) {
            Site site = ClassTable.siteOf(pieces.states()[i]);
            for (int j = 0; site.hasIterators && j < site.objects.length; j++) {
                if (site.objects[j].isIterator()) {
                    split(site.state.getObject(pieces.states()[i], site.objects[j].field), site, site.objects[j]);
                }
            }
        }
    }

    private State copyOf(State state) throws CloneNotSupportedException {
        Site site = ClassTable.siteOf(state);
        State copy = State.copyOf(state);
        for (Variable variable : site.objects) {
            Object value = site.state.getObject(state, variable.field);
            try {
                Object turned = variable.value.origin == Variable.Origin.TEMPORARY
                                        ? copyTemporary(value, (int) variable.value.number)
                                        : turnValue(value);
                if (turned != value) {
                    requireFit(site, variable, value, turned);
                    store(site, copy, variable, turned);
                }
            } catch (Refusal refusal) {
                throw refusal.into(
                        new CloneNotSupportedException(site.describe(variable) + " " + refusal.getMessage()));
            }
        }
        return copy;
    }

    private void store(Site site, State state, Variable variable, Object value) {
        if (unfinished == null) {
            site.state.setObject(state, variable.field, value);
        } else {
            unfinished.store(site.state, state, variable.field, value);
        }
    }

    /** A paused call must go to the same method in the copy. */
    private void requireFit(Site site, Variable variable, Object value, Object turned) throws Refusal {
        if (!copies.isMapped() || turned.getClass() == value.getClass() || ClassFacts.of(value).isSpecial) {
            return;
        }
        Variable last = site.variables[site.variables.length - 1];
        if (site.isReceiver(last) && last.field == variable.field
                || ClassFacts.of(value).fits(variable) && !ClassFacts.of(turned).fits(variable)) {
            throw new Refusal("cannot hold the " + turned.getClass().getName() + " that the mapper gave for its "
                              + value.getClass().getName());
        }
    }

    private Object turnValue(Object value) throws Refusal {
        boolean mayBeEntry = value != null && (loops != null || copies.isMapped()) && ClassFacts.of(value).isSpecial;
        return mayBeEntry && value instanceof Map.Entry && !copies.has(value) ? turnEntry((Map.Entry<?, ?>) value)
                                                                              : copies.turn(value);
    }

    /** An entry stays as it is if its map does, unless the original's next step may change it. */
    private Object turnEntry(Map.Entry<?, ?> entry) throws Refusal {
        List<Loop> known = loops == null ? new ArrayList<>() : loops;
        Loop giver = known.stream().filter(loop -> loop.last() == entry).findAny().orElse(null);
        boolean isShared = giver != null ? copies.turn(giver.map()) == giver.map() && !giver.mayReuseEntries()
                                         : !copies.isMapped();
        if (isShared) {
            return entry;
        }
        Map.Entry<?, ?> described = Entries.describe(entry, known, false);
        if (described == null) {
            return copies.turn(entry);
        }
        Object key = copies.turn(described.getKey());
        if (described instanceof RestoredEntry) {
            Map<?, ?> map = (Map<?, ?>) copies.turn(((RestoredEntry) described).map());
            return copies.note(entry, new RestoredEntry(key, ((RestoredEntry) described).savedValue(),
                                              map == null ? null : new RestoredEntry.Owner(map)));
        }
        Object value = copies.turn(described.getValue());
        return copies.note(
                entry, described instanceof DetachedEntry
                               ? new DetachedEntry(key, value, (Map<?, ?>) copies.turn(((DetachedEntry) described).map))
                               : new AbstractMap.SimpleImmutableEntry<>(key, value));
    }

    /** Its elements are temporaries too, for so many levels. */
    private Object copyTemporary(Object value, int levels) throws Refusal {
        if (value == null || value instanceof CharSequence) {
            return value instanceof StringBuffer ? new StringBuffer((StringBuffer) value)
            : value == null                      ? null
                                                 : new StringBuilder((StringBuilder) value);
        }
        int length = Array.getLength(value);
        Object copy = Array.newInstance(value.getClass().getComponentType(), length);
        System.arraycopy(value, 0, copy, 0, length);
        for (int i = 0; copy instanceof Object[] && i < length; i++) {
            Object[] elements = (Object[]) copy;
            elements[i] = levels > 0 ? copyTemporary(elements[i], levels - 1) : turnValue(elements[i]);
        }
        return copy;
    }

    /** Gives the copy an iterator of its own. */
    private void split(Object value, Site site, Variable variable) throws CloneNotSupportedException {
        if (!(value instanceof Iterator) || copies.has(value)) {
            return;
        }
        try {
            if (value instanceof Loop || value instanceof Rest) {
                copies.note(value, copyLoop(value, site));
            } else if (value instanceof Continuation && value instanceof Cloneable) {
                adopt((Continuation) value);
            } else if (!clonesItself(value)) {
                throw new CloneNotSupportedException(site.describe(variable) + " holds a " + value.getClass().getName()
                                                     + ", whose position cannot be copied");
            }
        } catch (Refusal refusal) {
            throw refusal.into(new CloneNotSupportedException(
                    "the collection of " + site.describe(variable) + " " + refusal.getMessage()));
        }
    }

    private Object copyLoop(Object iterator, Site site) throws Refusal {
        if (iterator instanceof Loop && ((Loop) iterator).map() != null) {
            loops = loops == null ? new ArrayList<>() : loops;
            loops.add((Loop) iterator);
        }
        Object place = iterator instanceof Loop ? ((Loop) iterator).place() : iterator;
        if (place instanceof Rest) {
            return new Rest(turnAll(((Rest) place).remaining()), ((Rest) place).failure);
        }
        Bookmark bookmark = (Bookmark) place;
        Object source = copies.turn(bookmark.view.source);
        if (!View.fits(source, bookmark.view.kind)) {
            throw new Refusal("cannot be the " + source.getClass().getName() + " that the mapper gave");
        }
        if (source != bookmark.view.source) {
            boolean needsKeys = !bookmark.view.keepsOrder() || !bookmark.view.of(source).keepsOrder();
            Object[] keys = (needsKeys ? bookmark.withKeys() : bookmark).keys;
            bookmark = bookmark.in(source, keys == null ? null : turnAll(keys));
        }
        unfinished = unfinished == null ? new Unfinished() : unfinished;
        return unfinished.add(bookmark, site.location());
    }

    private Object[] turnAll(Object[] values) throws Refusal {
        Object[] turned = new Object[values.length];
        for (int i = 0; i < values.length; i++) {
            turned[i] = turnValue(values[i]);
        }
        return turned;
    }

    /** Clones a generator that is part of the stack, once. It is to belong to the copy, if it is an inner class's. */
    private void adopt(Continuation inner) throws CloneNotSupportedException {
        if (!copies.has(inner)) {
            try {
                copies.turnCaptured(copies.note(inner, duplicate(inner)));
            } catch (Refusal refusal) {
                throw refusal.into(new CloneNotSupportedException(
                        "what a " + inner.getClass().getName() + " has captured " + refusal.getMessage()));
            }
        }
    }

    /** An iterator of the program's own may have a public {@code clone()}. */
    private boolean clonesItself(Object iterator) {
        try {
            if (iterator instanceof Cloneable && !Fields.isOfJdk(iterator.getClass())) {
                copies.note(iterator, Fields.open(iterator.getClass().getMethod("clone")).invoke(iterator));
                return true;
            }
        } catch (ReflectiveOperationException ignored) {
            // The caller refuses it by name.
        }
        return false;
    }
}
