package kilim;

import java.io.EOFException;
import java.io.Externalizable;
import java.io.IOException;
import java.io.InvalidClassException;
import java.io.InvalidObjectException;
import java.io.NotSerializableException;
import java.io.ObjectInput;
import java.io.ObjectInputStream;
import java.io.ObjectOutput;
import java.io.OptionalDataException;
import java.io.StreamCorruptedException;
import java.util.List;
import kilim.internal.frames.PausedStack;
import kilim.internal.reflect.ClassCache;
import kilim.internal.save.Format;
import kilim.internal.save.Lambdas;
import kilim.internal.save.Snapshot;
import kilim.internal.save.StackWriter;

/**
 * What the weaver makes a {@code Serializable} continuation call: see weaver/saving/serial_hooks.h. Programs do not use
 * it. Each such class in a hierarchy calls, and the stack follows the data of the lowest.
 */
public final class WeftSerialization {
    /** The name of the lowest class that calls, or nothing. */
    private static final ClassCache<String> WRITERS = new ClassCache<>(WeftSerialization::lowestCaller);

    private WeftSerialization() {}

    /** Refuses what cannot be saved, and says whether the stack goes with this class's data. Null is any class. */
    public static boolean writesStack(Object object, Class<?> caller) throws NotSerializableException {
        ((Continuation) object).requireSavable();
        return isLowest(object, caller);
    }

    /** Writes the bytes of the stored form as one array, and then each of its objects. */
    public static void writeStack(Object object, ObjectOutput out, boolean follows) throws IOException {
        if (!follows) {
            return;
        }
        Continuation continuation = (Continuation) object;
        Snapshot snapshot = continuation.snapshot();
        PausedStack pieces = PausedStack.of(continuation.ownFiber, continuation);
        StackWriter writer = new StackWriter(continuation, pieces);
        out.writeObject(writer.write(snapshot));
        List<Object> objects = writer.objects();
        for (int i = 0; i < objects.size(); i++) {
            try {
                out.writeObject(objects.get(i));
            } catch (NotSerializableException failure) {
                String holder = StackWriter.holderOf(i, continuation, pieces, snapshot);
                throw(IOException) new NotSerializableException(failure.getMessage() + ", held by " + holder)
                        .initCause(failure);
            }
        }
    }

    /** Stands for {@code defaultReadObject()}. */
    public static void readFields(ObjectInputStream in) throws IOException, ClassNotFoundException {
        try {
            in.defaultReadObject();
        } catch (InvalidObjectException | RuntimeException failure) {
            Lambdas.throwRefusalIn(failure);
            throw failure;
        }
    }

    /** Reads what {@link #writeStack} wrote. A stream from before stacks were saved has none. */
    public static void readStack(Object object, ObjectInput in, Class<?> caller, boolean follows)
            throws IOException, ClassNotFoundException {
        byte[] bytes = object instanceof Externalizable && !isLowest(object, caller) ? null : skipToStack(in);
        if (bytes == null) {
            if (follows) {
                throw new StreamCorruptedException("the stack of " + object.getClass().getName() + " is missing");
            }
            return;
        }
        Object[] objects = new Object[Format.objectCount(bytes)];
        for (int i = 0; i < objects.length; i++) {
            try {
                objects[i] = in.readObject();
            } catch (InvalidObjectException | RuntimeException failure) {
                Lambdas.throwRefusalIn(failure);
                throw failure;
            }
        }
        Continuation continuation = (Continuation) object;
        if (continuation.load(new SavedStack(bytes, objects)) && in instanceof ObjectInputStream) {
            ((ObjectInputStream) in).registerValidation(continuation::openLoops, 0);
        }
    }

    /** Takes a {@code SerializedLambda} to one that its class knows: see weaver/lambda/deserializer.h. */
    public static Object translateLambda(Object form, Class<?> owner, String names) throws InvalidClassException {
        return Lambdas.translate(form, owner, names);
    }

    /** Reads the hash that an anonymous class wrote. A stream from before they did has none. */
    public static void readBody(Object object, ObjectInput in, int hash) throws IOException {
        int saved;
        try {
            saved = in.readInt();
        } catch (EOFException none) {
            return;
        }
        Lambdas.requireBody(object.getClass(), saved, hash);
    }

    static void requireHooks(Continuation continuation) throws NotSerializableException {
        if (WRITERS.get(continuation.getClass()).isEmpty()) {
            throw new NotSerializableException(
                    continuation.getClass().getName()
                    + " would lose its paused stack. Weave it with this release, from unwoven classes, and keep a "
                    + "shrinker from changing it. Its own writeObject and readObject must be private");
        }
    }

    /** A class's own method need not read all that it wrote. */
    private static byte[] skipToStack(ObjectInput in) throws IOException, ClassNotFoundException {
        while (true) {
            try {
                Object next = in.readObject();
                if (Format.isSavedStack(next)) {
                    return (byte[]) next;
                }
            } catch (OptionalDataException data) {
                if (data.eof || in.skipBytes(data.length) <= 0) {
                    return null;
                }
            }
        }
    }

    private static boolean isLowest(Object object, Class<?> caller) {
        String lowest = WRITERS.get(object.getClass());
        return caller == null || lowest.isEmpty() || lowest.equals(caller.getName());
    }

    private static String lowestCaller(Class<?> type) {
        for (Class<?> next = type; next != null; next = next.getSuperclass()) {
            try {
                return next.getDeclaredField("$stackFollows").getDeclaringClass().getName();
            } catch (NoSuchFieldException ignored) {
                // It was not woven, and a superclass writes the stack.
            }
        }
        return "";
    }
}
