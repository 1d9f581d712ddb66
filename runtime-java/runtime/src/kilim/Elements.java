package kilim;

import java.io.Serializable;
import kilim.internal.frames.Bodies;
import kilim.internal.reflect.Hooks;

/**
 * Stands in for an iterable that {@link Generator#yieldAll} cannot run as a segment. Saved stacks hold it and its
 * frame, so neither its fields nor the code of {@link #execute()} may change.
 */
final class Elements extends Generator<Object> implements Serializable, Cloneable {
    private static final long serialVersionUID = 1L;

    private static final Hooks ITERATION = new Hooks(Generator.class, new Object[] {"iterator"},
            new Object[] {"hasNext"}, new Object[] {"next"}, new Object[] {"run"});

    /** Null once the loop has begun, since a view of a collection is often not serialisable. */
    private transient Iterable<?> source;

    private Elements(Iterable<?> source) {
        this.source = source;
    }

    /** Its type spares the verifier loading this class for a program that yields all of nothing. */
    static Generator<?> of(Iterable<?> source) {
        return new Elements(source);
    }

    /** Whether a call of the generator's twin gives what iterating it would. */
    static boolean runsAsWritten(Generator<?> generator) {
        return !Bodies.needsPlainCall(generator) && !ITERATION.areOverriddenBy(generator);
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
}
