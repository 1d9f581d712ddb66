package kilim.internal.sched;

import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/**
 * The one class that reaches into the JDK, for the maps in which a thread keeps its thread locals. Only tasks load it.
 * It uses {@code sun.misc.Unsafe} where that is silent, and otherwise reflection if {@code java.lang} is open.
 *
 * <p>It calls {@code Unsafe} through lambdas that it makes itself. Java 8's API does not have that class to compile
 * against, and a method handle may allocate at any call, which the end of a slice must not.
 */
final class ThreadMaps {
    /** Why there is no access, or null. */
    static final Throwable REFUSAL;

    /** From this version on, {@code Unsafe} warns. Before it, reflection may. */
    private static final double UNSAFE_WARNS = 24;
    private static final Access ACCESS = new Access();
    private static final Field PLAIN = ACCESS.fields[0];
    private static final Field INHERITABLE = ACCESS.fields[1];
    private static final Field TABLE = ACCESS.fields[2];
    private static final Field VALUE = ACCESS.fields[3];
    private static final Field SIZE = ACCESS.fields[4];
    private static final long PLAIN_AT = ACCESS.offsets[0];
    private static final long INHERITABLE_AT = ACCESS.offsets[1];
    private static final long TABLE_AT = ACCESS.offsets[2];
    private static final long VALUE_AT = ACCESS.offsets[3];
    private static final long SIZE_AT = ACCESS.offsets[4];
    /** These three are null if it uses reflection. */
    private static final Getter GET = ACCESS.getter;
    private static final Setter SET = ACCESS.setter;
    private static final Counter COUNT = ACCESS.counter;

    static {
        REFUSAL = ACCESS.refusal;
    }

    interface Getter {
        Object getObject(Object owner, long offset);
    }

    interface Setter {
        void putObject(Object owner, long offset, Object value);
    }

    interface Counter {
        int getInt(Object owner, long offset);
    }

    private ThreadMaps() {}

    /** The map of the thread's ordinary or inheritable thread locals, or null. */
    static Object get(Thread thread, boolean inheritable) {
        return inheritable ? read(thread, INHERITABLE, INHERITABLE_AT) : read(thread, PLAIN, PLAIN_AT);
    }

    /** Replaces such a map. The same one is not stored again, which would cost a GC barrier. */
    static void set(Thread thread, boolean inheritable, Object map) {
        if (get(thread, inheritable) == map) {
            return;
        }
        if (inheritable) {
            write(thread, INHERITABLE, INHERITABLE_AT, map);
        } else {
            write(thread, PLAIN, PLAIN_AT, map);
        }
    }

    /** The number of entries in a map, which may be null. */
    static int size(Object map) {
        try {
            return map == null ? 0 : COUNT != null ? COUNT.getInt(map, SIZE_AT) : SIZE.getInt(map);
        } catch (IllegalAccessException impossible) {
            throw new AssertionError(impossible);
        }
    }

    /** A map's own array of entries, with gaps. Each refers to its thread local. */
    static Reference<?>[] entries(Object map) {
        return (Reference<?>[]) read(map, TABLE, TABLE_AT);
    }

    static Object valueOf(Reference<?> entry) {
        return read(entry, VALUE, VALUE_AT);
    }

    private static Object read(Object owner, Field field, long offset) {
        try {
            return GET != null ? GET.getObject(owner, offset) : field.get(owner);
        } catch (IllegalAccessException impossible) {
            throw new AssertionError(impossible);
        }
    }

    private static void write(Object owner, Field field, long offset, Object value) {
        try {
            if (SET != null) {
                SET.putObject(owner, offset, value);
            } else {
                field.set(owner, value);
            }
        } catch (IllegalAccessException impossible) {
            throw new AssertionError(impossible);
        }
    }

    /** The outcome of trying both ways. */
    private static final class Access {
        final Field[] fields = new Field[5];
        final long[] offsets = new long[fields.length];
        final Throwable refusal;
        Getter getter;
        Setter setter;
        Counter counter;

        Access() {
            boolean unsafeFirst = Double.parseDouble(System.getProperty("java.specification.version")) < UNSAFE_WARNS;
            Throwable first = open(unsafeFirst);
            refusal = first == null ? null : open(!unsafeFirst);
            if (refusal != null) {
                refusal.addSuppressed(first);
            }
        }

        private Throwable open(boolean byUnsafe) {
            try {
                fields[0] = Thread.class.getDeclaredField("threadLocals");
                fields[1] = Thread.class.getDeclaredField("inheritableThreadLocals");
                fields[2] = fields[0].getType().getDeclaredField("table");
                fields[3] = fields[2].getType().getComponentType().getDeclaredField("value");
                fields[4] = fields[0].getType().getDeclaredField("size");
                if (byUnsafe) {
                    openByUnsafe();
                } else {
                    Field.setAccessible(fields, true);
                }
                return null;
            } catch (InvocationTargetException denial) {
                return denial.getCause();
            } catch (VirtualMachineError shortage) {
                throw shortage;
            } catch (Throwable denial) {
                return denial;
            }
        }

        private void openByUnsafe() throws Throwable {
            Class<?> type = Class.forName("sun.misc.Unsafe");
            Field instance = type.getDeclaredField("theUnsafe");
            instance.setAccessible(true);
            Object unsafe = instance.get(null);
            for (int i = 0; i < fields.length; i++) {
                offsets[i] = (Long) type.getMethod("objectFieldOffset", Field.class).invoke(unsafe, fields[i]);
            }
            Getter made = bind(Getter.class, unsafe);
            setter = bind(Setter.class, unsafe);
            counter = bind(Counter.class, unsafe);
            getter = made;
        }

        /** What {@code unsafe::name} would give, for the name of the interface's method. */
        private static <T> T bind(Class<T> face, Object unsafe) throws Throwable {
            Method method = face.getMethods()[0];
            MethodType type = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            Method metafactory =
                    Class.forName("java.lang.invoke.LambdaMetafactory")
                            .getMethod("metafactory", MethodHandles.Lookup.class, String.class, MethodType.class,
                                    MethodType.class, MethodHandle.class, MethodType.class);
            CallSite site = (CallSite) metafactory.invoke(null, lookup, method.getName(),
                    MethodType.methodType(face, unsafe.getClass()), type,
                    lookup.findVirtual(unsafe.getClass(), method.getName(), type), type);
            return face.cast(site.getTarget().invokeWithArguments(unsafe));
        }
    }
}
