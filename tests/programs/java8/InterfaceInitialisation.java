import kilim.Pausable;
import probe.Program;

/** The JVM initialises an interface with its implementations only if it has a default method. */
public class InterfaceInitialisation extends Program {
    interface OnlyAbstract {
        int MARK = note("abstract");

        int first() throws Pausable;
    }

    interface WithDefault {
        int MARK = note("default");

        default int second() throws Pausable {
            return p(2);
        }
    }

    interface WithStatic {
        int MARK = note("static");

        static int third() throws Pausable {
            return p(3);
        }
    }

    static class All implements OnlyAbstract, WithDefault, WithStatic {
        public int first() {
            return note("nothing");
        }
    }

    static int note(String what) {
        log("initialising " + what);
        return 1;
    }

    public void execute() throws Pausable {
        OnlyAbstract lambda = () -> p(0);
        log(lambda.first());
        log(new All().second() + ((OnlyAbstract) new All()).first());
        log(WithStatic.third());
        log(OnlyAbstract.MARK);
    }
}
