package harness.random;

import harness.random.Container.Trait;
import harness.random.LoopScope.Home;
import harness.random.LoopScope.Loop;
import harness.random.LoopScope.Source;
import java.time.Month;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * Writes one random program that pauses in loops over collections, and with static fields, arrays and strings among its
 * operands. It extends {@code trial.Trial}, and tells that how it may be copied. Every program compiles and ends, and
 * its log depends on no hashed order that a copy may change. {@link Loops} writes the loops and the changes.
 */
public final class LoopWriter extends Chooser {
    private static final String IMPORTS =
            "import com.google.common.collect.*;\nimport java.io.Serializable;\n"
            + "import java.time.Month;\nimport java.util.*;\nimport java.util.concurrent.*;\nimport kilim.Pausable;\n"
            + "import probe.Step;\nimport trial.*;\nimport static trial.Values.*;\n";
    private static final String MEMBERS =
            "static final List<Object> LEDGER = new ArrayList<>();\n"
            + "private static final List<Object> SECRETS = new ArrayList<>();\nstatic final int[] TALLY = new int[3];\n"
            + "int total;\nclass Tab implements Serializable { int sum; void add(int n) { total += sum += n; } }\n"
            + "static String slowly(Object... all) throws Pausable { p(); return Arrays.toString(all); }\n";

    /** These two are as in {@code trial.Trial}. */
    final boolean changesObjects = !oneIn(4);
    final boolean reshapesStatics = changesObjects && oneIn(6);
    private final boolean isDaring = oneIn(4);
    private final int level;
    private final Loops loops = new Loops(this);
    private final StringBuilder members = new StringBuilder(MEMBERS);
    private boolean mayBeRefused;

    public LoopWriter(long seed, int level) {
        super(seed);
        this.level = level;
    }

    public String write(String className) {
        LoopScope scope = new LoopScope();
        scope.hasThis = true;
        StringBuilder body = new StringBuilder("LEDGER.clear(); SECRETS.clear(); Arrays.fill(TALLY, 0);\n");
        for (int i = 1 + below(2); i > 0; i--) {
            body.append(declare(scope, reshapesStatics || oneIn(4) ? Home.STATIC : oneIn(2) ? Home.FIELD : Home.LOCAL));
        }
        for (int i = 0; i < 2; i++) {
            budget = 7;
            body.append(loops.loop(scope)).append(guarded(statement(scope)));
        }
        scope.sources.forEach(source -> body.append(show(source)));
        return IMPORTS + "public class " + className + " extends Trial implements Serializable, Cloneable {\n"
                + "public void execute() throws Pausable {\n" + body
                + "log(total + \" \" + LEDGER + SECRETS + Arrays.toString(TALLY));\n}\n" + members
                + answer("changesObjects", changesObjects) + answer("reshapesStatics", reshapesStatics)
                + answer("mayBeRefused", mayBeRefused) + "}\n";
    }

    private static String answer(String question, boolean answer) {
        return "protected boolean " + question + "() { return " + answer + "; }\n";
    }

    /** Whether to write something that the runtime may refuse. Most programs have none, and must never be refused. */
    boolean dares() {
        mayBeRefused |= isDaring;
        return isDaring;
    }

    /** Adds a new collection to the scope, as its last. An equal one may come before it. */
    String declare(LoopScope scope, Home home) {
        Container container = pick(Container.ALL);
        while (container.has(Trait.JAVA_11) && level < 11 || !container.isMap() && oneIn(3)) {
            container = pick(Container.ALL);
        }
        String element = elementType(container, home);
        StringJoiner elements = new StringJoiner(", ");
        for (int i = 2 + below(4); i > 0; i--) {
            elements.add(
                    container.has(Trait.NULLS) && !element.equals("Token") && oneIn(10) ? "null" : literal(element));
        }
        StringBuilder text = new StringBuilder();
        for (int i = container.isMap() && oneIn(2) ? 2 : 1; i > 0; i--) {
            Source source = new Source();
            source.name = newName(home == Home.STATIC ? "C" : "c");
            source.home = home;
            source.container = container;
            source.element = element;
            if (home == Home.LOCAL) {
                text.append(source.type()).append(' ');
            } else {
                members.append(home == Home.STATIC ? pick("static ", "private static ") : "");
                members.append(source.type()).append(' ').append(source.name).append(";\n");
            }
            text.append(source.name).append(" = ");
            text.append(container.expression.replace("#", element).replace("@", elements.toString())).append(";\n");
            scope.sources.add(source);
        }
        return text.toString();
    }

    private String elementType(Container container, Home home) {
        // An enum's hash code differs from one JVM to the next, and a failure could not be repeated.
        if (container.has(Trait.ENUMS) || !container.has(Trait.HASHED) && oneIn(6)) {
            return "Month";
        }
        // A token has no equals() by which to find it in a static table.
        return (home != Home.STATIC || !container.has(Trait.HASHED)) && oneIn(3) ? "Token" : pick("Integer", "String");
    }

    /** There are few, so that they repeat. The numbers are too large to be cached, and collide in a small table. */
    String literal(String type) {
        int n = below(8);
        switch (type) {
        case "Integer":
            return "Integer.valueOf(" + (1000 - n * 12) + ")";
        case "String":
            return "\"" + new String[] {"Aa", "BB", "tea", "milk", "q", "a", "rye", "oat"}[n] + "\"";
        case "Month":
            return "Month." + Month.of(n + 1);
        default:
            return "new Token(" + n + ")";
        }
    }

    static String show(Source source) {
        String elements = source.name + (source.container.isMap() ? ".entrySet()" : "");
        return "log(" + (source.container.has(Trait.HASHED) ? "sorted(" + elements + ")" : source.name) + ");\n";
    }

    static String guarded(String statements) {
        return "try {\n" + statements + "} catch (RuntimeException e) { log(e.getClass()); }\n";
    }

    String block(LoopScope scope) {
        StringBuilder text = new StringBuilder();
        for (int i = 1 + below(3); i > 0 && mayGrow(); i--) {
            text.append(statement(scope));
        }
        return text.toString();
    }

    private String statement(LoopScope scope) {
        switch (below(12)) {
        case 0:
        case 1:
            return scope.loops.size() < 2 ? loops.loop(scope) : operands(scope);
        case 2:
        case 3:
        case 4:
            return loops.change(scope);
        case 5:
        case 6:
            return loops.useElement(scope);
        case 7:
        case 8:
            return call(scope);
        default:
            return operands(scope);
        }
    }

    /** A statement that pauses with something on the operand stack that is not its own. */
    private String operands(LoopScope scope) {
        switch (below(11)) {
        case 0:
            return "LEDGER.add(" + text(scope) + ");\n";
        case 1:
            return "SECRETS.add(" + text(scope) + ");\n";
        case 2:
            return "TALLY[" + below(3) + "] += " + number(scope) + ";\n";
        case 3:
            return "OUT.print(" + text(scope) + ");\n";
        case 4:
            return "switch (p(Month.of(1 + (" + plainNumber(scope) + ") % 3))) { case MARCH: log(3); break; "
                    + "case JANUARY: log(p(1)); break; default: log(0); }\n";
        case 5:
            return "log(spend(" + number(scope) + ", " + text(scope) + ", " + number(scope) + "));\n";
        case 6:
            return "log(spend(new int[] {7, " + number(scope) + "}, new String[][] {{\"a\", " + text(scope) + "}, {"
                    + text(scope) + "}}));\n";
        case 7:
            return "log(" + pick("slowly", "Arrays.asList") + "(" + text(scope) + ", " + number(scope) + "));\n";
        case 8:
            return scope.hasThis ? innerObject(scope) : "p();\n";
        default:
            return "log(\"<\" + " + number(scope) + " + ' ' + " + text(scope) + " + 1.5);\n";
        }
    }

    private String innerObject(LoopScope scope) {
        if (!changesObjects) {
            return "total += " + number(scope) + ";\n";
        }
        String tab = newName("tab");
        return "Tab " + tab + " = new Tab();\n" + tab + ".add(" + number(scope) + ");\nlog(p(" + tab + ").sum);\n";
    }

    /** A small number that is not negative, and a pause. */
    String number(LoopScope scope) {
        return "p(" + plainNumber(scope) + ")";
    }

    private String plainNumber(LoopScope scope) {
        List<Loop> inHand = scope.loopsInHand();
        return inHand.isEmpty() || oneIn(3) ? "" + (1 + below(9)) : "number(" + pick(inHand).element + ")";
    }

    private String text(LoopScope scope) {
        List<Loop> inHand = scope.loopsInHand();
        switch (below(5)) {
        case 0:
            return "\"n\" + " + number(scope);
        case 1:
            return "spend(1, " + number(scope) + ")";
        default:
            return "p(" + (inHand.isEmpty() ? literal("String") : "\"\" + " + pick(inHand).element) + ")";
        }
    }

    /** A block that is moved into a method, a lambda, or an object of a nested, inner or anonymous class. */
    private String call(LoopScope scope) {
        int form = below(7);
        // An inner object that pauses would drive the original from a clone.
        boolean keepsThis = scope.hasThis && (form < 4 ? form != 0 : form != 4 && oneIn(2) && dares());
        LoopScope inner = scope.callee(keepsThis);
        if (form == 2 || form == 3 || form == 5 && keepsThis == scope.hasThis) {
            return closure(inner, form == 5);
        }
        List<String> parameters = inner.parameters();
        String name = newName("m");
        String call = parameters.stream()
                              .map(parameter -> parameter.substring(parameter.lastIndexOf(' ') + 1))
                              .collect(Collectors.joining(", ", name + "(", ");\n"));
        String method = "void " + name + "(" + String.join(", ", parameters) + ") throws Pausable {\np();\n"
                        + loops.useElement(inner) + block(inner) + "}\n";
        members.append(keepsThis ? "" : "static ");
        if (form < 2) {
            members.append(method);
            return call;
        }
        String helper = newName("Helper");
        members.append("class ").append(helper).append(" implements Serializable {\n").append(method).append("}\n");
        return "new " + helper + "()." + call;
    }

    private String closure(LoopScope inner, boolean isAnonymous) {
        for (Loop loop : inner.loopsInHand()) {
            // A captured entry is in a field, and no longer in a frame.
            if (loop.hasEntries() && !(oneIn(3) && dares())) {
                loop.element = null;
            }
        }
        String step = newName("step");
        String count = newName("n");
        String parameters = "(int " + count + ", long " + newName("n") + ")";
        String body = "{\n" + (inner.hasThis ? "total += p(" + count + ");\n" : "") + block(inner) + "return p(1);\n}";
        return "Step.Saved " + step + " = "
                + (isAnonymous ? "new Step.Saved() { public long apply" + parameters + " throws Pausable " + body + "}"
                               : parameters + " -> " + body)
                + ";\nlog(" + step + ".apply(" + number(inner) + ", 2));\n";
    }
}
