package kilim.internal.sched;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import kilim.internal.reflect.Failures;

/**
 * The one class that reaches into the JDK, for the maps in which a thread keeps its thread locals. Only tasks load it.
 * It uses reflection if {@code java.lang} is open, and otherwise {@code sun.misc.Unsafe}.
 */
final class ThreadMaps {
    /** Why there is no access, or null. */
    static final Throwable REFUSAL;

    /** From this version on, {@code Unsafe} warns. Before it, reflection may. */
    private static final double UNSAFE_WARNS = 24;
    private static final MethodHandle PLAIN;
    private static final MethodHandle SET_PLAIN;
    private static final MethodHandle INHERITABLE;
    private static final MethodHandle SET_INHERITABLE;
    private static final MethodHandle TABLE;
    private static final MethodHandle VALUE;
    private static final MethodHandle SIZE;

    static {
        boolean unsafeFirst = Double.parseDouble(System.getProperty("java.specification.version")) < UNSAFE_WARNS;
        MethodHandle[] handles = new MethodHandle[7];
        Throwable first = open(handles, unsafeFirst);
        Throwable second = first == null ? null : open(handles, !unsafeFirst);
        if (second != null) {
            first.addSuppressed(second);
        }
        REFUSAL = second == null ? null : first;
        PLAIN = handles[0];
        SET_PLAIN = handles[1];
        INHERITABLE = handles[2];
        SET_INHERITABLE = handles[3];
        TABLE = handles[4];
        VALUE = handles[5];
        SIZE = handles[6];
    }

    private ThreadMaps() {}

    /** The map of the thread's ordinary or inheritable thread locals, or null. */
    static Object get(Thread thread, boolean inheritable) {
        return inheritable ? read(INHERITABLE, thread) : read(PLAIN, thread);
    }

    /** Replaces such a map. The same one is not stored again, which would cost a GC barrier. */
    static void set(Thread thread, boolean inheritable, Object map) {
        try {
            if (get(thread, inheritable) == map) {
                return;
            }
            if (inheritable) {
                SET_INHERITABLE.invokeExact((Object) thread, map);
            } else {
                SET_PLAIN.invokeExact((Object) thread, map);
            }
        } catch (Throwable failure) {
            throw Failures.rethrow(failure);
        }
    }

    /** The number of entries in a map, which may be null. */
    static int size(Object map) {
        try {
            return map == null ? 0 : (int) SIZE.invokeExact(map);
        } catch (Throwable failure) {
            throw Failures.rethrow(failure);
        }
    }

    /** A map's own array of entries, with gaps. Each refers to its thread local. */
    static Reference<?>[] entries(Object map) {
        return (Reference<?>[]) read(TABLE, map);
    }

    static Object valueOf(Reference<?> entry) {
        return read(VALUE, entry);
    }

    private static Object read(MethodHandle getter, Object owner) {
        try {
            return (Object) getter.invokeExact(owner);
        } catch (Throwable failure) {
            throw Failures.rethrow(failure);
        }
    }

    /** Fills in the handles, in the order of their fields. Returns the failure, or null. */
    private static Throwable open(MethodHandle[] handles, boolean byUnsafe) {
        try {
            Field plain = Thread.class.getDeclaredField("threadLocals");
            Field inheritable = Thread.class.getDeclaredField("inheritableThreadLocals");
            Field table = plain.getType().getDeclaredField("table");
            Field[] fields = {plain, plain, inheritable, inheritable, table,
                    table.getType().getComponentType().getDeclaredField("value"),
                    plain.getType().getDeclaredField("size")};
            for (int i = 0; i < fields.length; i++) {
                boolean writes = i > 0 && fields[i] == fields[i - 1];
                MethodHandle handle = byUnsafe ? unsafe(fields[i], writes) : reflective(fields[i], writes);
                handles[i] = handle.asType(handle.type().erase());
            }
            return null;
        } catch (ReflectiveOperationException | RuntimeException refusal) {
            return refusal instanceof InvocationTargetException ? refusal.getCause() : refusal;
        }
    }

    private static MethodHandle reflective(Field field, boolean writes) throws IllegalAccessException {
        field.setAccessible(true);
        return writes ? MethodHandles.lookup().unreflectSetter(field) : MethodHandles.lookup().unreflectGetter(field);
    }

    private static MethodHandle unsafe(Field field, boolean writes) throws ReflectiveOperationException {
        Class<?> type = Class.forName("sun.misc.Unsafe");
        Field instance = type.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Object unsafe = instance.get(null);
        Object offset = type.getMethod("objectFieldOffset", Field.class).invoke(unsafe, field);
        Method access = writes ? type.getMethod("putObject", Object.class, long.class, Object.class)
                               : type.getMethod(field.getType() == int.class ? "getInt" : "getObject", Object.class,
                                       long.class);
        return MethodHandles.insertArguments(MethodHandles.lookup().unreflect(access).bindTo(unsafe), 1, offset);
    }
}
