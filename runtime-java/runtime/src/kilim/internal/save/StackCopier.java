package kilim.internal.save;

import java.io.InvalidObjectException;
import java.lang.reflect.Field;
import java.util.Iterator;
import java.util.List;
import kilim.Continuation;
import kilim.Fiber;
import kilim.State;
import kilim.internal.frames.Fibers;
import kilim.internal.frames.PausedStack;

/** Gives the clone of a continuation states of its own, with its own places in loops and unfinished expressions. */
public abstract class StackCopier {
    private final Copies copies;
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
            return copies.turn(value);
        } catch (Refusal refusal) {
            throw refusal.into(new CloneNotSupportedException(holder + " " + refusal.getMessage()));
        }
    }

    /**
     * Gives the copy of a continuation its own pausable lambdas, where its fields hold some that would drive the
     * original.
     */
    public final void turnFields(Object copy) throws CloneNotSupportedException {
        for (Field field : Closure.of(copy).references) {
            Object held =
                    field.getType().isInterface() && !Fields.isOfJdk(field.getType()) ? Fields.get(field, copy) : null;
            if (held != null && copies.isDriver(held)) {
                Fields.set(field, copy, turn(held, "the field '" + field.getName() + "'"));
            }
        }
    }

    /** Opens the copy's loops. Returns what must wait, since a mapper's copies may not be whole yet; or null. */
    public final Unfinished finish() throws CloneNotSupportedException {
        List<RestoredEntry> standIns = copies.takeStandIns();
        if (standIns != null) {
            standIns.forEach(unfinished()::add);
        }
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
        if (copies.isMapped()) {
            shareStatics(pieces.states(), count);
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

    private void shareStatics(State[] states, int count) {
        Statics statics = new Statics();
        for (int i = 0; i < count; i++) {
            Site site = ClassTable.siteOf(states[i]);
            statics.note(site, 0);
            for (Variable variable : site.objects) {
                statics.noteLoop(site.state.getObject(states[i], variable.field));
            }
        }
        if (!statics.isEmpty()) {
            copies.share(statics);
        }
    }

    private Unfinished unfinished() {
        unfinished = unfinished == null ? new Unfinished() : unfinished;
        return unfinished;
    }

    private State copyOf(State state) throws CloneNotSupportedException {
        Site site = ClassTable.siteOf(state);
        State copy = State.copyOf(state);
        for (Variable variable : site.objects) {
            Object value = site.state.getObject(state, variable.field);
            try {
                Object turned = variable.value.origin == Variable.Origin.TEMPORARY
                                        ? Temporaries.copy(value, (int) variable.value.number, copies)
                                        : copies.turn(value);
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
        if (value instanceof RestoredEntry) {
            unfinished().store(site.state, state, variable.field, (RestoredEntry) value);
        } else {
            site.state.setObject(state, variable.field, value);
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
        if (Entries.mayGive(iterator)) {
            copies.entries().add(iterator);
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
            bookmark = needsKeys ? bookmark.withKeys() : bookmark;
            bookmark = bookmark.in(source, bookmark.keys == null ? null : turnAll(bookmark.keysLeft()));
        }
        return unfinished().add(bookmark, site.location());
    }

    private Object[] turnAll(Object[] values) throws Refusal {
        Object[] turned = new Object[values.length];
        for (int i = 0; i < values.length; i++) {
            turned[i] = copies.turn(values[i]);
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
        Object clone = Fields.isOfJdk(iterator.getClass()) ? null : Temporaries.cloneOf(iterator);
        return clone != null && copies.note(iterator, clone) != null;
    }
}
