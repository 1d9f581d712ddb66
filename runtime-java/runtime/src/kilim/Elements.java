package kilim;

import java.io.Serializable;
import kilim.internal.stack.ClassCache;

/**
 * Stands in for an iterable that {@link Generator#yieldAll} cannot run as a segment. Saved stacks hold it and its
 * frame, so neither its fields nor the code of {@link #execute()} may change.
 */
final class Elements extends Generator<Object> implements Serializable, Cloneable {
    private static final long serialVersionUID = 1L;

    private static final ClassCache<Boolean> ITERATES_AS_USUAL = new ClassCache<>(Elements::iteratesAsUsual);

    /** Null once the loop has begun, since a view of a collection is often not serialisable. */
    private transient Iterable<?> source;

    Elements(Iterable<?> source) {
        this.source = source;
    }

    /** Whether a call of the generator's twin gives what iterating it would. */
    static boolean runsAsWritten(Generator<?> generator) {
        return Segments.canStart(generator) && ITERATES_AS_USUAL.get(generator.getClass());
    }

    @Override
    public void execute() throws Pausable {
        Iterable<?> all = source;
        source = null;
        Generator<?> generator = all instanceof Generator ? (Generator<?>) all : null;
        try {
            for (Object element : all) {
                this.yield(element);
            }
        } catch (Closing closing) {
            if (generator != null) {
                generator.close();
            }
            throw closing;
        }
    }

    private static boolean iteratesAsUsual(Class<?> type) {
        try {
            for (String name : new String[] {"iterator", "hasNext", "next", "run"}) {
                if (!type.getMethod(name).getDeclaringClass().isAssignableFrom(Generator.class)) {
                    return false;
                }
            }
            return true;
        } catch (NoSuchMethodException | NoClassDefFoundError unknown) {
            return false;
        }
    }
}
