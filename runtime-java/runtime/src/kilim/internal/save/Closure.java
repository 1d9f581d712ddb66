package kilim.internal.save;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.Arrays;
import kilim.internal.reflect.ReflectionCache;

/** What the instances of a class have captured from the code around them, if it is a lambda's or an inner class. */
final class Closure {
    private static final ReflectionCache<Closure> ALL = new ReflectionCache<>(Closure::new);

    /** The fields that the compiler or the JVM made, opened. */
    final Field[] captured;
    /** Whether that is all there is to an instance, so that a new one with the same values is as good. */
    final boolean isPure;
    private final Class<?> type;
    private final boolean isLambda;

    private Closure(Class<?> type) {
        this.type = type;
        isLambda = type.isSynthetic() && isLambdaName(type.getName());
        boolean isInner = type.getName().indexOf('$') >= 0 && !type.isArray();
        Field[] all = isInner && !Fields.isOfJdk(type) ? declaredBy(type) : new Field[0];
        Field[] made = Arrays.stream(all).filter(field -> isLambda || field.isSynthetic()).toArray(Field[] ::new);
        captured = canOpen(made) ? made : new Field[0];
        boolean isAnonymous = type.getName().matches(".*\\$[0-9]+") && type.getSuperclass() == Object.class;
        isPure = (isLambda || isAnonymous) && captured.length > 0 && captured.length == all.length;
    }

    static Closure of(Object object) {
        return ALL.get(object.getClass());
    }

    static boolean isLambda(Object object) {
        return object.getClass().isSynthetic() && of(object).isLambda;
    }

    /** HotSpot's names, and those of Android's compiler. */
    static boolean isLambdaName(String className) {
        return className.contains("$$Lambda") || className.contains("$$ExternalSyntheticLambda");
    }

    /** Null if there is none. */
    static Object firstCaptured(Object lambda) {
        Field[] fields = of(lambda).captured;
        return fields.length == 0 ? null : Fields.get(fields[0], lambda);
    }

    /** Makes an instance of a pure class. The constructor may want an enclosing instance that it does not keep. */
    Object create(Object[] values, Object enclosing) throws ReflectiveOperationException {
        Constructor<?> constructor = Fields.open(type.getDeclaredConstructors()[0]);
        if (isLambda) {
            return constructor.newInstance(values);
        }
        Class<?>[] parameters = constructor.getParameterTypes();
        Object[] arguments = new Object[parameters.length];
        for (int i = 0; i < parameters.length; i++) {
            arguments[i] = parameters[i].isInstance(enclosing) ? enclosing : null;
            for (int j = 0; j < captured.length; j++) {
                arguments[i] = captured[j].getType() == parameters[i] && values[j] != null ? values[j] : arguments[i];
            }
        }
        Object created = constructor.newInstance(arguments);
        for (int i = 0; i < captured.length; i++) {
            Fields.set(captured[i], created, values[i]);
        }
        return created;
    }

    private static Field[] declaredBy(Class<?> type) {
        try {
            return Fields.declaredBy(type);
        } catch (NoClassDefFoundError optional) {
            return new Field[0];
        }
    }

    private static boolean canOpen(Field[] fields) {
        try {
            Arrays.stream(fields).forEach(Fields::open);
            return true;
        } catch (IllegalStateException closed) {
            return false;
        }
    }
}
