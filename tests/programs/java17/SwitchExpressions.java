// only: javac
import kilim.Pausable;
import probe.Box;
import probe.Program;

/** With a try in a switch expression, compilers park the stack in locals, half-built objects included. */
public class SwitchExpressions extends Program {
    public void execute() throws Pausable {
        // clang-format off
        for (int i = 0; i < 3; i++) {
            log(p(1L) + switch (p(i)) {
                case 0 -> p(2);
                case 1 -> {
                    long sum = 0;
                    for (int j = 0; j < 3; j++) {
                        sum += p(j);
                    }
                    yield sum;
                }
                default -> 4;
            });
            log(new Box(new Box(p(i), switch (i) {
                case 0 -> 5L;
                default -> {
                    try {
                        yield i == 1 ? fail("caught") : p(6L);
                    } catch (IllegalStateException e) {
                        yield new Box(p(7), 8L).total;
                    } finally {
                        p();
                    }
                }
            }), p(9d)));
        }
// clang-format on
}
}
