import kilim.Pausable;
import probe.Box;
import probe.Program;

/** An object between new and its constructor cannot be saved, yet its class is initialised at the new. */
public class ConstructorArguments extends Program {
    static class Announced {
        static {
            log("initialised");
        }

        Announced(int n) {
            log("constructed " + n);
        }
    }

    static class Broken {
        static int value = Integer.parseInt("not a number");

        Broken(int n) {}
    }

    class Inner {
        Inner(long n) {
            log(n);
        }
    }

    public void execute() throws Pausable {
        new Announced(argument());
        try {
            new Broken(argument());
        } catch (ExceptionInInitializerError e) {
            log("failed before the argument");
        }
        log(new Box(new Box(p(1), p(2L)), new Box(new Box(3, 4L), p(5d)).add(p(6), 7L)));
        for (int i = 0; i < 2; i++) {
            log(new Box(i == 0 ? p(1) : 2, p(i) > 0 || p(false) ? new Box(8, p(9L)).total : 0));
            log(1L + new Box(2, i == 0 ? 3L : p(4L)).total);
        }
        try {
            new Box(p(1), fail("never constructed"));
        } catch (IllegalStateException e) {
            log(e.getMessage());
        }
        ((ConstructorArguments) p(this)).new Inner(p(10L));
        log(new Box(p(11), 12L) {}.count);
        log(new String(new char[] {p('a'), p('b')}, p(0), p(2)));
    }

    static int argument() throws Pausable {
        log("argument");
        return p(1);
    }
}
