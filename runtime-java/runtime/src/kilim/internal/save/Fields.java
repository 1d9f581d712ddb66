package kilim.internal.save;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** Reflection on the program's own classes. None of the JDK's is ever opened. */
final class Fields {
    private static final String[] JDK_PACKAGES = {"java.", "javax.", "jdk.", "sun."};

    private Fields() {}

    /** A module, a shrinker or an older release has put something out of reach. */
    static final class Closed extends IllegalStateException {
        private static final long serialVersionUID = 1L;

        Closed(String message, Throwable cause) {
            super(message, cause);
        }
    }

    /** Throws if a module keeps it closed. */
    static <T extends AccessibleObject & Member> T open(T member) {
        try {
            member.setAccessible(true);
            return member;
        } catch (RuntimeException closed) {
            throw new Closed(
                    "the module of " + member.getDeclaringClass().getName() + " must open its package to kilim",
                    closed);
        }
    }

    /** The instance fields that this very class declares, not yet opened. */
    static Field[] declaredBy(Class<?> type) {
        return Arrays.stream(type.getDeclaredFields())
                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                .toArray(Field[] ::new);
    }

    static Object get(Field opened, Object owner) {
        try {
            return opened.get(owner);
        } catch (IllegalAccessException impossible) {
            throw new AssertionError(impossible);
        }
    }

    static void set(Field opened, Object owner, Object value) {
        try {
            opened.set(owner, value);
        } catch (IllegalAccessException impossible) {
            throw new AssertionError(impossible);
        }
    }

    static boolean isOfJdk(Class<?> type) {
        for (String prefix : JDK_PACKAGES) {
            if (type.getName().startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }
}
