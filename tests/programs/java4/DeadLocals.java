import kilim.Pausable;
import probe.Program;

/** Frames list locals that are never read again, and slots change type from one scope to the next. */
public class DeadLocals extends Program {
    public void execute() throws Pausable {
        for (int i = 0; i < 2; i++) {
            listedButDead(i, 2L, "three", 4d);
            slotsReused(i);
            onlyEverNull(i);
        }
    }

    static void listedButDead(int flag, long unused, String alsoUnused, double overwritten) throws Pausable {
        float dead = flag;
        log(dead);
        p();
        if (flag > 0) {
            log("branch");
        }
        overwritten = 8;
        while (flag++ < 2) {
            log(p(overwritten));
        }
    }

    static void slotsReused(int flag) throws Pausable {
        if (flag == 0) {
            long wide = p(5L);
            log(p(1) + wide);
        } else {
            int narrow = p(6);
            String text = p("seven");
            log(p(1) + text + narrow);
        }
        int unassigned;
        double after = p(2.5);
        p();
        unassigned = flag;
        log(after + unassigned);
    }

    static void onlyEverNull(int flag) throws Pausable {
        String text = null;
        int[] numbers = null;
        p();
        try {
            log(flag == 0 ? text.length() : numbers[p(0)]);
        } catch (NullPointerException e) {
            log("null");
        }
    }
}
