import java.util.function.Function;
import kilim.Fiber;
import kilim.Pausable;
import probe.Program;

/** A lambda or method may take a Fiber last without being anybody's twin. */
public class FiberParameters extends Program {
    interface Inspector {
        String inspect(Fiber fiber);
    }

    static String describe(Fiber fiber) {
        return fiber == null ? "none" : "some";
    }

    public void execute() throws Pausable {
        Inspector lambda = fiber -> describe(fiber);
        Inspector reference = FiberParameters::describe;
        Function<Fiber, String> generic = fiber -> describe(fiber);
        log(lambda.inspect(null) + p(1) + reference.inspect(new Fiber(null)) + generic.apply(null) + describe(null));
    }
}
