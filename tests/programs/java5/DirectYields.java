import kilim.Fiber;
import kilim.Pausable;
import probe.Program;

/** Calls to Fiber.yield itself, at the edges of loops and handlers. */
public class DirectYields extends Program {
    public void execute() throws Pausable {
        long sum = 0;
        for (int i = 0; i < 3; i++) {
            try {
                if (due()) {
                    Fiber.yield();
                }
                sum += 6 / i;
            } catch (ArithmeticException e) {
                if (due()) {
                    Fiber.pause();
                }
            } finally {
                if (due()) {
                    Fiber.yield();
                }
            }
        }
        log(sum);
        if (due()) {
            onlyYields();
        }
    }

    static void onlyYields() throws Pausable {
        Fiber.yield();
    }
}
