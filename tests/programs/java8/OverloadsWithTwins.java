import java.util.Arrays;
import java.util.function.Supplier;
import kilim.Fiber;
import kilim.Pausable;
import probe.Program;
import probe.Step;

/** Methods whose twins, adapters or lambda bodies could collide. */
public class OverloadsWithTwins extends Program {
    interface Takes {
        String with(Fiber fiber, int n) throws Pausable;
    }

    interface InInterface {
        Step CONSTANT = Math::addExact;

        static Step fromStatic() {
            return Long::sum;
        }

        default Step fromDefault() {
            return this::own;
        }

        default long own(long count, Long amount) throws Pausable {
            Step inner = (a, b) -> p(a) + b + hashCode() * 0;
            return inner.apply((int) count, amount);
        }
    }

    static class Parent {
        Step step() {
            return Long::max;
        }
    }

    static class Child extends Parent implements InInterface {
        Step step() {
            return Long::min;
        }

        Step inherited() {
            return super.step();
        }
    }

    static String fiberFirst(Fiber fiber, int n) throws Pausable {
        return p(n) + " " + fiber;
    }

    static String fibers(Fiber[] all) throws Pausable {
        return "array of " + p(all).length;
    }

    public void execute() throws Pausable {
        Takes takes = OverloadsWithTwins::fiberFirst;
        log(takes.with(null, 1) + fibers(new Fiber[2]));
        Child child = new Child();
        for (Step step : Arrays.asList(InInterface.CONSTANT, InInterface.fromStatic(), child.fromDefault(),
                     child.step(), child.inherited())) {
            log(step.apply(2, 3));
        }
        Fiber captured = null;
        Takes capturesFiber = (other, n) -> p(n) + " " + captured;
        Supplier<String> plainCapturesFiber = () -> "plain " + captured;
        Pausable.Spawn<String> capturesFiberLast = () -> p("last ") + captured;
        log(capturesFiber.with(null, 4) + plainCapturesFiber.get());
        try {
            log(capturesFiberLast.execute());
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }
}
