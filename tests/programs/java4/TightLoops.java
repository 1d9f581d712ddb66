import kilim.Pausable;
import probe.Program;

/** Loops over arrays that only sometimes pause, where resuming runs a copy of the rest of the turn. */
public class TightLoops extends Program {
    static long pauseLast(int[] values) throws Pausable {
        long sum = 0;
        for (int i = 0; i < values.length; i++) {
            sum += values[i];
            if (i % 3 == 0) {
                p();
            }
        }
        return sum;
    }

    static double pauseFirst(int[] values) throws Pausable {
        double sum = 0;
        int i = 0;
        while (i < values.length) {
            if (i % 2 == 0) {
                sum += p(i);
            }
            int value = values[i++];
            if (value == 4) {
                continue;
            }
            if (value > 8) {
                break;
            }
            sum += value < 3 ? Math.sqrt(value) : -value;
        }
        return sum;
    }

    static int testAtTheBottom(int[] values) throws Pausable {
        int i = 0;
        do {
            values[i] += i % 2 == 0 ? p(i) : 1;
            if (values[i] == 100) {
                return -1;
            }
        } while (++i < values.length);
        return values[i - 1];
    }

    static int throwInTheTail(int[] values) throws Pausable {
        int sum = 0;
        for (int i = 0;; i++) {
            if (i >= values.length) {
                p();
            }
            sum += values[i];
        }
    }

    public void execute() throws Pausable {
        int[] values = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
        log(pauseLast(values));
        log(pauseFirst(values));
        log(testAtTheBottom(values));
        try {
            log(throwInTheTail(values));
        } catch (ArrayIndexOutOfBoundsException e) {
            log(e.getStackTrace()[0].getLineNumber());
        }
    }
}
