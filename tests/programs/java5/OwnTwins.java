import kilim.Fiber;
import kilim.Pausable;
import probe.Program;

/** A class that declares a twin keeps it, and a call that passes the fiber is an ordinary call. */
public class OwnTwins extends Program {
    static class ByHand {
        int twice(int n) throws Pausable {
            check(!woven(), "the plain form ran in woven code");
            return n * 2;
        }

        int twice(int n, Fiber fiber) {
            return n + n;
        }

        void rest() throws Pausable {}

        void rest(Fiber fiber) {
            Fiber.yield(fiber);
        }
    }

    static class Woven extends ByHand {
        int twice(int n) throws Pausable {
            return super.twice(p(n)) + 1;
        }
    }

    static class Plain extends ByHand {
        int twice(int n) {
            return -n;
        }
    }

    public void execute() throws Pausable {
        for (ByHand each : new ByHand[] {new ByHand(), new Woven(), new Plain()}) {
            log(each.twice(p(4)));
            if (due()) {
                each.rest();
            }
        }
        log(new ByHand().twice(5, new Fiber(null)));
    }
}
