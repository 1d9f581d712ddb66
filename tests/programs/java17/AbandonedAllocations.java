import kilim.Pausable;
import probe.Box;
import probe.Program;

// only: javac
/** Objects that are allocated, and whose constructor is never reached or is reached by way of a loop. */
public class AbandonedAllocations extends Program {
    public void execute() throws Pausable {
        for (int i = 0; i < 3; i++) {
            try {
                log(build(i));
            } catch (IllegalStateException e) {
                log(p(e.getMessage()));
            }
        }
    }

    static Box build(int way) throws Pausable {
        // clang-format off
        return new Box(p(1), switch (p(way)) {
            case 0 -> throw new IllegalStateException(p("abandoned"));
            case 1 -> {
                long sum = 0;
                while (p(sum) < 3) {
                    sum += new Box(p(2), 2L).total;
                }
                yield sum;
            }
            default -> p(3L);
        });
        // clang-format on
    }
}
