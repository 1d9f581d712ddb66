import kilim.Pausable;
import probe.Program;

/** A resumed method has its real callers on the stack, at the lines of their calls. */
public class StackTraces extends Program {
    public void execute() throws Pausable {
        outer();
        try {
            log(1 + fail("thrown after resuming"));
        } catch (IllegalStateException e) {
            describe(e);
        }
    }

    private void outer() throws Pausable {
        for (int i = 0; i < 2; i++) {
            inner(i);
        }
        inner(2);
    }

    static void inner(int divisor) throws Pausable {
        try {
            describe(new Throwable(p("line") + 1 / p(divisor)));
        } catch (ArithmeticException e) {
            describe(e);
        }
    }

    static void describe(Throwable thrown) {
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (frame.getClassName().equals("StackTraces")) {
                log(frame.getMethodName() + " " + frame.getFileName() + ":" + frame.getLineNumber());
            }
        }
    }
}
