import java.util.Arrays;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import kilim.Pausable;
import probe.Program;
import probe.Step;

/** Lambdas are pausable if their interface's method is, wherever they are written and whatever they capture. */
public class Lambdas extends Program {
    static final Step CONSTANT = (count, amount) -> p(count) + amount;
    final Step field = (count, amount) -> p(amount) * this.base;
    final Step fromConstructor;
    long base = 3;

    interface Maker<T> {
        T make() throws Pausable;
    }

    public Lambdas() {
        double captured = base;
        fromConstructor = (count, amount) -> (long) (captured + p(count));
    }

    public void execute() throws Pausable {
        long wide = p(5L);
        String text = p("text");
        Step captures = (count, amount) -> wide + p(count) + text.length() + base;
        Step neverPauses = (count, amount) -> count;
        Maker<Maker<Step>> curried = () -> () -> p(captures);
        Supplier<Step> fromPlain = () -> (count, amount) -> p(wide);
        Maker<IntSupplier> toPlain = () -> p(() -> 8);
        for (Step step : Arrays.asList(CONSTANT, field, fromConstructor, neverPauses, curried.make().make())) {
            log(step.apply(p(1), 2));
        }
        log(fromPlain.get().apply(0, 0) + toPlain.make().getAsInt());
        Maker<String> catches = () -> {
            try {
                return text + fail("inside");
            } catch (IllegalStateException e) {
                return p(text) + wide;
            }
        };
        log(catches.make());
        try {
            ((Step) (count, amount) -> fail("outside")).apply(1, 2);
        } catch (IllegalStateException e) {
            log(p(e.getMessage()));
        }
        log(underMonitor().apply(1, 2));
    }

    synchronized Step underMonitor() {
        return (count, amount) -> p(base);
    }
}
