package trial;

import static probe.Program.check;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Queue;
import java.util.Set;

/**
 * Makes one copy of a program that shares nothing with it, and checks what {@code copy} hands to its mapper. All
 * objects go through one pair of streams, so those that were shared among the frames and fields are shared in the copy.
 */
final class DeepCopier {
    private final Trial original;
    private final Set<Object> mapped = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<Object> statics;
    private final List<Object> innerObjects = new ArrayList<>();
    private final Queue<Integer> pipe = new ArrayDeque<>();
    private final ObjectOutputStream out;
    private final ObjectInputStream in;

    private enum StandIn { ORIGINAL }

    DeepCopier(Trial original) throws IOException {
        this.original = original;
        statics = Statics.of(original.getClass());
        out = new Writer();
        in = new Reader();
    }

    /** Throws {@code UncheckedIOException} if the frames hold something that this cannot copy. */
    Trial copy() throws CloneNotSupportedException {
        Trial copy = (Trial) original.copy(this::map);
        Fields.replaceAll(copy, this::copyOf);
        innerObjects.forEach(inner -> Fields.replaceAll(inner, value -> value == original ? copy : value));
        return copy;
    }

    private Object map(Object value) {
        Class<?> type = value.getClass();
        check(mapped.add(value), "the mapper was given one object twice, a " + type);
        check(value != original, "the mapper was given the continuation");
        check(!type.isSynthetic() && type != StringBuilder.class, "the mapper was given the compiler's " + type);
        check(statics.stream().noneMatch(shared -> shared == value), "the mapper was given a static field's " + type);
        return copyOf(value);
    }

    private Object copyOf(Object value) {
        try {
            out.writeObject(value);
            out.flush();
            return in.readObject();
        } catch (IOException failure) {
            throw new UncheckedIOException("the test's mapper cannot copy a " + value.getClass().getName(), failure);
        } catch (ClassNotFoundException failure) {
            throw new AssertionError(failure);
        }
    }

    private final class Writer extends ObjectOutputStream {
        Writer() throws IOException {
            super(new OutputStream() {
                @Override
                public void write(int value) {
                    pipe.add(value & 0xff);
                }
            });
            enableReplaceObject(true);
            flush();
        }

        @Override
        protected Object replaceObject(Object value) {
            return value == original ? StandIn.ORIGINAL : value;
        }
    }

    private final class Reader extends ObjectInputStream {
        Reader() throws IOException {
            super(new InputStream() {
                @Override
                public int read() {
                    return pipe.isEmpty() ? -1 : pipe.remove();
                }
            });
            enableResolveObject(true);
        }

        @Override
        protected Object resolveObject(Object value) {
            if (value.getClass().getName().startsWith(original.getClass().getName() + "$")) {
                innerObjects.add(value);
            }
            return value == StandIn.ORIGINAL ? original : value;
        }
    }
}
