import kilim.Pausable;
import probe.Box;
import probe.Program;
import probe.Step;

/** Statements before super(), which may make pausable lambdas, and unnamed variables. */
public class FlexibleConstructors extends Program {
    static class Base {
        final Step step;

        Base(Step step) {
            this.step = step;
        }
    }

    static class Derived extends Base {
        final long early;

        Derived(long seed) {
            early = seed * 2;
            Step made = seed > 1 ? (_, amount) -> p(amount) + seed : Long::sum;
            super(made);
        }
    }

    public void execute() throws Pausable {
        for (int i = 1; i < 3; i++) {
            Derived derived = new Derived(p(i));
            try (var _ = new Box(i, derived.early)) {
                log(derived.step.apply(p(3), 4) + fail("unnamed"));
            } catch (IllegalStateException _) {
                log(p(derived.early));
            }
        }
    }
}
