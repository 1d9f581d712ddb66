package kilim.internal.save;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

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
        clone = clone == null && holdsOnlyFixed(value, MOST_LEVELS) ? copyFields(value, copies) : clone;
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

    /** Null if it has fields of the JDK's. No constructor of its own runs. */
    private static Object copyFields(Object value, Copies copies) throws Refusal {
        List<Field> fields = fieldsOf(value);
        if (fields.stream().anyMatch(field -> Fields.isOfJdk(field.getDeclaringClass()))) {
            return null;
        }
        Object copy;
        try {
            Class<?> factory = Class.forName("sun.reflect.ReflectionFactory"); // Java 8's API does not list it
            Object blank = factory.getMethod("newConstructorForSerialization", Class.class, Constructor.class)
                                   .invoke(factory.getMethod("getReflectionFactory").invoke(null), value.getClass(),
                                           Object.class.getConstructor());
            copy = ((Constructor<?>) blank).newInstance();
        } catch (ReflectiveOperationException failure) {
            throw new Refusal("is a new " + value.getClass().getName() + ", which cannot be made again", failure);
        }
        for (Field field : fields) {
            Object held = Fields.get(Fields.open(field), value);
            Fields.set(field, copy, field.isSynthetic() && !field.getType().isPrimitive() ? copies.turn(held) : held);
        }
        return copy;
    }

    /** What a record holds was given to it, and is shared as it would be in a variable. */
    private static boolean isFixed(Object value, int levels) {
        if (value == null || ClassFacts.of(value).isValue || value.getClass() == Object.class
                || value.getClass().getSuperclass().getName().equals("java.lang.Record")) {
            return true;
        }
        return levels > 0 && !value.getClass().isArray()
                && fieldsOf(value).stream().allMatch(field -> Modifier.isFinal(field.getModifiers()))
                && holdsOnlyFixed(value, levels);
    }

    /** What an inner object has captured has a name. */
    private static boolean holdsOnlyFixed(Object value, int levels) {
        return fieldsOf(value).stream().allMatch(field
                -> field.getType().isPrimitive() || field.isSynthetic()
                           || !Fields.isOfJdk(field.getDeclaringClass())
                                      && isFixed(Fields.get(Fields.open(field), value), levels - 1));
    }

    private static List<Field> fieldsOf(Object value) {
        List<Field> all = new ArrayList<>();
        for (Class<?> owner = value.getClass(); owner != Object.class; owner = owner.getSuperclass()) {
            all.addAll(Arrays.asList(Fields.declaredBy(owner)));
        }
        return all;
    }
}
