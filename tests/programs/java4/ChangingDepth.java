import kilim.Pausable;
import probe.Program;

/** Stacks that grow, shrink and change shape between pauses reuse each other's state objects. */
public class ChangingDepth extends Program {
    public void execute() throws Pausable {
        int[] depths = {3, 40, 0, 41, 2, 2, 19, 70, 1};
        for (int i = 0; i < depths.length; i++) {
            log(withLong(depths[i], i));
            try {
                log(withText(depths[i], "t", true));
            } catch (IllegalStateException e) {
                log(p(e.getMessage()));
            }
        }
        log(tree(5));
    }

    static long withLong(int depth, long seed) throws Pausable {
        if (depth == 0) {
            return p(seed);
        }
        return seed + (depth % 3 == 0 ? withText(depth - 1, "x", false).length() : withLong(depth - 1, seed * 3));
    }

    static String withText(int depth, String text, boolean throwing) throws Pausable {
        if (depth == 0) {
            return throwing ? "" + fail(text) : p(text);
        }
        if (depth % 16 != 0) {
            return withText(depth - 1, text + depth % 10, throwing) + text.length();
        }
        try {
            return withText(depth - 1, text, throwing);
        } catch (IllegalStateException e) {
            return withLong(depth / 2, 1) + text;
        }
    }

    static int tree(int height) throws Pausable {
        return height == 0 ? p(1) : tree(height - 1) + p(height) * tree(height - 1);
    }
}
