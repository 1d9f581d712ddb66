import kilim.Pausable;
import probe.Program;

/** Abstract methods, and interface methods that an abstract class inherits without naming them. */
public class AbstractTypes extends Program {
    interface Source {
        int next() throws Pausable;
    }

    interface Rewindable extends Source {}

    abstract static class Partial implements Rewindable {
        abstract int scale() throws Pausable;

        int scaled() throws Pausable {
            return next() * scale();
        }
    }

    static class Pausing extends Partial {
        public int next() throws Pausable {
            return p(3);
        }

        int scale() throws Pausable {
            return p(5);
        }
    }

    static class Plain extends Partial {
        public int next() {
            return 7;
        }

        int scale() {
            return 11;
        }
    }

    static class Outsider {
        public int next() {
            return 13;
        }
    }

    static class ByInheritance extends Outsider implements Rewindable {}

    public void execute() throws Pausable {
        log(new Pausing().scaled() + " " + new Plain().scaled() + " " + new Plain().next());
        Rewindable[] sources = {new Pausing(), new Plain(), new ByInheritance()};
        for (int i = 0; i < sources.length; i++) {
            log(sources[i].next());
        }
    }
}
