package kilim.internal.save;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/**
 * Copies what an unfinished expression has made. No variable has it yet, so a clone may share it only if it is fixed.
 */
final class Temporaries {
    /** Of final fields within final fields. */
    private static final int MOST_LEVELS = 3;

    private Temporaries() {}

    /** An array's elements are temporaries too, for so many levels. */
    static Object copy(Object value, int levels, Copies copies) throws Refusal {
        if (value instanceof StringBuilder) {
            return new StringBuilder((StringBuilder) value);
        }
        if (value instanceof StringBuffer) {
            return new StringBuffer((StringBuffer) value);
        }
        if (value != null && value.getClass().isArray()) {
            return copyArray(value, levels, copies);
        }
        Object turned = copies.turn(value);
        if (turned != value || isFixed(value, MOST_LEVELS)) {
            return turned;
        }
        Object clone = cloneOf(value);
        if (clone == null) {
            throw new Refusal("is a new " + value.getClass().getName() + ", which the copy may not share, and which "
                              + "has no public clone(). Make it after the pause, or copy it with a mapper");
        }
        return copies.note(value, clone);
    }

    /** Null unless it has a public {@code clone()} that works. */
    static Object cloneOf(Object value) {
        try {
            if (!(value instanceof Cloneable)) {
                return null;
            }
            Method clone = value.getClass().getMethod("clone");
            return (Fields.isOfJdk(clone.getDeclaringClass()) ? clone : Fields.open(clone)).invoke(value);
        } catch (ReflectiveOperationException refused) {
            return null;
        }
    }

    private static Object copyArray(Object array, int levels, Copies copies) throws Refusal {
        int length = Array.getLength(array);
        Object copy = Array.newInstance(array.getClass().getComponentType(), length);
        System.arraycopy(array, 0, copy, 0, length);
        for (int i = 0; copy instanceof Object[] && i < length; i++) {
            Object[] elements = (Object[]) copy;
            elements[i] = levels > 0 ? copy(elements[i], levels - 1, copies) : copies.turn(elements[i]);
        }
        return copy;
    }

    /** What a record or a closure holds was given to it, and is shared as it would be in a variable. */
    private static boolean isFixed(Object value, int levels) {
        if (value == null || ClassFacts.of(value).isValue || value.getClass() == Object.class
                || value.getClass().getSuperclass().getName().equals("java.lang.Record")) {
            return true;
        }
        boolean isFixed = levels > 0 && !value.getClass().isArray();
        for (Class<?> owner = value.getClass(); isFixed && owner != Object.class; owner = owner.getSuperclass()) {
            for (Field field : Fields.declaredBy(owner)) {
                isFixed = isFixed && Modifier.isFinal(field.getModifiers())
                          && (field.getType().isPrimitive() || field.isSynthetic()
                                  || !Fields.isOfJdk(owner)
                                             && isFixed(Fields.get(Fields.open(field), value), levels - 1));
            }
        }
        return isFixed;
    }
}
