package kilim.internal.save;

import java.lang.reflect.Modifier;
import kilim.Fiber;
import kilim.Generator;
import kilim.Task;

/** The methods of the runtime in which a piece of a saved stack can end. Saved stacks hold the ordinals. */
enum Leaf {
    FIBER_YIELD(Fiber.class, "Fiber", "yield", "()V"),
    FIBER_PAUSE(Fiber.class, "Fiber", "pause", "()V"),
    TASK_YIELD(Task.class, "Task", "yield", "()V"),
    GENERATOR_YIELD(Generator.class, "Generator", "yield", "(Ljava/lang/Object;)V"),
    YIELD_ALL(Generator.class, "Generator", "yieldAll", "(Ljava/lang/Iterable;)V"),
    SEGMENT(Fiber.class, "Fiber", "segment", "(Lkilim/Pausable$Spawn;)Ljava/lang/Object;"),
    LAMBDA_SEGMENT(Fiber.class, "Fiber", "segment", "(Lkilim/Fiber$Segment;)Ljava/lang/Object;");

    private static final Leaf[] ALL = values();

    final Twin twin;

    /** The class's name is spelt out, since a shrinker may change it. */
    Leaf(Class<?> owner, String ownerName, String method, String descriptor) {
        twin = new Twin(owner, TableBits.digest("kilim." + ownerName, SiteReader.CLASS_DIGEST_BITS),
                Twin.digestOf(method + descriptor), Modifier.PUBLIC | (owner == Generator.class ? 0 : Modifier.STATIC));
        twin.name = method;
    }

    /** The one that a call goes to, or null. */
    static Leaf reachedBy(Link link, Object receiver) {
        for (Leaf leaf : Link.isOpaque(receiver) ? new Leaf[0] : ALL) {
            if (link.goesTo(leaf.twin, receiver)) {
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
