import kilim.Pausable;
import probe.Program;

// remove: AbsentClasses$Optional
/** A plain method may name a class that is not there. */
public class AbsentClasses extends Program {
    static class Optional {
        static void use() {}
    }

    static boolean available() {
        try {
            Optional.use();
            return true;
        } catch (NoClassDefFoundError e) {
            return false;
        }
    }

    static int takes(Optional nothing, int n) throws Pausable {
        return p(n);
    }

    public void execute() throws Pausable {
        log(p(available()));
        log(takes(null, p(1)));
    }
}
