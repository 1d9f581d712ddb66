package trial;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.function.UnaryOperator;

/** Reflection on the generated classes. */
final class Fields {
    private Fields() {}

    static Object get(Field field, Object owner) {
        try {
            field.setAccessible(true);
            return field.get(owner);
        } catch (IllegalAccessException failure) {
            throw new AssertionError(failure);
        }
    }

    /** Replaces each reference in the fields that the object's own class declares. */
    static void replaceAll(Object owner, UnaryOperator<Object> replacer) {
        for (Field field : owner.getClass().getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers()) && !field.getType().isPrimitive()) {
                try {
                    field.set(owner, replacer.apply(get(field, owner)));
                } catch (IllegalAccessException failure) {
                    throw new AssertionError(failure);
                }
            }
        }
    }
}
