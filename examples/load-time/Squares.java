import kilim.Generator;
import kilim.Pausable;
import kilim.tools.Kilim;

/** Runs straight from the compiler's output, with weft-runtime.jar and weft-tools.jar on the class path. */
public class Squares extends Generator<Integer> {
    @Override
    public void execute() throws Pausable {
        for (int side = 1; side <= 3; side++) {
            this.yield(side * side);
        }
    }

    public static void main(String[] args) {
        if (Kilim.trampoline(true, args)) {
            return;
        }
        new Squares().forEach(System.out::println);
    }
}
