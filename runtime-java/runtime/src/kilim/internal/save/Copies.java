package kilim.internal.save;

import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.ConcurrentModificationException;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.function.UnaryOperator;
import kilim.Generator;

/**
 * What a clone has in place of each object of the original's. The original turns to the clone, and so does whatever
 * has merely captured it. Any other object is the mapper's to copy, or is shared. One serves a continuation and the
 * generators that are part of its stack.
 */
public final class Copies {
    /** Null to share. */
    private final UnaryOperator<Object> mapper;
    private Object original;
    private Object copy;
    /**
     * The other objects that have been dealt with, unless their class says that they are shared. Null if there are
     * none.
     */
    private Map<Object, Object> others;
    /** The last such class, since neighbouring frames are often alike. */
    private Class<?> sharedClass;
    /** Each of these is null until it is needed. */
    private Entries entries;
    private List<RestoredEntry> standIns;

    /** Creates one that knows of no copy yet. */
    public Copies(UnaryOperator<Object> mapper) {
        this.mapper = mapper;
    }

    /** Notes an object's copy, and returns that. The first is the continuation's. */
    public Object note(Object value, Object itsCopy) {
        if (original == null) {
            original = value;
            copy = itsCopy;
        } else {
            others = others == null ? new IdentityHashMap<>() : others;
            others.put(value, itsCopy);
        }
        return itsCopy;
    }

    boolean isMapped() {
        return mapper != null;
    }

    boolean has(Object value) {
        return value == original || others != null && others.containsKey(value);
    }

    /** What belongs to a static field is the same for every copy. */
    void share(Statics statics) {
        for (Object value : statics.objects()) {
            if (!has(value)) {
                note(value, value);
            }
        }
    }

    Entries entries() {
        entries = entries == null ? new Entries() : entries;
        return entries;
    }

    /** The stand-ins for entries that it has made since it was last asked. Null if there are none. */
    List<RestoredEntry> takeStandIns() {
        List<RestoredEntry> made = standIns;
        standIns = null;
        return made;
    }

    Object turn(Object value) throws Refusal {
        if (value == null || value == original) {
            return value == null ? null : copy;
        }
        Object known = others == null ? null : others.get(value);
        if (known != null || value.getClass() == sharedClass) {
            return known != null ? known : value;
        }
        boolean isEntry = value instanceof Map.Entry
                          && (ClassFacts.of(value).isSpecial || entries != null && entries.isGiven(value));
        Object entry = isEntry ? entries().copy((Map.Entry<?, ?>) value, this) : null;
        if (entry != value && entry instanceof RestoredEntry) {
            standIns = standIns == null ? new ArrayList<>() : standIns;
            standIns.add((RestoredEntry) entry);
        }
        if (entry != null) {
            return note(value, entry);
        }
        Closure closure = Closure.of(value);
        if (closure.isPure) {
            return turnClosures(value);
        }
        Object mapped = mapper == null || Closure.isLambda(value) ? value : mapper.apply(value);
        if (mapped == null) {
            throw new Refusal("holds a " + value.getClass().getName() + ", for which the mapper gave null");
        }
        if (mapped == value && closure.references.length > 0 && drivesOriginal(value, closure)) {
            throw new Refusal(
                    "holds a " + value.getClass().getName() + ", which can pause and belongs to the original, so "
                    + "the copy would drive that. Pass the continuation to its methods, or copy it with a mapper");
        }
        if (value instanceof Object[] && mapped instanceof Object[]
                && leadWithClosure((Object[]) value, (Object[]) mapped)) {
            return turnArray(value, (Object[]) mapped);
        }
        if (closure.isContainer) {
            requireNoDriver(mapped);
        }
        if (mapper == null && closure.references.length == 0) {
            sharedClass = isEntry || closure.isContainer || value instanceof Object[] ? sharedClass : value.getClass();
            return value;
        }
        return note(value, mapped);
    }

    /** Whether an array starts with a closure, and the mapper has left that as it is. */
    private static boolean leadWithClosure(Object[] array, Object[] mapped) {
        Object first = array.length > 0 && mapped.length > 0 && array[0] == mapped[0] ? array[0] : null;
        return first != null && (Closure.isLambda(first) || Closure.of(first).isPure);
    }

    /** The copy has its own array of closures, if any of them turns. They may have captured the array. */
    private Object turnArray(Object value, Object[] mapped) throws Refusal {
        Object[] own = (Object[]) note(value, mapped.clone());
        boolean isChanged = false;
        for (int i = 0; i < own.length; i++) {
            own[i] = own[i] != null && Closure.of(own[i]).isPure ? turn(own[i]) : own[i];
            isChanged |= own[i] != mapped[i];
        }
        return isChanged ? own : note(value, mapped);
    }

    /** Only the first element is looked at, so that a clone takes no longer for a large collection. */
    private void requireNoDriver(Object container) throws Refusal {
        Object first;
        try {
            Object all = container instanceof Map ? ((Map<?, ?>) container).values() : container;
            Iterator<?> elements = Closure.of(container).isContainer ? ((Collection<?>) all).iterator() : null;
            first = elements != null && elements.hasNext() ? elements.next() : null;
        } catch (ConcurrentModificationException | NoSuchElementException inUseElsewhere) {
            return;
        }
        if (first != null && isDriver(first)) {
            throw new Refusal("holds a " + container.getClass().getName() + " of lambdas that can pause and belong to "
                              + "the original, so the copy would drive that. Keep them in an array");
        }
    }

    /** Whether it is a closure that can pause and belongs to the original. */
    boolean isDriver(Object value) {
        Closure closure = Closure.of(value);
        return closure.canPause && drivesOriginal(value, closure);
    }

    /** Turns what the copy of an inner class's generator has captured. */
    void turnCaptured(Object inner) throws Refusal {
        for (Field field : Closure.of(inner).captured) {
            if (!field.getType().isPrimitive()) {
                Fields.set(field, inner, turn(Fields.get(field, inner)));
            }
        }
    }

    /** Lambdas can be nested deeper than the thread's stack would allow, so this keeps its own. */
    private Object turnClosures(Object outermost) throws Refusal {
        Deque<Object> pending = new ArrayDeque<>(2);
        pending.push(outermost);
        while (!pending.isEmpty()) {
            Object next = pending.peek();
            Closure closure = Closure.of(next);
            int count = pending.size();
            for (int i = 0; !has(next) && i < closure.captured.length; i++) {
                Object captured = referenceIn(closure.captured[i], next);
                if (captured != null && !has(captured) && Closure.of(captured).isPure) {
                    pending.push(captured);
                }
            }
            if (pending.size() == count && !has(pending.pop())) {
                note(next, rebuild(closure, next));
            }
        }
        return others.get(outermost);
    }

    private Object rebuild(Closure closure, Object value) throws Refusal {
        Object[] captured = new Object[closure.captured.length];
        boolean isChanged = false;
        for (int i = 0; i < captured.length; i++) {
            Object old = Fields.get(closure.captured[i], value);
            captured[i] = closure.captured[i].getType().isPrimitive() ? old : turn(old);
            isChanged |= captured[i] != old;
        }
        return isChanged ? closure.create(captured, copy) : value;
    }

    /**
     * Whether an object has captured a continuation that is being copied, directly or through others. A generator's
     * {@code yield} needs the generator, so for that a field of the program's own counts too.
     */
    private boolean drivesOriginal(Object value, Closure closure) {
        for (Field field : closure.references) {
            Object held = Fields.get(field, value);
            if (held instanceof Generator && isCopied(held)) {
                return true;
            }
        }
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Object> pending = new ArrayDeque<>(Collections.singleton(value));
        while (!pending.isEmpty()) {
            Object next = pending.pop();
            for (Field field : Closure.of(next).captured) {
                Object captured = referenceIn(field, next);
                if (captured != null && isCopied(captured)) {
                    return true;
                }
                if (captured != null && seen.add(captured)) {
                    pending.push(captured);
                }
            }
        }
        return false;
    }

    private boolean isCopied(Object value) {
        return value == original || value instanceof Generator && has(value) && others.get(value) != value;
    }

    private static Object referenceIn(Field field, Object owner) {
        return field.getType().isPrimitive() ? null : Fields.get(field, owner);
    }
}
