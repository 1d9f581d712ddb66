package random;

import java.util.ArrayList;
import java.util.List;

/** The model of one version of a random program. */
final class Program {
    static final class Method {
        String name;
        final boolean pauses;
        /** The name in the source of the variable that the model calls "total". */
        String total = "total";
        final List<String> declarations = new ArrayList<>();
        final List<Statement> body = new ArrayList<>();

        Method(String name, boolean pauses) {
            this.name = name;
            this.pauses = pauses;
        }

        Method copy() {
            Method copy = new Method(name, pauses);
            copy.total = total;
            copy.declarations.addAll(declarations);
            copy.body.addAll(Statement.copyOf(body));
            return copy;
        }
    }

    final String name;
    /** The first is {@code execute}, and the last is plain. Each calls only later ones. */
    final List<Method> methods = new ArrayList<>();
    /** The cases of a switch in a method that nothing calls. It comes first, so javac numbers the labels by it. */
    final List<String> otherCases = new ArrayList<>();
    /** The lambdas of that method. */
    int otherLambdas;
    /** For javac's --release. */
    int level;
    /** Whether an edit has changed a condition, a bound or a label. */
    boolean steered;
    /** Whether that was the lap in which a step fails. A save between the old lap and the new may then never fail. */
    boolean movedFailure;
    private int lastNumber;

    Program(String name) {
        this.name = name;
    }

    /** A number that no earlier version has used. */
    int fresh() {
        return ++lastNumber;
    }

    Program copy() {
        Program copy = new Program(name);
        methods.forEach(method -> copy.methods.add(method.copy()));
        copy.otherCases.addAll(otherCases);
        copy.otherLambdas = otherLambdas;
        copy.level = level;
        copy.steered = steered;
        copy.movedFailure = movedFailure;
        copy.lastNumber = lastNumber;
        return copy;
    }
}
