import kilim.Continuation;
import kilim.Fiber;
import kilim.Pausable;
import probe.Program;

/** A pausable method drives other continuations, whose pauses are not its own. */
public class NestedContinuations extends Program {
    static class Counter extends Continuation {
        int value;

        public void execute() throws Pausable {
            for (int i = 1; i < 4; i++) {
                value = i;
                Fiber.yield();
            }
        }
    }

    public void execute() throws Pausable {
        Counter counter = new Counter();
        for (int i = 1; i < 4; i++) {
            check(!woven() || !counter.run() && counter.value == i, "the inner continuation lost its place");
            log(p(i));
        }
        check(!woven() || counter.run(), "the inner continuation did not end");
    }
}
