// allow: warnings
import kilim.Pausable;
import probe.Program;

/** Since Java 9 every operand of a concatenation waits on the stack. */
public class Concatenation extends Program {
    public void execute() throws Pausable {
        var text = p("t");
        var anonymous = new Object() {
            long twice(long n) throws Pausable {
                return p(n) * 2;
            }
        };
        text += p(1) + "\1" + p(2L) + p('c') + null + p(3f) + p(true) + p((byte) 4) + anonymous.twice(5) + p(6d);
        log(text
                // repeat 30: + p(#L) + text.length()
        );
    }
}
