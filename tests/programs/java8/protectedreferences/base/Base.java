package protectedreferences.base;

import kilim.Pausable;
import probe.Program;

public class Base {
    static class Hidden {
        public final String name() throws Pausable {
            return Program.p("name");
        }

        public String toString() {
            return "hidden";
        }
    }

    public static class Shown extends Hidden {}

    public static Object hidden() throws Pausable {
        return Program.p(new Hidden());
    }

    protected static int shared() throws Pausable {
        return Program.p(1);
    }

    protected long pausing() throws Pausable {
        return Program.p(2L);
    }

    protected char plain() {
        return 'c';
    }

    protected Object clone() {
        return new Base();
    }
}
