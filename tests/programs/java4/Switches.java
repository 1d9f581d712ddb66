import kilim.Pausable;
import probe.Program;

/** Switches are padded to four bytes, and weaving moves them. */
public class Switches extends Program {
    public void execute() throws Pausable {
        for (int i = -1; i < 5; i++) {
            switch (p(i)) {
            case 0:
                log(p("zero"));
                // fall through
            case 1:
                p();
                break;
            default:
                log(p("other"));
                // fall through
            case 3:
                switch (p(i) * 0x40000000) {
                case Integer.MIN_VALUE:
                    log(p("least"));
                    continue;
                case 0:
                case Integer.MAX_VALUE:
                    log("even");
                    break;
                default:
                }
            }
            switch (p(i)) {
            default:
                log(i);
            }
        }
    }
}
