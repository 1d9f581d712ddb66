package kilim.internal.save;

import kilim.Fiber;
import kilim.Generator;
import kilim.Task;

/** The methods of the runtime in which a piece of a saved stack can end. Saved stacks hold the ordinals. */
enum Leaf {
    FIBER_YIELD(Fiber.class, "yield", "()V"),
    FIBER_PAUSE(Fiber.class, "pause", "()V"),
    TASK_YIELD(Task.class, "yield", "()V"),
    GENERATOR_YIELD(Generator.class, "yield", "(Ljava/lang/Object;)V"),
    YIELD_ALL(Generator.class, "yieldAll", "(Ljava/lang/Iterable;)V"),
    SEGMENT(Fiber.class, "segment", "(Lkilim/Pausable$Spawn;)Ljava/lang/Object;"),
    LAMBDA_SEGMENT(Fiber.class, "segment", "(Lkilim/Fiber$Segment;)Ljava/lang/Object;");

    private static final Leaf[] ALL = values();

    final Class<?> owner;
    final String method;
    final int digest;

    Leaf(Class<?> owner, String method, String descriptor) {
        this.owner = owner;
        this.method = method;
        this.digest = Twin.digestOf(method + descriptor);
    }

    /** Null for any other method. */
    static Leaf of(Class<?> owner, int digest) {
        for (Leaf leaf : ALL) {
            if (leaf.owner == owner && leaf.digest == digest) {
                return leaf;
            }
        }
        return null;
    }

    /** Null if there is none. */
    static Leaf numbered(int ordinal) {
        return ordinal < ALL.length ? ALL[ordinal] : null;
    }

    boolean entersSegment() {
        return this == YIELD_ALL || this == SEGMENT || this == LAMBDA_SEGMENT;
    }
}
