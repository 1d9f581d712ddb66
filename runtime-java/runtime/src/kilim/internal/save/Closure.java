package kilim.internal.save;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import kilim.Continuation;
import kilim.internal.reflect.Receivers;
import kilim.internal.reflect.ReflectionCache;
import kilim.internal.reflect.Trace;

/** What the instances of a class have captured from the code around them, if it is a lambda's or an inner class. */
final class Closure {
    private static final ReflectionCache<Closure> ALL = new ReflectionCache<>(Closure::new);

    /** The fields that the compiler or the JVM made, opened. */
    final Field[] captured;
    /** Whether that is all there is to an instance, so that a new one with the same values is as good. */
    final boolean isPure;
    /** Whether it is pure, and has a method that can pause. */
    final boolean canPause;
    /** Whether it is a lambda that can say which method it calls. */
    final boolean namesItsTarget;
    /** If it has pausable methods: all its references, opened. Otherwise none. */
    final Field[] references;
    /** Whether it is one of the JDK's collections or maps, and reading it runs no other code. */
    final boolean isContainer;

    private final Class<?> type;
    private final boolean isLambda;

    private Closure(Class<?> type) {
        this.type = type;
        isLambda = type.isSynthetic() && type.getSuperclass() == Object.class && type.getInterfaces().length > 0;
        namesItsTarget =
                isLambda
                && Arrays.stream(Trace.methodsOf(type)).anyMatch(each -> each.getName().equals("writeReplace"));
        List<Field> all = new ArrayList<>();
        boolean isWoven = false;
        for (Class<?> owner = type; !type.isArray() && !Fields.isOfJdk(owner) && owner != Continuation.class;
                owner = owner.getSuperclass()) {
            isWoven |= Receivers.isWoven(owner);
            all.addAll(Arrays.asList(
                    owner.getName().startsWith("kilim.") && !isLambda ? new Field[0] : declaredBy(owner)));
        }
        captured = opened(all.stream().filter(field -> isLambda || field.isSynthetic()).toArray(Field[] ::new));
        references =
                opened(isWoven ? all.stream().filter(field -> !field.getType().isPrimitive()).toArray(Field[] ::new)
                               : new Field[0]);
        isContainer = (Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type))
                      && type.getName().matches("java\\.util\\.([^$]*|(Arrays|ImmutableCollections)\\$.*)");
        boolean isAnonymous = type.getName().matches(".*\\$[0-9]+") && type.getSuperclass() == Object.class;
        isPure = (isLambda || isAnonymous) && captured.length > 0 && captured.length == all.size();
        canPause = isPure && Arrays.stream(Trace.methodsOf(type)).anyMatch(Receivers::takesFiber);
    }

    static Closure of(Object object) {
        return ALL.get(object.getClass());
    }

    static boolean isLambda(Object object) {
        return object.getClass().isSynthetic() && of(object).isLambda;
    }

    /** The first object that a lambda has captured, or null. */
    static Object firstCaptured(Object lambda) {
        for (Field field : of(lambda).captured) {
            if (!field.getType().isPrimitive()) {
                return Fields.get(field, lambda);
            }
        }
        return null;
    }

    /** Makes an instance of a pure class. The constructor may want an enclosing instance that it does not keep. */
    Object create(Object[] values, Object enclosing) throws Refusal {
        try {
            return construct(values, enclosing);
        } catch (ReflectiveOperationException | IllegalArgumentException failure) {
            throw new Refusal("holds a " + type.getName() + ", which cannot be made again", failure);
        }
    }

    private Object construct(Object[] values, Object enclosing) throws ReflectiveOperationException {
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

    /** None if their module keeps them closed. */
    private static Field[] opened(Field[] fields) {
        try {
            Arrays.stream(fields).forEach(Fields::open);
            return fields;
        } catch (Fields.Closed closed) {
            return new Field[0];
        }
    }
}
