package kilim;

import kilim.internal.stack.Pieces;
import kilim.internal.stack.StackCopier;

/** Gives the clone of a paused continuation a fiber of its own. */
final class Cloning extends StackCopier {
    private final Continuation original;

    private Cloning(Continuation original, Continuation copy) {
        super(original, copy);
        this.original = original;
    }

    static Fiber fiberFor(Continuation copy, Continuation original) throws CloneNotSupportedException {
        Cloning cloning = new Cloning(original, copy);
        Fiber old = original.ownFiber;
        Segments segments = old.segments();
        int count = segments == null ? 0 : segments.count();
        for (int i = 0; i < count; i++) {
            if (segments.body(i) instanceof Generator) {
                ((Generator<?>) cloning.adopt((Generator<?>) segments.body(i))).runAsSegmentOf((Generator<?>) copy);
            }
        }
        State[] states = cloning.copy(old.frames(), old.depth());
        Fiber fiber = Fiber.of(copy, old.task);
        fiber.load(states, states.length, count == 0 ? null : cloning.copyOf(segments));
        return fiber;
    }

    @Override
    protected Pieces pieces() {
        return PausedStack.of(original.ownFiber, original);
    }

    @Override
    protected State duplicate(State state) {
        return state.copy();
    }

    /** Only here may a generator be cloned while another is yielding all of it. */
    @Override
    protected Object duplicate(Continuation inner) throws CloneNotSupportedException {
        if (!(inner instanceof Cloneable)) {
            throw new CloneNotSupportedException(original.getClass().getName() + " is yielding all of a "
                                                 + inner.getClass().getName() + ", which is not Cloneable");
        }
        Generator<?> outermost = inner instanceof Generator ? ((Generator<?>) inner).outermost() : null;
        if (outermost != original) {
            return inner.clone();
        }
        ((Generator<?>) inner).runAsSegmentOf(null);
        try {
            return inner.clone();
        } finally {
            ((Generator<?>) inner).runAsSegmentOf(outermost);
        }
    }

    private Segments copyOf(Segments segments) throws CloneNotSupportedException {
        Object[] bodies = new Object[segments.count()];
        int[] starts = new int[bodies.length];
        for (int i = 0; i < bodies.length; i++) {
            bodies[i] = turn(segments.body(i));
            starts[i] = segments.start(i);
        }
        return new Segments(bodies, starts);
    }
}
