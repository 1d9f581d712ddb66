package random;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Predicate;
import random.Program.Method;
import random.Statement.Form;

/**
 * Edits a program in place.
 *
 * <p>Nothing moves from one method to another, since the weaver does not claim to see a plain call do so. No edit of a
 * helper changes whether it throws, so a caller that is not edited runs as it did.
 */
final class Editor {
    private final Random random;
    private final Program program;
    private final Author author;

    /** A position in a block: before a statement, or at the end. */
    private record Spot(Method method, Spot parent, List<Statement> block, int index, List<String> loops) {
        boolean atEnd() {
            return index == block.size();
        }

        Statement statement() {
            return block.get(index);
        }

        Statement next() {
            return index + 1 < block.size() ? block.get(index + 1) : null;
        }

        void insert(Statement statement) {
            block.add(index, statement);
        }

        boolean inFinally() {
            return parent != null && parent.statement().form == Form.TRY && parent.statement().blocks.get(2) == block;
        }

        boolean canHold(Statement statement) {
            String variable = statement.variable;
            return variable == null || !variable.matches("(i|item)\\d") || loops.contains(variable);
        }
    }

    Editor(Random random, Program program) {
        this.random = random;
        this.program = program;
        author = new Author(random, program);
    }

    /** Makes some edit, and says which. */
    Edit edit() {
        while (true) {
            Edit edit = author.pick(List.of(Edit.values()));
            if (make(edit)) {
                return edit;
            }
        }
    }

    private List<Spot> gaps() {
        List<Spot> gaps = new ArrayList<>();
        program.methods.forEach(method -> findGaps(method, null, method.body, List.of(), gaps));
        return gaps;
    }

    private static void findGaps(
            Method method, Spot parent, List<Statement> block, List<String> loops, List<Spot> gaps) {
        for (int index = 0; index < block.size(); index++) {
            Spot spot = new Spot(method, parent, block, index, loops);
            gaps.add(spot);
            Statement statement = spot.statement();
            List<String> innerLoops = new ArrayList<>(loops);
            if (statement.form.loops()) {
                innerLoops.add(statement.variable);
            }
            for (int i = 0; i < statement.blocks.size(); i++) {
                if (statement.form != Form.TRY || i != 1 || statement.catches()) {
                    findGaps(method, spot, statement.blocks.get(i), innerLoops, gaps);
                }
            }
        }
        gaps.add(new Spot(method, parent, block, block.size(), loops));
    }

    /** A random one of the gaps that fit, or null. */
    private Spot findGap(Predicate<Spot> fits) {
        List<Spot> found = gaps().stream().filter(fits).toList();
        return found.isEmpty() ? null : author.pick(found);
    }

    private Spot find(Predicate<Spot> fits) {
        return findGap(gap -> !gap.atEnd() && fits.test(gap));
    }

    private boolean atGap(Predicate<Spot> fits, Consumer<Spot> change) {
        Spot gap = findGap(fits);
        return gap != null && always(() -> change.accept(gap));
    }

    private boolean at(Predicate<Spot> fits, Consumer<Spot> change) {
        return atGap(gap -> !gap.atEnd() && fits.test(gap), change);
    }

    private boolean atStatement(Predicate<Statement> fits, Consumer<Spot> change) {
        return at(spot -> fits.test(spot.statement()), change);
    }

    private static boolean always(Runnable change) {
        change.run();
        return true;
    }

    private boolean inExecute(Spot spot) {
        return spot.method == program.methods.get(0);
    }

    private static boolean hasText(Statement statement) {
        return statement.form.hasEffects() && statement.form != Form.PREPARE;
    }

    private static boolean isMovable(Statement statement) {
        return hasText(statement) && !statement.mayLeave();
    }

    private static boolean steers(Statement statement) {
        return statement.form == Form.IF || statement.form == Form.COUNT || statement.form == Form.ATTEMPT;
    }

    /**
     * Only once: a save that is past one changed condition, and meets another, rightly goes neither version's
     * way.
     */
    private boolean maySteer(Spot spot) {
        return inExecute(spot) && !program.steered;
    }

    private void swapLabels(Spot spot) {
        program.steered = true;
        Collections.swap(spot.statement().labels, 0, 1);
    }

    private void steer(Spot spot) {
        program.steered = true;
        Statement statement = spot.statement();
        program.movedFailure = statement.form == Form.ATTEMPT && !statement.variable.equals("input");
        statement.number =
                statement.form == Form.COUNT ? 5 - statement.number : (statement.number + 1) % Workflow.INPUTS;
    }

    /** The new statement may read what the next one does, since every save that reaches it has that. */
    private void add(Spot gap, Form form) {
        Statement added = author.simple(form);
        String live = gap.atEnd() || !isMovable(gap.statement()) ? null : gap.statement().variable;
        if (live != null && (!form.takesLambda() || Author.canCapture(live))) {
            added.variable = live;
        }
        gap.insert(added);
    }

    private void reword(Spot spot) {
        spot.statement().wording = program.fresh();
    }

    private void extract(Spot spot) {
        spot.statement().extractedTo = "part" + program.fresh();
    }

    private static boolean canRemovePlain(Spot spot) {
        return spot.method.body.size() > 1 && isMovable(spot.statement()) && !spot.statement().form.pauses();
    }

    private static void remove(Spot spot) {
        spot.block.remove(spot.index);
    }

    private void addConstant(Spot gap) {
        int number = program.fresh();
        gap.insert(random.nextBoolean() ? declare(gap.method, "int", "limit" + number, "" + 1000 * number)
                                        : declare(gap.method, "String", "title" + number, "\"Dear\""));
    }

    private void addVariable(Spot pause) {
        pause.block.add(pause.index + 1, declare(pause.method, "int", "quote" + program.fresh(), "price()"));
    }

    /** Returns a statement that reads the variable. */
    private Statement declare(Method method, String type, String name, String value) {
        method.declarations.add(type + " " + name + " = " + value + ";");
        Statement reader = author.simple(Form.EFFECT);
        reader.variable = name;
        return reader;
    }

    private void changeOtherCases() {
        program.otherCases.clear();
        program.otherCases.addAll(author.shuffledLabels().subList(0, 1 + random.nextInt(3)));
    }

    private static boolean canSwapWithNext(Spot spot) {
        return spot.next() != null && (isTame(spot.statement()) || isTame(spot.next()));
    }

    private static boolean isTame(Statement statement) {
        return !statement.mayLeave() && !statement.contains(each -> each.jump != null);
    }

    private static boolean changesSides(Spot spot) {
        Statement first = spot.statement();
        Statement second = spot.next();
        return canSwapWithNext(spot) && first.form.hasEffects() && second.form.hasEffects()
                && (first.form.pauses() || second.form.pauses());
    }

    private static void swapWithNext(Spot spot) {
        Collections.swap(spot.block, spot.index, spot.index + 1);
    }

    /** An identity goes with a lambda's body, so to swap two statements of one form is to swap their bodies. */
    private boolean swap(Predicate<Statement> fits, boolean ofOneForm) {
        Spot one = find(spot -> fits.test(spot.statement()));
        if (one == null) {
            return false;
        }
        Statement first = one.statement();
        Predicate<Statement> partner = each
                -> each != first && fits.test(each) && one.canHold(each) && (!ofOneForm || each.form == first.form);
        return at(other
                -> other.method == one.method && other.canHold(first) && partner.test(other.statement()),
                other -> one.block.set(one.index, other.block.set(other.index, first)));
    }

    private boolean move() {
        Spot from = find(spot -> isMovable(spot.statement()));
        return from != null && moveTo(from, gap -> gap.block != from.block);
    }

    /** Moves a statement into the loop, branch or try that is next to it. */
    private boolean moveIn() {
        Spot from = find(spot -> isMovable(spot.statement()));
        return from != null
                && moveTo(from,
                        gap
                        -> gap.parent != null && gap.parent.block == from.block
                                   && Math.abs(gap.parent.index - from.index) == 1);
    }

    private boolean moveTo(Spot from, Predicate<Spot> inOtherBlock) {
        return atGap(gap
                -> gap.method == from.method && gap.canHold(from.statement()) && inOtherBlock.test(gap),
                gap -> gap.insert(from.block.remove(from.index)));
    }

    private static boolean canMoveOut(Spot spot) {
        return spot.parent != null && isMovable(spot.statement()) && spot.parent.canHold(spot.statement());
    }

    private void moveOut(Spot spot) {
        spot.parent.block.add(spot.parent.index + random.nextInt(2), spot.block.remove(spot.index));
    }

    private static boolean canSplitLoop(Spot spot) {
        return spot.index > 0 && spot.parent != null && spot.parent.statement().form.loops()
                && !spot.parent.statement().mayLeave();
    }

    private static void splitLoop(Spot spot) {
        Statement second = spot.parent.statement().copy();
        second.blocks.get(0).subList(0, spot.index).clear();
        spot.block.subList(spot.index, spot.block.size()).clear();
        spot.parent.block.add(spot.parent.index + 1, second);
    }

    private boolean duplicate() {
        Spot from = find(spot -> isMovable(spot.statement()) && spot.statement().extractedTo == null);
        return from != null
                && atGap(gap
                        -> gap.method == from.method && gap.canHold(from.statement()),
                        gap -> gap.insert(duplicateOf(from.statement())));
    }

    private Statement duplicateOf(Statement original) {
        Statement copy = original.copy();
        copy.duplicate = program.fresh();
        return copy;
    }

    private static boolean canWrap(Spot spot) {
        return spot.method.pauses && isMovable(spot.statement());
    }

    private static void wrap(Spot spot, Statement wrapper, int blocks) {
        while (wrapper.blocks.size() < blocks) {
            wrapper.blocks.add(new ArrayList<>());
        }
        wrapper.blocks.get(0).add(spot.block.set(spot.index, wrapper));
    }

    private void wrapInTry(Spot spot) {
        Statement guarded = new Statement(Form.TRY, program.fresh());
        wrap(spot, guarded, 3);
        guarded.blocks.get(2).add(author.simple(author.pick(Author.STEPS)));
    }

    private static void turn(Spot spot) {
        spot.statement().negated ^= true;
        Collections.swap(spot.statement().blocks, 0, 1);
    }

    /** Says false if the program has no place for it. */
    boolean make(Edit edit) {
        // clang-format off
        return switch (edit) {
            case LOG_LINE -> atGap(gap -> true, gap -> add(gap, Form.EFFECT));
            case TEXT -> atStatement(each -> hasText(each) && !each.form.takesLambda(), this::reword);
            case CONSTANT ->
                atStatement(each -> each.form == Form.CHARGE || each.form == Form.PAY,
                        spot -> spot.statement().number++);
            case CONDITION_OR_BOUND -> at(spot -> maySteer(spot) && steers(spot.statement()), this::steer);
            case LAMBDA_BODY -> atStatement(each -> each.form.takesLambda(), this::reword);
            case EXTRACT_PLAIN ->
                atStatement(each -> isMovable(each) && !each.form.pauses() && each.extractedTo == null, this::extract);
            case INLINE_PLAIN ->
                atStatement(each -> !each.form.pauses() && each.extractedTo != null,
                        spot -> spot.statement().extractedTo = null);
            case CONSTANT_LOCAL -> atGap(gap -> true, this::addConstant);
            case RENAME_METHOD -> at(spot -> !inExecute(spot), spot -> spot.method.name = "renamed" + program.fresh());
            case OTHER_LEVEL -> always(() -> program.level = program.level == 8 ? 17 : 8);
            case NEW_STEP -> atGap(gap -> gap.method.pauses, gap -> add(gap, author.pick(Author.STEPS)));
            case NEW_STEP_IN_FINALLY -> atGap(Spot::inFinally, gap -> add(gap, author.pick(Author.STEPS)));
            case NEW_COMPENSATION -> atGap(gap -> true, gap -> add(gap, Form.UNDO));
            case LAMBDA_ELSEWHERE -> always(() -> program.otherLambdas++);
            case CASE_ELSEWHERE -> atStatement(each -> each.form == Form.SWITCH, spot -> changeOtherCases());
            case CHANGE_SIDES -> at(Editor::changesSides, Editor::swapWithNext);
            case REMOVE_STEP -> atStatement(each -> isMovable(each) && each.form.pauses(), Editor::remove);
            case NEW_VARIABLE -> atStatement(each -> each.form.pauses(), this::addVariable);
            case EXTRACT_PAUSE ->
                atStatement(each -> isMovable(each) && each.form.pauses() && each.extractedTo == null, this::extract);
            case RENAME_VARIABLE -> at(spot -> spot.method.pauses, spot -> spot.method.total = "sum" + program.fresh());
            case SWAP_NEIGHBOURS -> at(Editor::canSwapWithNext, Editor::swapWithNext);
            case SWAP_DISTANT -> swap(Editor::isMovable, false);
            case SWAP_LAMBDAS -> swap(each -> each.form.takesLambda(), true);
            case SWAP_LABELS -> at(spot -> maySteer(spot) && spot.statement().form == Form.SWITCH, this::swapLabels);
            case MOVE -> move();
            case MOVE_IN -> moveIn();
            case MOVE_OUT -> at(Editor::canMoveOut, this::moveOut);
            case SPLIT_LOOP -> at(Editor::canSplitLoop, Editor::splitLoop);
            case DUPLICATE -> duplicate();
            case REMOVE_PLAIN -> at(Editor::canRemovePlain, Editor::remove);
            case WRAP_IN_LOOP ->
                at(spot -> canWrap(spot) && spot.loops.size() < Author.DEEPEST_LOOP,
                        spot -> wrap(spot, author.loopHead(spot.loops.size()), 1));
            case WRAP_IN_BRANCH -> at(Editor::canWrap, spot -> wrap(spot, author.tested(Form.IF, spot.loops), 2));
            case WRAP_IN_TRY -> at(spot -> spot.method.pauses, this::wrapInTry);
            case TURN_BRANCH -> atStatement(each -> each.form == Form.IF && each.jump == null, Editor::turn);
        };
        // clang-format on
    }
}
