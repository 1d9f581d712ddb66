import java.util.function.IntSupplier;
import kilim.Pausable;
import probe.Program;

/** Call sites with equal arguments share a bootstrap entry, though only some of their interfaces are pausable. */
public class SharedBootstraps extends Program {
    interface Pausing {
        int getAsInt() throws Pausable;
    }

    interface AlsoPausing {
        int other() throws Pausable;
    }

    static int plain() {
        return 1;
    }

    static int pausing() throws Pausable {
        return p(2);
    }

    public void execute() throws Pausable {
        IntSupplier before = SharedBootstraps::plain;
        Pausing first = SharedBootstraps::plain;
        IntSupplier after = SharedBootstraps::plain;
        Pausing second = SharedBootstraps::pausing;
        AlsoPausing third = SharedBootstraps::pausing;
        log(before.getAsInt() + " " + first.getAsInt() + after.getAsInt() + second.getAsInt() + third.other());
        // Without debugging information, javac gives equal lambdas one body.
        Pausing same = () -> 3;
        IntSupplier alike = () -> 3;
        log(same.getAsInt() + alike.getAsInt());
    }
}
