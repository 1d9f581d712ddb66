import kilim.Pausable;
import probe.Program;

/**
 * Weaving must not initialise a class or interface earlier than the unwoven program does, nor at all if it does not.
 */
public class InitialisationOrder extends Program {
    interface Lazy {
        int MARK = note("interface");

        int work() throws Pausable;
    }

    static class Worker implements Lazy {
        static {
            note("worker");
        }

        public int work() throws Pausable {
            return p(1);
        }
    }

    static class Parent {
        static int mark = note("parent");

        static int inherited(int n) throws Pausable {
            return p(n);
        }
    }

    static class Child extends Parent { static int mark = note("child"); }

    static class OnlyHeld { static int mark = note("only held"); }

    static int note(String what) {
        log("initialising " + what);
        return 1;
    }

    public void execute() throws Pausable {
        OnlyHeld[] held = new OnlyHeld[1];
        Lazy lazy = new Worker();
        log(lazy.work());
        log(Child.inherited(p(2)));
        log(held.length);
        log(Lazy.MARK);
    }
}
