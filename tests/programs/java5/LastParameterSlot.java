import kilim.Pausable;
import probe.Program;

/** Parameters fill 254 slots, which leaves just one for the fiber. */
public class LastParameterSlot extends Program {
    public void execute() throws Pausable {
        log(sum(
                // repeat 126: #L,
                p(7L)));
    }

    static long sum(
            // repeat 126: long a#,
            long last) throws Pausable {
        long sum = p(last);
        // repeat 126: sum = sum * 3 + a#;
        return sum;
    }
}
