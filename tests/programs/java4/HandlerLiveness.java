import kilim.Pausable;
import probe.Program;

/** A local that only a handler reads is live throughout the handler's range. */
public class HandlerLiveness extends Program {
    public void execute() throws Pausable {
        readOnlyByHandler(11, "kept");
        overwrittenAfterCall(12L);
        outerHandlerReads(1.5);
        for (int attempt = 0; attempt < 3; attempt++) {
            try {
                log("sum " + (p(attempt) + fail("attempt")));
            } catch (IllegalStateException e) {
                log(p(e.getMessage()) + attempt);
            }
        }
    }

    void readOnlyByHandler(int number, String text) throws Pausable {
        try {
            p();
            p();
            throw new IllegalArgumentException();
        } catch (IllegalArgumentException e) {
            log(text + number);
        }
    }

    void overwrittenAfterCall(long value) throws Pausable {
        try {
            value = fail("before the store");
        } catch (IllegalStateException e) {
            p();
        }
        log(value);
    }

    static void outerHandlerReads(double outer) throws Pausable {
        String inner = "inner" + outer;
        try {
            try {
                fail("passes the first handler");
            } catch (ArithmeticException e) {
                log(inner);
            }
        } catch (IllegalStateException e) {
            log(outer);
        }
    }
}
