import kilim.Pausable;
import probe.Program;

/** Names outside ASCII, names with dollars, and names that a weaver might pick for itself. */
public class UnusualNames extends Program {
    // checkstyle: allow TypeName
    static class Größe {
        // checkstyle: allow MethodName
        String 長さ(String text) throws Pausable {
            return p(text) + "\0\ud83e\uddf5";
        }
    }

    // checkstyle: allow TypeName
    static class L$I {
        // checkstyle: allow MethodName
        int $fiber(int fiber, L$I state) throws Pausable {
            return p(fiber) + (state == this ? 1 : 0);
        }
    }

    public void execute() throws Pausable {
        Größe size = new Größe();
        L$I odd = new L$I();
        log(size.長さ(p("é")) + size.長さ("") + odd.$fiber(p(1), odd));
    }
}
