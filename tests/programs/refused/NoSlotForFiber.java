import kilim.Pausable;

/** The JVM allows 255 slots of parameters. */
public class NoSlotForFiber {
    void full(
            // repeat 126: long a#,
            long last) throws Pausable {
        return;
        // ^ error: 'NoSlotForFiber.full(long, ... long)' has too many parameters to be pausable
        // ^ note: a method has 255 parameter slots, and weaving needs one for the fiber
        // ^ help: pass some of the values in an object
    }
}
