import kilim.Pausable;
import probe.Box;
import probe.Program;

/** Pattern switches restart after a failed guard, and record patterns call accessors under a handler. */
public class Patterns extends Program {
    sealed interface Tree permits Leaf, Pair, Special {}

    record Leaf(long value) implements Tree {}

    record Pair(Tree left, Tree right) implements Tree {}

    enum Special implements Tree { EMPTY, FULL }

    public void execute() throws Pausable {
        Tree tree =
                new Pair(new Pair(new Leaf(1), new Leaf(20)), new Pair(Special.EMPTY, new Pair(null, Special.FULL)));
        log(sum(tree));
        if (p(tree) instanceof Pair(Pair(Leaf(long first), var second), var rest) && p(first) > 0) {
            log(new Box(p(second), first) + " " + rest);
        }
        log(new Box(p(1), p(tree) instanceof Pair(Pair inner, Tree other) ? sum(inner) + sum(other) : 0));
    }

    static long sum(Tree tree) throws Pausable {
        // clang-format off
        return p(1) + switch (p(tree)) {
            case null -> p(-1);
            case Leaf(long value) when p(value) > 10 -> p(value) * 100;
            case Leaf leaf -> p(leaf).value();
            case Pair(Leaf(long first), Leaf second) when p(first) == 0 -> fail("guard");
            case Pair(Tree left, Tree right) -> sum(left) + sum(right);
            case Special.EMPTY -> 0;
            case Special other -> p(other).ordinal();
        };
        // clang-format on
    }
}
