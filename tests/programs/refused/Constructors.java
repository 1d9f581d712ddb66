import kilim.Pausable;

/** Nothing can resume a constructor or a static initialiser. */
public class Constructors {
    static {
        try {
            pausing();
            // ^ error: 'Constructors.<clinit>()' calls a pausable method but is not pausable
            // ^ help: constructors and initialisers cannot pause: move the call to a method
        } catch (Pausable ignored) {
        }
    }

    Constructors() throws Pausable {
        super();
        // ^ error: the constructor 'Constructors.<init>()' is pausable
        // ^ note: an object under construction cannot be saved
        // ^ help: pause in a static factory method, and pass the results to the constructor
    }

    Constructors(int n) throws Exception {
        pausing();
        // ^ error: 'Constructors.<init>(int)' calls a pausable method but is not pausable
        // ^ help: constructors and initialisers cannot pause: move the call to a method
    }

    static void pausing() throws Pausable {
        return;
        // ^ note: 'Constructors.pausing()' is pausable
        // ^ note: 'Constructors.pausing()' is pausable
    }
}
