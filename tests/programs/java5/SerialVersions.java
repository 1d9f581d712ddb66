import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.util.List;
import kilim.Pausable;
import probe.Program;

/** The twins and the new field must not change a default serialVersionUID. */
public class SerialVersions extends Program {
    interface Job extends Serializable {
        void work() throws Pausable;
    }

    static class Bare implements Job {
        public void work() throws Pausable {
            p();
        }
    }

    protected static final class Busy extends Bare implements Comparable<Busy>, Cloneable {
        static final Object INITIALISED = new Object();
        private static int skipped;
        private transient int alsoSkipped;
        protected transient volatile long[] counted;
        String é;

        private Busy() {}

        Busy(int n, List<String> names) {}

        public strictfp void work() throws Pausable {}

        private void hidden() throws Pausable {}

        static native void elsewhere(double d);

        public synchronized int compareTo(Busy other) {
            return 0;
        }
    }

    static class PlainOverride extends Bare {
        public void work() {}
    }

    abstract static class Unfinished implements Job { abstract int more(String... texts) throws Pausable; }

    static class Declared extends Bare {
        private static final long serialVersionUID = 42;

        public void work() throws Pausable {}
    }

    static class Thrown extends RuntimeException {
        void report() throws Pausable {}
    }

    public void execute() throws Pausable {
        Class<?>[] types = {Bare.class, Busy.class, PlainOverride.class, Unfinished.class, Declared.class, Thrown.class,
                new Bare(){public void work() throws Pausable{}}.getClass()};
        for (Class<?> type : types) {
            log(type.getName() + " " + ObjectStreamClass.lookup(p(type)).getSerialVersionUID());
        }
    }
}
