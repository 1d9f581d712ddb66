import kilim.Pausable;
import probe.Program;

// allow: warnings
/** More pausing calls than a byte can number, and branches that weaving pushes past 32 KB. */
public class ManySites extends Program {
    public void execute() throws Pausable {
        long sum = 0;
        for (int round = 0; round < 3; round++) {
            if (round != 1) {
                // repeat 300: sum = sum * 31 + p(# + round);
            }
            log(sum);
        }
        guarded(1);
    }

    void guarded(int sum) throws Pausable {
        try {
            // repeat 140: sum += p(#);
            fail("last");
        } catch (IllegalStateException e) {
            log(sum);
        }
    }
}
