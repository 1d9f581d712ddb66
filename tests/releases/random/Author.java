package random;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import random.Program.Method;
import random.Statement.Form;

/** Makes up programs. Which way one goes depends only on its input and on the laps of its loops. */
final class Author {
    static final List<Form> STEPS =
            List.of(Form.STEP, Form.STEP, Form.STEP, Form.CHARGE, Form.PERFORM, Form.DEFER, Form.WITHIN, Form.YIELD);
    static final List<Form> PLAIN = List.of(Form.EFFECT, Form.EFFECT, Form.PAY, Form.UNDO);
    static final int DEEPEST_LOOP = 2;
    private static final int DEEPEST_BLOCK = 3;

    private final Random random;
    private final Program program;
    private int method;
    private int budget;

    /** What encloses a statement: the variables of loops, and the jumps that are allowed there. */
    private record Scope(int depth, List<String> loops, List<String> jumps) {
        Scope inner(List<String> allowedJumps) {
            return new Scope(depth + 1, loops, allowedJumps);
        }
    }

    Author(Random random, Program program) {
        this.random = random;
        this.program = program;
    }

    /** Many programs are tiny, so that a fault tends to show in one that is easy to read. */
    void write() {
        int size = 1 + random.nextInt(1 + random.nextInt(16));
        program.level = random.nextBoolean() ? 8 : 17;
        program.methods.add(new Method("execute", true));
        for (int helpers = random.nextInt(size > 3 ? 3 : 2); helpers > 0; helpers--) {
            program.methods.add(new Method("helper" + program.fresh(), true));
        }
        Method prepare = new Method("prepare", false);
        program.methods.add(prepare);
        for (int count = random.nextInt(3); count > 0; count--) {
            prepare.body.add(simple(Form.UNDO, List.of()));
        }
        for (method = 0; method < program.methods.size() - 1; method++) {
            budget = method == 0 ? size : size / 3;
            writeBody(program.methods.get(method).body);
        }
        if (!prepare.body.isEmpty()) {
            program.methods.get(0).body.add(0, call(Form.PREPARE, program.methods.size() - 1));
        }
    }

    private void writeBody(List<Statement> body) {
        while (budget > 0) {
            body.add(statement(new Scope(0, List.of(), List.of("return"))));
        }
        Statement pause = hasHelper() ? call(Form.CALL, method + 1) : simple(pick(STEPS), List.of());
        body.add(random.nextInt(body.size() + 1), pause);
        // So "total" is live over a pause in every method.
        Statement last = new Statement(Form.EFFECT, program.fresh());
        last.variable = "total";
        body.add(last);
    }

    private boolean hasHelper() {
        return method + 2 < program.methods.size();
    }

    private List<Statement> block(Scope scope, int least) {
        List<Statement> block = new ArrayList<>();
        for (int count = least + random.nextInt(3); count > 0 && (budget > 0 || block.size() < least); count--) {
            block.add(statement(scope));
        }
        return block;
    }

    private Statement plain(Scope scope) {
        Statement plain = simple(pick(PLAIN), scope.loops);
        if (random.nextInt(4) == 0) {
            plain.extractedTo = "part" + program.fresh();
        }
        return plain;
    }

    /** A statement that reads no variable. */
    Statement simple(Form form) {
        Statement simple = new Statement(form, program.fresh());
        simple.number = random.nextInt(200);
        simple.style = random.nextInt(2);
        return simple;
    }

    private Statement simple(Form form, List<String> loops) {
        Statement simple = simple(form);
        if (random.nextInt(5) < 2) {
            List<String> readable = new ArrayList<>(loops);
            readable.addAll(List.of("total", "order"));
            readable.removeIf(name -> form.takesLambda() && !canCapture(name));
            simple.variable = pick(readable);
        }
        return simple;
    }

    static boolean canCapture(String variable) {
        return variable.equals("order") || variable.startsWith("item");
    }

    private Statement call(Form form, int callee) {
        Statement call = simple(form);
        call.number = callee;
        return call;
    }

    /** A statement with a condition on the input, or on the lap of one of these loops. */
    Statement tested(Form form, List<String> loops) {
        Statement tested = new Statement(form, program.fresh());
        tested.variable = loops.isEmpty() || random.nextBoolean() ? "input" : pick(loops);
        tested.number = random.nextInt(Workflow.INPUTS);
        tested.negated = random.nextInt(3) == 0;
        return tested;
    }

    private Statement branch(Scope scope) {
        Statement branch = tested(Form.IF, scope.loops);
        if (!scope.jumps.isEmpty() && random.nextInt(5) < 2) {
            branch.jump = pick(scope.jumps);
        }
        branch.blocks.add(block(scope.inner(scope.jumps), branch.jump == null ? 1 : 0));
        branch.blocks.add(random.nextBoolean() ? block(scope.inner(scope.jumps), 1) : new ArrayList<>());
        return branch;
    }

    private Statement choice(Scope scope) {
        Statement choice = new Statement(Form.SWITCH, program.fresh());
        choice.labels.addAll(shuffledLabels().subList(0, 2 + random.nextInt(2)));
        Scope inner = scope.inner(scope.jumps.stream().filter(jump -> !jump.equals("break")).toList());
        choice.labels.forEach(label -> choice.blocks.add(block(inner, 1)));
        return choice;
    }

    List<String> shuffledLabels() {
        List<String> labels = new ArrayList<>(Arrays.stream(Workflow.Kind.values()).map(Enum::name).toList());
        Collections.shuffle(labels, random);
        return labels;
    }

    /** Loops at one depth use the same variables, as people's do. This one has no block yet. */
    Statement loopHead(int depth) {
        Statement loop = new Statement(random.nextBoolean() ? Form.COUNT : Form.EACH, program.fresh());
        loop.variable = (loop.form == Form.COUNT ? "i" : "item") + depth;
        loop.number = 2 + random.nextInt(2);
        loop.style = random.nextInt(3);
        return loop;
    }

    private Statement loop(Scope scope) {
        Statement loop = loopHead(scope.loops.size());
        List<String> loops = new ArrayList<>(scope.loops);
        loops.add(loop.variable);
        List<String> jumps = new ArrayList<>(scope.jumps);
        jumps.addAll(List.of("break", "continue"));
        loop.blocks.add(block(new Scope(scope.depth + 1, loops, jumps), 1 + random.nextInt(2)));
        return loop;
    }

    private Statement guarded(Scope scope) {
        Statement guarded = simple(Form.TRY);
        Scope inner = scope.inner(scope.jumps);
        List<Statement> body = block(inner, 1);
        if (random.nextInt(3) > 0) {
            body.add(random.nextInt(body.size() + 1), tested(Form.ATTEMPT, scope.loops));
        }
        guarded.blocks.add(body);
        guarded.blocks.add(guarded.catches() ? block(inner, 1) : new ArrayList<>());
        boolean hasFinally = !guarded.catches() || random.nextBoolean();
        guarded.blocks.add(hasFinally ? block(scope.inner(List.of()), 1) : new ArrayList<>());
        return guarded;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private Statement statement(Scope scope) {
        budget--;
        // clang-format off
        return switch (random.nextInt(scope.depth < DEEPEST_BLOCK ? 20 : 12)) {
            case 0, 1, 2 -> plain(scope);
            case 3 -> new Statement(Form.ADD, program.fresh());
            case 4 -> tested(Form.ATTEMPT, scope.loops);
            case 5 -> hasHelper() ? call(Form.CALL, method + 1) : plain(scope);
            case 12, 13 -> branch(scope);
            case 14 -> choice(scope);
            case 15, 16, 17 -> scope.loops.size() < DEEPEST_LOOP ? loop(scope) : branch(scope);
            case 18, 19 -> guarded(scope);
            default -> simple(pick(STEPS), scope.loops);
        };
        // clang-format on
    }
}
