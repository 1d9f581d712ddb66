import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import kilim.Pausable;
import probe.Program;
import probe.Step;

/**
 * Calls that resolve in unusual ways: signature-polymorphic ones, those on arrays, and Object's through an interface.
 */
public class PolymorphicCalls extends Program {
    public void execute() throws Pausable, Exception {
        MethodHandle max = MethodHandles.lookup().findStatic(
                Math.class, "max", MethodType.methodType(long.class, long.class, long.class));
        try {
            log((long) max.invokeExact(p(1L), p(2L)));
            log(max.invoke(p(3), p((Object) 4L)));
        } catch (Throwable e) {
            throw new AssertionError(e);
        }
        Step step = (count, amount) -> 0;
        String[][] grid = {{"cell"}};
        log(step.equals(p(step)) + p(grid).clone()[0].clone()[0] + grid.getClass());
        switch (p("Aa")) {
        case "BB":
            log("same hash");
            break;
        default:
            log(p("default"));
        }
    }
}
