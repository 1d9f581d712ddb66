package kilim.internal.save;

import java.io.Serializable;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;
import kilim.internal.reflect.ClassCache;
import kilim.internal.reflect.Receivers;
import kilim.internal.reflect.Trace;

/** What saving needs to know of a value's class. */
final class ClassFacts {
    private static final ClassCache<ClassFacts> ALL = new ClassCache<>(ClassFacts::new);

    /** Whether a copy of an instance is as good as the instance. */
    final boolean isValue;
    /** Whether a copy of an instance may equal it. */
    final boolean hasEquals;
    /** Whether it is one of the JDK's iterators, whose position no serialiser can be trusted with. */
    final boolean isIterator;
    /** Whether the stored form, and not the serialiser, may have to describe an instance. */
    final boolean isSpecial;
    /** Whether serialisation writes another object in an instance's place. */
    final boolean isReplaced;
    /** Whether it is such an object, which is meant to turn back when it has been read. */
    final boolean isStandIn;

    /** The digests of the names of its supertypes, in order. */
    private final int[] supertypes;

    private ClassFacts(Class<?> type) {
        supertypes = Receivers.supertypes(type)
                             .stream()
                             .mapToInt(each -> TableBits.digest(each.getName(), SiteReader.CLASS_DIGEST_BITS))
                             .sorted()
                             .toArray();
        isValue =
                Enum.class.isAssignableFrom(type) || type.getName().startsWith("java.time.")
                || Arrays.asList(String.class, Boolean.class, Character.class, Byte.class, Short.class, Integer.class,
                                 Long.class, Float.class, Double.class, BigInteger.class, BigDecimal.class, Class.class)
                           .contains(type);
        hasEquals = isValue || has(type, "equals", 1);
        isIterator = Iterator.class.isAssignableFrom(type) && Fields.isOfJdk(type);
        boolean isSerializable = Serializable.class.isAssignableFrom(type);
        isSpecial = type == Loop.class || type == Rest.class || type == DetachedEntry.class
                    || type == AbstractMap.SimpleImmutableEntry.class
                    || Map.Entry.class.isAssignableFrom(type) && !isSerializable;
        isReplaced = isSerializable && !isValue && has(type, "writeReplace", 0);
        isStandIn = isSerializable && !isReplaced && !isValue && has(type, "readResolve", 0);
    }

    static ClassFacts of(Object value) {
        return ALL.get(value.getClass());
    }

    /** The table has only a digest of the variable's class. What passes by chance fails when it is used. */
    boolean fits(Variable variable) {
        int digest = variable.value.classDigest;
        return digest == Variable.ANY_CLASS || Arrays.binarySearch(supertypes, digest) >= 0;
    }

    private static boolean has(Class<?> type, String name, int parameters) {
        for (Class<?> owner = type; owner != null && owner != Object.class; owner = owner.getSuperclass()) {
            for (Method method : Trace.methodsOf(owner)) {
                if (method.getName().equals(name) && method.getParameterCount() == parameters) {
                    return true;
                }
            }
        }
        return false;
    }
}
