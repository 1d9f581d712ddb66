package kilim.internal.reflect;

import java.util.Arrays;

/** Finds out whether a user's class overrides methods of the API that the runtime would otherwise go around. */
public final class Hooks {
    private final ClassCache<Boolean> overridden;

    /** Watches some public methods of a class. Each is its name, followed by its parameters' types. */
    public Hooks(Class<?> base, Object[]... methods) {
        overridden = new ClassCache<>(type -> overridesAny(type, base, methods));
    }

    /** Whether the object's class overrides any of them. */
    public boolean areOverriddenBy(Object object) {
        return overridden.get(object.getClass());
    }

    /** Calling the hooks is always right, so that is the answer when names are obfuscated or reflection fails. */
    private static boolean overridesAny(Class<?> type, Class<?> base, Object[][] methods) {
        try {
            for (Object[] method : methods) {
                Class<?>[] parameters = Arrays.copyOfRange(method, 1, method.length, Class[].class);
                if (!type.getMethod((String) method[0], parameters).getDeclaringClass().isAssignableFrom(base)) {
                    return true;
                }
            }
            return false;
        } catch (NoSuchMethodException | NoClassDefFoundError unknown) {
            return true;
        }
    }
}
