package harness.random;

import java.util.List;
import java.util.Random;

/** The choices that a writer of random programs makes. They depend only on the seed. */
abstract class Chooser {
    /** How much more the method being written may grow. */
    int budget;
    private final Random random;
    private int names;

    Chooser(long seed) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
    }

    /** Uses up one unit of the method's size. Once that is gone, only leaves are written. */
    boolean mayGrow() {
        return budget-- > 0;
    }

    String newName(String prefix) {
        return prefix + names++;
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    boolean oneIn(int odds) {
        return below(odds) == 0;
    }

    String pick(String... choices) {
        return choices[below(choices.length)];
    }

    <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }
}
