package kilim.internal.save;

import java.lang.reflect.Field;

/** Arrays and pure closures, which only hold other objects, so that their parts can be replaced. */
final class Holders {
    private Holders() {}

    /** Null for any other object. An array is its own parts. */
    static Object[] partsOf(Object value) {
        if (value instanceof Object[]) {
            return (Object[]) value;
        }
        Closure closure = Closure.of(value);
        Object[] parts = closure.isPure ? new Object[closure.captured.length] : null;
        for (int i = 0; parts != null && i < parts.length; i++) {
            parts[i] = Fields.get(closure.captured[i], value);
        }
        return parts;
    }

    /** Returns the holder with these parts. It is changed, unless it is a lambda, which cannot be. */
    static Object with(Object holder, Object[] parts) throws Refusal {
        if (holder instanceof Object[]) {
            System.arraycopy(parts, 0, holder, 0, parts.length);
        } else if (Closure.isLambda(holder)) {
            return Closure.of(holder).create(parts, null);
        } else {
            Field[] fields = Closure.of(holder).captured;
            for (int i = 0; i < fields.length; i++) {
                Fields.set(fields[i], holder, parts[i]);
            }
        }
        return holder;
    }
}
