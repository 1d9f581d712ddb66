import kilim.Pausable;
import probe.Program;

// only: weft
/** Catching works at any depth, and so does catching the overflow of the stack, which may strike while saving. */
public class DeepStacks extends Program {
    public void execute() throws Pausable {
        log(catchAt(1500));
        for (int i = 0; i < 2; i++) {
            long kept = 40L + i;
            try {
                p();
                overflow(0, "text");
            } catch (StackOverflowError e) {
                log(p(kept));
            }
        }
    }

    static int catchAt(int depth) throws Pausable {
        if (depth > 0) {
            return catchAt(depth - 1) + 1;
        }
        try {
            return fail("deep");
        } catch (IllegalStateException e) {
            return p(1);
        }
    }

    static int overflow(int depth, String text) throws Pausable {
        return overflow(depth + 1, text) + text.length();
    }
}
