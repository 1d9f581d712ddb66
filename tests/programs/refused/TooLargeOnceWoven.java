import kilim.Pausable;

/** The method fits in 64 KB only until it is woven. */
public class TooLargeOnceWoven {
    static void pausing() throws Pausable {}

    void large(int n) throws Pausable {
        n = -n;
        // ^ error: 'TooLargeOnceWoven.large(int)' would outgrow a method's limit of 65535 bytes, slots or handlers
        // ^ note: it has 36004 bytes of code and 6000 pausing calls
        // ^ help: move some of its pausing calls to other methods
        // repeat 6000: pausing(); n++;
    }
}
