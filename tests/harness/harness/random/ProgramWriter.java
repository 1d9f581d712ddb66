package harness.random;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * Writes one random program: a class with a few pausable methods that call each other. Every program compiles, ends,
 * and logs the same on every run. Level 4 keeps to Java 1.4; 8 adds lambdas, boxing and try-with-resources; 17 adds
 * switch expressions and patterns.
 */
public final class ProgramWriter extends Chooser {
    static final String[] NUMBERS = {"int", "long", "float", "double", "byte", "short", "char"};
    static final String[] TYPES = {"int", "int", "int", "long", "long", "float", "double", "byte", "short", "char",
            "boolean", "String", "Object", "Box", "int[]"};

    final int level;
    /** Whether the program can be serialised and cloned. Its loops then go over collections too. */
    final boolean isCopyable;
    final List<Method> methods = new ArrayList<>();
    final Expressions expressions = new Expressions(this);
    final Statements statements = new Statements(this);

    static final class Method {
        String name;
        String returnType;
        boolean isStatic;
        final List<String> parameterTypes = new ArrayList<>();
    }

    public ProgramWriter(long seed, int level, boolean isCopyable) {
        super(seed);
        this.isCopyable = isCopyable;
        this.level = level;
    }

    public String write(String className) {
        for (int i = 1 + below(3); i > 0; i--) {
            Method method = new Method();
            method.name = newName("method");
            method.returnType = oneIn(5) ? "void" : pick(TYPES);
            method.isStatic = oneIn(2);
            for (int j = below(5); j > 0; j--) {
                method.parameterTypes.add(pick(TYPES));
            }
            methods.add(method);
        }
        StringBuilder text = new StringBuilder("import kilim.Fiber;\nimport kilim.Pausable;\nimport probe.*;\n");
        text.append("public class ").append(className).append(" extends Program");
        text.append(isCopyable ? " implements java.io.Serializable, Cloneable {\n" : " {\n");
        text.append(
                "int count = 1; long total = 2; double[] weights = {0.5, -1, 2, 1e9}; byte[] bytes = new byte[4];\n");
        text.append("static String cut(String text) { return text.length() > 24 ? text.substring(12, 24) : text; }\n");
        methods.forEach(method -> text.append(define(method)));
        text.append("public void execute() throws Pausable {\n");
        Scope scope = new Scope();
        scope.hasThis = true;
        for (Method method : methods) {
            String call = expressions.call(method, scope, 0);
            text.append("try { ").append(method.returnType.equals("void") ? call + ";" : log(method.returnType, call));
            text.append(" } catch (RuntimeException e) { log(e.getClass()); }\n");
        }
        return text + "log(count + \" \" + total + \" \" + weights[1] + \" \" + bytes[2]);\n}\n}\n";
    }

    private String define(Method method) {
        budget = 70;
        Scope scope = new Scope();
        scope.hasThis = !method.isStatic;
        scope.returnType = method.returnType;
        StringJoiner parameters = new StringJoiner(", ");
        for (String type : method.parameterTypes) {
            String name = newName("a");
            boolean isFinal = oneIn(4);
            parameters.add((isFinal ? "final " : "") + type + " " + name);
            scope.with(type, name, isFinal);
        }
        String result = method.returnType.equals("void") ? "" : expressions.literal(method.returnType);
        return pick("", "private ", "public ", "final ") + (method.isStatic ? "static " : "") + method.returnType + " "
                + method.name + "(" + parameters + ") throws Pausable {\nif (!fuel()) return " + result + ";\n"
                + statements.body(scope, 3) + "}\n";
    }

    static String log(String type, String value) {
        return type.equals("int[]") ? "log(java.util.Arrays.toString(" + value + "));" : "log(" + value + ");";
    }
}
