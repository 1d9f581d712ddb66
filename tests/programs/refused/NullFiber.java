import kilim.Fiber;
import kilim.Pausable;

/** Nobody means to pass a null fiber: it is an argument that javac matched to a twin. */
public class NullFiber {
    static void write(String text) throws Pausable {
        return;
        // ^ note: 'NullFiber.write(String)' is pausable, and that is its woven twin
    }

    static void write(String text, Fiber fiber) {
        return;
    }

    void log() throws Pausable {
        write("text", null);
        // ^ error: 'NullFiber.log()' passes null as the fiber of 'NullFiber.write(String, Fiber)'
        // ^ help: cast the null to the parameter type that you meant, or drop it
    }
}
