import kilim.Pausable;
import probe.Program;

/** A value may be rebuilt rather than saved only if it is the same constant, or the same copy, on every path. */
public class ConstantsAndCopies extends Program {
    public void execute() throws Pausable {
        for (int i = 0; i < 2; i++) {
            zeros(i == 0);
            copies(i, i + 10);
            changedInLoop(i);
            changedBeforeThrow(i);
        }
        staleCopyOnStack(5);
        copyOfThis(null);
    }

    void zeros(boolean flag) throws Pausable {
        float single = 0f;
        double wide = 0d;
        long big = 1L << 32;
        String text = null;
        if (flag) {
            single = -0f;
            wide = -0d;
            big = 1L << 33;
            text = "set";
        }
        p();
        log(single + " " + wide + " " + big + " " + text);
    }

    void copies(int first, int second) throws Pausable {
        int copy = first;
        int copyOfCopy = copy;
        first++;
        p();
        log(first + " " + copy + " " + copyOfCopy);
        for (int i = 0; i < 3; i++) {
            int spare = first;
            first = second;
            second = spare;
            p();
            log(first + " " + second + " " + spare);
        }
    }

    void changedInLoop(int seed) throws Pausable {
        int constant = 7;
        int previous = seed;
        int current = seed;
        for (int i = 0; i < 4; i++) {
            p();
            log(constant + " " + previous + " " + current);
            constant += 1;
            previous = current;
            current = i * i + 3;
        }
    }

    void changedBeforeThrow(int divisor) throws Pausable {
        int stage = 1;
        try {
            stage = 2;
            log(1 / divisor);
            stage = 3;
            fail("late");
        } catch (RuntimeException e) {
            p();
            log(stage);
        }
    }

    void staleCopyOnStack(int n) throws Pausable {
        log(n + (n = 9) * p(n) + n++ * p(n) + n);
    }

    void copyOfThis(ConstantsAndCopies other) throws Pausable {
        ConstantsAndCopies self = this;
        p();
        log(self == this);
        self = other;
        p();
        log(self == null);
    }
}
