import java.io.IOException;
import kilim.Pausable;
import probe.Program;

/** A throws clause that is a type variable, a caught Pausable, and handlers that catch everything. */
public class GenericThrows extends Program {
    interface Risky<E extends Throwable> {
        int run() throws Pausable, E;
    }

    static <E extends Throwable> int twice(Risky<E> risky) throws Pausable, E {
        return risky.run() + risky.run();
    }

    public void execute() throws Pausable {
        try {
            log(GenericThrows.<IOException>twice(() -> { throw new IOException(p("checked")); }));
        } catch (Pausable never) {
            throw never;
        } catch (IOException e) {
            log(e.getMessage());
        }
        try {
            log(GenericThrows.<RuntimeException>twice(() -> p(2)));
            throw new OutOfMemoryError(p("an error"));
        } catch (Throwable e) {
            log(p(e).getMessage());
        }
    }
}
