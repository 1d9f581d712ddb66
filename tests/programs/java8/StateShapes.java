// allow: warnings
import kilim.Pausable;
import probe.Program;

/** Mixtures of live values that the runtime has no state class for. */
public class StateShapes extends Program {
    public void execute() throws Pausable {
        int seed = p(2);
        // repeat 12: float f# = seed * #f; p(); double d# = seed + #d; p(); Object o# = "o" + seed + #; p();
        // repeat 12: log(f# + " " + d# + o#);
    }
}
