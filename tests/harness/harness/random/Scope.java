package harness.random;

import java.util.ArrayList;
import java.util.List;

/** What the code being written may refer to and do. A nested block works on a copy. */
final class Scope {
    final List<Variable> variables = new ArrayList<>();
    final List<String> jumps = new ArrayList<>();
    /** Null where {@code return} is not allowed. */
    String returnType;
    boolean hasThis;
    boolean mayPause = true;

    static final class Variable {
        final String type;
        final String name;
        final boolean isFinal;

        Variable(String type, String name, boolean isFinal) {
            this.type = type;
            this.name = name;
            this.isFinal = isFinal;
        }
    }

    Scope nested() {
        Scope inner = sealed();
        inner.jumps.addAll(jumps);
        inner.returnType = returnType;
        return inner;
    }

    /** For a switch expression, which nothing may jump out of. */
    Scope sealed() {
        Scope inner = new Scope();
        inner.variables.addAll(variables);
        inner.hasThis = hasThis;
        inner.mayPause = mayPause;
        return inner;
    }

    /** For a lambda or an anonymous class, which sees only final variables. */
    Scope captured(String resultType) {
        Scope inner = sealed();
        inner.variables.removeIf(variable -> !variable.isFinal);
        inner.returnType = resultType;
        inner.mayPause = true;
        return inner;
    }

    Scope with(String type, String name, boolean isFinal) {
        variables.add(new Variable(type, name, isFinal));
        return this;
    }

    List<String> names(String type, boolean assignable) {
        List<String> names = new ArrayList<>();
        for (Variable variable : variables) {
            if (variable.type.equals(type) && !(assignable && variable.isFinal)) {
                names.add(variable.name);
            }
        }
        return names;
    }
}
