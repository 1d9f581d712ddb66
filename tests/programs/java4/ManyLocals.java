import kilim.Pausable;
import probe.Program;

// allow: warnings
/** Locals past 255, and more live values than one call can take as arguments. */
public class ManyLocals extends Program {
    public void execute() throws Pausable {
        wide(3);
        atTheEdge(4);
    }

    void wide(int seed) throws Pausable {
        // repeat 70: int i# = seed + #; long j# = seed * #L; String s# = "" + i#; double d# = seed / (# + 1d);
        int counter = seed;
        try {
            counter += p(1);
            counter += 1000;
            fail("restore for the handler");
        } catch (IllegalStateException e) {
            counter++;
        }
        // repeat 70: log(i# + " " + j# + s# + d#);
        log(counter);
    }

    static void atTheEdge(int seed) throws Pausable {
        int sum = 0;
        // repeat 251: int i# = seed * #;
        p();
        int first = seed + 1;
        p();
        int second = seed + 2;
        p();
        int third = seed + 3;
        p();
        // repeat 251: sum = sum * 3 + i#;
        log(sum + first + second + third + seed);
    }
}
