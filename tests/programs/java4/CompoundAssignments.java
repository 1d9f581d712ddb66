import kilim.Pausable;
import probe.Program;

/** The dup family leaves copies of arrays, indexes and wide values on the stack across a pause. */
public class CompoundAssignments extends Program {
    static long shared = 5;
    double field = 1.5;

    public void execute() throws Pausable {
        long[] longs = {1, 2, 3};
        byte[] bytes = {1, 2};
        boolean[] flags = {true};
        String[][] texts = {{"a"}};
        int i = 0;
        log(longs[i++] += longs[i++] *= p(7L));
        log((longs[p(2)] = p(9L)) + longs[2]++ + p(1));
        log(bytes[p(1)] >>>= p(1));
        log(flags[0] ^= p(true));
        log(texts[0][0] += p("b") + p(1));
        log((field *= p(2)) + field-- + p(field));
        log(shared += bump());
        log(longs[0] + " " + longs[1] + " " + longs[2] + " " + i + " " + shared);
    }

    static long bump() throws Pausable {
        shared = 1000;
        return p(1L);
    }
}
