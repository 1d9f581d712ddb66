package kilim.internal.save;

import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Map;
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

    /** The object of a static field is the same for every copy. */
    void shareStatics(Site site) {
        for (int reference : site.statics) {
            Object value = site.twin.table.resolve(reference);
            if (value != null && !has(value) && !ClassFacts.of(value).isValue) {
                note(value, value);
            }
        }
    }

    Object turn(Object value) throws Refusal {
        if (value == null || value == original) {
            return value == null ? null : copy;
        }
        Object known = others == null ? null : others.get(value);
        if (known != null || value.getClass() == sharedClass) {
            return known != null ? known : value;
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
        if (mapper == null && closure.references.length == 0) {
            sharedClass = value.getClass();
            return value;
        }
        return note(value, mapped);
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
        try {
            return isChanged ? closure.create(captured, copy) : value;
        } catch (ReflectiveOperationException | IllegalArgumentException failure) {
            throw new Refusal(
                    "holds a " + value.getClass().getName() + ", which cannot be made again for the copy", failure);
        }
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
