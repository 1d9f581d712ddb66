package random;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import random.Program.Method;
import random.Statement.Form;

/** The source of a program, and which statement of the model is on each line. */
final class Listing {
    static final String PACKAGE = "flows";
    private static final List<String> GOODS = List.of("\"tea\"", "\"cups\"", "\"pot\"", "\"tray\"");

    /** A loop, and where it notes its lap. */
    record Loop(int identity, boolean counts, int slot) {}

    /** A statement with effects, and the loops around it in its method. */
    record Place(int identity, int duplicate, String spelling, List<Loop> loops) {}

    private final Program program;
    private final List<String> lines = new ArrayList<>();
    private final List<String> extracted = new ArrayList<>();
    private final Map<Integer, Place> places = new HashMap<>();
    private final List<Loop> loops = new ArrayList<>();
    private Method method;
    private int depth;

    Listing(Program program) {
        this.program = program;
        line("package " + PACKAGE + ";");
        open("public class " + program.name + " extends random.Workflow { // --release " + program.level);
        line("private static final long serialVersionUID = 1;");
        writeOther();
        program.methods.forEach(this::write);
        extracted.forEach(this::line);
        close();
    }

    String source() {
        return String.join("\n", lines) + "\n";
    }

    /** Null for a line with no statement of its own, such as that of an extracted method. */
    Place at(int line) {
        return places.get(line);
    }

    boolean hasDuplicates() {
        return places.values().stream().map(Place::identity).distinct().count() < places.size();
    }

    long countText(String text) {
        return lines.stream()
                .filter(line -> line.contains('"' + text + '"') || line.contains('"' + text + ':'))
                .count();
    }

    /** The loops around each statement that is written so. */
    List<List<Loop>> loopsAround(String spelling) {
        return places.values().stream().filter(place -> place.spelling.equals(spelling)).map(Place::loops).toList();
    }

    private void writeOther() {
        if (program.otherLambdas == 0 && program.otherCases.isEmpty()) {
            return;
        }
        open("void other() {");
        for (int count = program.otherLambdas; count > 0; count--) {
            line("undoLater(() -> effect(\"other" + count + "\"));");
            line("Runnable unused" + count + " = () -> audit(\"unused" + count + "\");");
        }
        if (!program.otherCases.isEmpty()) {
            open("switch (kind) {");
            program.otherCases.forEach(label -> line("case " + label + ": effect(\"" + label + "\"); break;"));
            close();
        }
        close();
    }

    private void write(Method written) {
        method = written;
        if (!method.pauses && method.body.isEmpty()) {
            return;
        }
        if (!method.pauses) {
            open("void " + method.name + "() {");
        } else if (isHelper()) {
            open("private int " + method.name + "(String purpose, int base) throws kilim.Pausable {");
        } else {
            open("@Override public void execute() throws kilim.Pausable {");
        }
        line("int " + method.total + " = " + (isHelper() ? "base + " : "") + "price();");
        if (method.body.stream().anyMatch(each -> each.contains(inner -> "order".equals(inner.variable)))) {
            line("String order = customer();");
        }
        method.declarations.forEach(this::line);
        method.body.forEach(this::write);
        if (isHelper()) {
            line(jump("return"));
        }
        close();
    }

    private boolean isHelper() {
        return method.pauses && method != program.methods.get(0);
    }

    /** What a helper returns does not depend on its body, so an edit of that leaves its caller's values alone. */
    private String jump(String keyword) {
        return keyword.equals("return") && isHelper() ? "return base % 7;" : keyword + ";";
    }

    private void write(Statement statement) {
        switch (statement.form) {
        case ADD:
            line(method.total + " += " + statement.identity + ";");
            break;
        case IF:
            writeBranch(statement);
            break;
        case SWITCH:
            writeSwitch(statement);
            break;
        case COUNT:
        case EACH:
            writeLoop(statement);
            break;
        case TRY:
            writeTry(statement);
            break;
        default:
            String spelling = statement.extractedTo == null ? spell(statement) : extract(statement);
            line(spelling);
            places.put(lines.size(), new Place(statement.identity, statement.duplicate, spelling, List.copyOf(loops)));
        }
    }

    private String callee(Statement call) {
        return program.methods.get(call.number).name;
    }

    private String nameOf(String variable) {
        return variable.equals("total") ? method.total : variable;
    }

    private String extract(Statement statement) {
        String argument = statement.variable == null ? "" : nameOf(statement.variable);
        boolean isText = !argument.isEmpty() && (Author.canCapture(argument) || argument.startsWith("title"));
        String parameter = argument.isEmpty() ? "" : (isText ? "String " : "int ") + argument;
        extracted.add("private void " + statement.extractedTo + "(" + parameter + ") "
                      + (statement.form.pauses() ? "throws kilim.Pausable " : "") + "{ " + spell(statement) + " }");
        return statement.extractedTo + "(" + argument + ");";
    }

    private static String condition(Statement tested) {
        if (tested.variable.startsWith("item")) {
            return (tested.negated ? "!" : "") + tested.variable + ".equals(" + GOODS.get(tested.number) + ")";
        }
        return tested.variable + (tested.negated ? " != " : " == ") + tested.number;
    }

    private void writeBranch(Statement branch) {
        open("if (" + condition(branch) + ") {");
        branch.blocks.get(0).forEach(this::write);
        if (branch.jump != null) {
            line(jump(branch.jump));
        }
        if (!branch.blocks.get(1).isEmpty()) {
            continueWith("} else {", branch.blocks.get(1));
        }
        close();
    }

    private void writeSwitch(Statement choice) {
        open("switch (kind) {");
        for (int i = 0; i < choice.labels.size(); i++) {
            continueWith("case " + choice.labels.get(i) + ":", choice.blocks.get(i));
            line("break;");
        }
        close();
    }

    private void writeLoop(Statement loop) {
        String name = loop.variable;
        boolean counts = loop.form == Form.COUNT;
        int slot = program.methods.indexOf(method) * Author.DEEPEST_LOOP + loops.size();
        if (counts) {
            open("for (int " + name + " = 0; " + name + " < " + loop.number + "; " + name + "++) {");
        } else {
            String goods = String.join(", ", GOODS.subList(0, loop.number));
            List<String> sources =
                    List.of("goods", "java.util.Arrays.asList(" + goods + ")", "new String[] {" + goods + "}");
            open("for (String " + name + " : " + sources.get(loop.style) + ") {");
        }
        line((counts ? "laps[" : "items[") + slot + "] = " + name + ";");
        loops.add(new Loop(loop.identity, counts, slot));
        loop.blocks.get(0).forEach(this::write);
        loops.remove(loops.size() - 1);
        close();
    }

    private void writeTry(Statement guarded) {
        open("try {");
        guarded.blocks.get(0).forEach(this::write);
        if (guarded.catches()) {
            continueWith("} catch (Failure failure" + guarded.identity + ") {", guarded.blocks.get(1));
        }
        if (!guarded.catches() || !guarded.blocks.get(2).isEmpty()) {
            continueWith("} finally {", guarded.blocks.get(2));
        }
        close();
    }

    private void continueWith(String head, List<Statement> block) {
        depth--;
        open(head);
        block.forEach(this::write);
    }

    private void open(String head) {
        line(head);
        depth++;
    }

    private void close() {
        depth--;
        line("}");
    }

    private void line(String text) {
        lines.add("    ".repeat(depth) + text);
    }

    private String spell(Statement statement) {
        String label = "\"s" + statement.identity + (statement.wording == 0 ? "" : "." + statement.wording);
        String text = label + (statement.variable == null ? "\"" : ":\" + " + nameOf(statement.variable));
        String effect = (statement.style == 0 ? "effect(" : "audit(") + text + ")";
        String sum = statement.style == 0 ? "" : method.total + " += ";
        // clang-format off
        return switch (statement.form) {
            case STEP -> "step(" + text + ");";
            case CHARGE -> "charge(" + text + ", " + statement.number + ");";
            case PERFORM -> "perform(() -> " + effect + ");";
            case DEFER -> "defer(() -> " + effect + ");";
            case WITHIN -> "within(() -> step(" + text + "));";
            case YIELD -> effect + "; kilim.Fiber.yield();";
            case ATTEMPT -> "attempt(" + label + "\", " + condition(statement) + ");";
            case CALL -> sum + callee(statement) + "(" + text + ", " + method.total + ");";
            case EFFECT -> effect + ";";
            case PAY -> "pay(" + text + ", " + statement.number + ");";
            case UNDO -> "undoLater(() -> " + effect + ");";
            case PREPARE -> callee(statement) + "();";
            default -> throw new IllegalArgumentException(statement.form.name());
        };
        // clang-format on
    }
}
