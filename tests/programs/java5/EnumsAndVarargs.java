import java.util.Arrays;
import kilim.Pausable;
import probe.Program;

/** Enum constants with bodies, a switch on them, and variable arity, where the fiber follows the array. */
public class EnumsAndVarargs extends Program {
    enum Fold {
        SUM {
            long of(long... values) throws Pausable {
                long sum = 0;
                for (long value : values) {
                    sum += p(value);
                }
                return sum;
            }
        },
        COUNT {
            long of(long... values) {
                return values.length;
            }
        };

        abstract long of(long... values) throws Pausable;
    }

    public void execute() throws Pausable {
        for (Fold fold : p(Fold.values())) {
            switch (p(fold)) {
            case SUM:
                log(fold.of());
                break;
            default:
                log(join(p(1), p("two"), p(3d), null));
            }
            log(fold.of(p(1), 2, p(3)));
        }
    }

    static synchronized String plain(Object... parts) {
        return Arrays.toString(parts);
    }

    static strictfp String join(Object... parts) throws Pausable {
        return plain(p(parts));
    }
}
