import java.util.Arrays;
import kilim.Pausable;
import probe.Box;
import probe.Program;

/** A close method may pause, though AutoCloseable's does not. */
public class Resources extends Program {
    static class Failing implements AutoCloseable {
        public void close() throws Pausable {
            fail("close");
        }
    }

    interface Session extends AutoCloseable {
        void close() throws Pausable;
    }

    public void execute() throws Pausable {
        for (int way = 0; way < 3; way++) {
            try {
                log(use(way));
            } catch (IllegalStateException | ArithmeticException e) {
                log(p(e).getClass() + Arrays.toString(e.getSuppressed()));
            }
        }
    }

    static long use(int way) throws Pausable {
        try (Box first = new Box(p(1), 2L); Box absent = null; Failing failing = way > 0 ? new Failing() : null;
                Session session = () -> log(p("session"))) {
            return first.add(1, 4 / (way - 2));
        }
    }
}
