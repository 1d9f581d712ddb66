import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import kilim.Pausable;
import probe.Program;
import probe.Step;

/** Records, sealed types and nests keep their attributes, and private methods are called virtually. */
public class Records extends Program {
    sealed interface Shape permits Square, Line {
        double area() throws Pausable;

        private String unit() throws Pausable {
            return p(" m2");
        }

        default String describe() throws Pausable {
            Step step = (count, amount) -> unit().length();
            return area() + unit() + step.apply(0, 0);
        }
    }

    record Square(double side, List<String> tags) implements Shape, Serializable {
        public double area() throws Pausable {
            return side * p(side);
        }

        private int secret() throws Pausable {
            return p(tags.size());
        }
    }

    /** The accessor is a plain implementation of the pausable method. */
    record Line(double area) implements Shape {}

    public void execute() throws Pausable {
        for (Shape shape : List.of(new Square(p(2d), p(List.of("a"))), new Line(p(0d)))) {
            log(shape + shape.describe() + shape.unit());
            if (p(shape) instanceof Square square && p(square.side()) > 1) {
                log(square.secret());
            }
        }
        log(Arrays.toString(Shape.class.getPermittedSubclasses()) + Square.class.getNestHost());
        log(Square.class.getRecordComponents()[1].getGenericType());
        log(ObjectStreamClass.lookup(Square.class).getSerialVersionUID());
    }
}
