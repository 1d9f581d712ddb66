import kilim.Pausable;
import probe.Program;

/** Pauses are fine before, between and after synchronized blocks, however those end. */
public class Monitors extends Program {
    public void execute() throws Pausable {
        Object lock = new Object();
        for (int i = 0; i < 4; i++) {
            try {
                synchronized (p(lock)) {
                    synchronized (this) {
                        if (i == 0) {
                            continue;
                        }
                        log(6 / (i - 1));
                    }
                }
                p();
            } catch (ArithmeticException e) {
                log(p(Thread.holdsLock(lock)));
            } finally {
                log(p(Thread.holdsLock(this)));
            }
        }
    }
}
