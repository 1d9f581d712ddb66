package kilim.internal.save;

import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.Map;
import kilim.Continuation;
import kilim.Fiber;
import kilim.State;
import kilim.internal.frames.Fibers;
import kilim.internal.frames.PausedStack;
import kilim.internal.reflect.ReflectionCache;

/**
 * Gives the clone of a continuation states of its own. In them it turns each reference to the original, or to anything
 * else that is part of the stack, to the copy. It needs no table unless it meets an iterator.
 */
public abstract class StackCopier {
    private static final ReflectionCache<Field[]> REFERENCES = new ReflectionCache<>(type
            -> Arrays.stream(Fields.declaredBy(type))
                       .filter(field -> !field.getType().isPrimitive())
                       .map(Fields::open)
                       .toArray(Field[] ::new));

    private final Object original;
    private final Object copy;
    /** The other things that have a copy. Null until there is one. */
    private Map<Object, Object> copies;
    /** The last of each, since neighbouring frames are often alike. */
    private Class<?> stateClass;
    private Field[] references;
    private Class<?> sharedClass;

    /** Prepares to copy the original's stack. */
    protected StackCopier(Object original, Object copy) {
        this.original = original;
        this.copy = copy;
    }

    /** Clones a generator that is part of the stack. */
    protected abstract Object duplicate(Continuation inner) throws CloneNotSupportedException;

    /** Clones a generator that is part of the stack, once. It is to belong to the copy, if it is an inner class's. */
    private Object adopt(Continuation inner) throws CloneNotSupportedException {
        Object known = copies == null ? null : copies.get(inner);
        if (known != null) {
            return known;
        }
        Object adopted = duplicate(inner);
        note(inner, adopted);
        for (Field field : Closure.of(inner).captured) {
            if (!field.getType().isPrimitive()) {
                Fields.set(field, adopted, turn(Fields.get(field, adopted)));
            }
        }
        return adopted;
    }

    /** Makes a new fiber paused as the original's stack is, and returns it. */
    public final Fiber copy(PausedStack pieces, Fiber fiber) throws CloneNotSupportedException {
        Object[] bodies = new Object[pieces.count() - 1];
        int[] starts = new int[bodies.length];
        for (int piece = 1; piece < pieces.count(); piece++) {
            if (pieces.body(piece) instanceof Continuation) {
                adopt((Continuation) pieces.body(piece));
            }
        }
        State[] states = copyStates(pieces);
        for (int i = 0; i < bodies.length; i++) {
            bodies[i] = turn(pieces.body(i + 1));
            starts[i] = pieces.start(i + 1);
        }
        return Fibers.load(fiber, states, bodies, starts);
    }

    private State[] copyStates(PausedStack pieces) throws CloneNotSupportedException {
        State[] states = pieces.states();
        int count = pieces.start(pieces.count());
        if (holdsIterator(states, count)) {
            splitLoops(pieces);
        }
        State[] all = new State[count];
        for (int i = 0; i < count; i++) {
            all[i] = State.copyOf(states[i]);
            for (Field field : referencesOf(states[i])) {
                Object value = Fields.get(field, states[i]);
                Object turned = turn(value);
                if (turned != value) {
                    Fields.set(field, all[i], turned);
                }
            }
        }
        return all;
    }

    /** What the copy has in place of a value of the original's. */
    private Object turn(Object value) throws CloneNotSupportedException {
        if (value == null || value == original) {
            return value == null ? null : copy;
        }
        Object known = copies == null ? null : copies.get(value);
        if (known != null || value.getClass() == sharedClass) {
            return known != null ? known : value;
        }
        if (value instanceof Remainder) {
            return ((Remainder) value).copy();
        }
        Closure closure = Closure.of(value);
        if (closure.isPure) {
            return turnClosure(closure, value);
        }
        sharedClass = value.getClass();
        return value;
    }

    private Object turnClosure(Closure closure, Object value) throws CloneNotSupportedException {
        Object[] captured = null;
        for (int i = 0; i < closure.captured.length; i++) {
            Field field = closure.captured[i];
            Object old = field.getType().isPrimitive() ? null : Fields.get(field, value);
            Object turned = turn(old);
            if (turned != old) {
                captured = captured != null
                                   ? captured
                                   : Arrays.stream(closure.captured).map(each -> Fields.get(each, value)).toArray();
                captured[i] = turned;
            }
        }
        try {
            return captured == null ? value : note(value, closure.create(captured, copy));
        } catch (ReflectiveOperationException failure) {
            throw(CloneNotSupportedException) new CloneNotSupportedException(
                    "cannot turn " + value.getClass().getName() + " to the copy")
                    .initCause(failure);
        }
    }

    private Object note(Object value, Object itsCopy) {
        copies = copies == null ? new IdentityHashMap<>() : copies;
        copies.put(value, itsCopy);
        return itsCopy;
    }

    private Field[] referencesOf(State state) {
        if (state.getClass() != stateClass) {
            stateClass = state.getClass();
            references = REFERENCES.get(stateClass);
        }
        return references;
    }

    private boolean holdsIterator(State[] states, int count) {
        Class<?> plain = null;
        for (int i = 0; i < count; i++) {
            for (Field field : referencesOf(states[i])) {
                Object value = Fields.get(field, states[i]);
                if (value != null && value.getClass() != plain) {
                    if (isUnsplit(value)) {
                        return true;
                    }
                    plain = value instanceof Continuation ? plain : value.getClass();
                }
            }
        }
        return false;
    }

    private boolean isUnsplit(Object value) {
        return value != original && !(value instanceof Remainder) && value instanceof Iterator
                && (copies == null || !copies.containsKey(value));
    }

    private void splitLoops(PausedStack pieces) throws CloneNotSupportedException {
        for (int piece = 0; piece < pieces.count(); piece++) {
            int states = 0;
            Frame unknown = null;
            for (Frame frame : FrameWalk.of(pieces, piece)) {
                unknown = unknown == null && frame.site == null ? frame : unknown;
                if (frame.site != null && frame.state != null) {
                    splitLoopsOf(frame, pieces);
                    states++;
                }
            }
            if (states != pieces.start(piece + 1) - pieces.start(piece)) {
                throw new CloneNotSupportedException(
                        "the stack holds an iterator, and there is no table to tell whether it is a loop's at "
                        + (unknown == null ? pieces.body(piece).getClass().getName() : unknown.location(pieces)));
            }
        }
    }

    /** An iterator of the program's own may have a public {@code clone()}. */
    private boolean clonesItself(Object iterator) {
        try {
            if (iterator instanceof Cloneable && !Fields.isOfJdk(iterator.getClass())) {
                note(iterator, Fields.open(iterator.getClass().getMethod("clone")).invoke(iterator));
                return true;
            }
        } catch (ReflectiveOperationException ignored) {
            // The caller refuses it by name.
        }
        return false;
    }

    private void splitLoopsOf(Frame frame, PausedStack pieces) throws CloneNotSupportedException {
        for (Variable variable : frame.site.variables) {
            boolean isOwn = variable.isLoop() || variable.value.origin == Variable.Origin.ITERATOR;
            Object value = isOwn ? frame.object(variable) : null;
            if (!isUnsplit(value)) {
                continue;
            }
            if (Remainder.canReplace(variable, value)) {
                Remainder.replace(frame, variable);
            } else if (value instanceof Continuation && value instanceof Cloneable) {
                adopt((Continuation) value);
            } else if (!clonesItself(value)) {
                throw new CloneNotSupportedException(variable + " at " + frame.location(pieces) + " holds a "
                                                     + value.getClass().getName()
                                                     + ", whose position cannot be copied");
            }
        }
    }
}
