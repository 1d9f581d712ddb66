import kilim.Pausable;
import probe.Program;

// allow: warnings
/** Branches that only just fit in 16 bits before weaving, and others that never did. */
public class LongBranches extends Program {
    public void execute() throws Pausable {
        for (int i = 0; i < 3; i++) {
            log(justFits(i, i == 1 ? null : "text"));
            log(neverFitted(i));
        }
    }

    static int justFits(int n, String text) throws Pausable {
        int rounds = 0;
        do {
            if (text != null && n >= 0) {
                // repeat 20: n += p(n);
                // repeat 5400: n += 1000;
            }
        } while (p(rounds++) < 1);
        return n;
    }

    static int neverFitted(int n) throws Pausable {
        try {
            if (n != 1) {
                p();
                // repeat 5600: n += 1000;
            }
        } finally {
            n += p(1);
        }
        return n;
    }
}
