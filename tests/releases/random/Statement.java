package random;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** A statement of a random program. {@link Listing} shows what each field means in the source. */
final class Statement {
    enum Form {
        // Steps, which pause.
        STEP,
        CHARGE,
        PERFORM,
        DEFER,
        WITHIN,
        YIELD,
        ATTEMPT,
        CALL,
        // Plain statements with effects.
        EFFECT,
        PAY,
        UNDO,
        PREPARE,
        // The rest.
        ADD,
        IF,
        SWITCH,
        COUNT,
        EACH,
        TRY;

        boolean pauses() {
            return compareTo(CALL) <= 0;
        }

        boolean hasEffects() {
            return compareTo(PREPARE) <= 0;
        }

        boolean takesLambda() {
            return this == PERFORM || this == DEFER || this == WITHIN || this == UNDO;
        }

        boolean loops() {
            return this == COUNT || this == EACH;
        }
    }

    final Form form;
    /** Its identity, which edits keep. A duplicate shares it, as do the halves of a split loop. */
    final int identity;
    /** Tells a duplicate from its original. */
    int duplicate;
    /** Tells its text from those that it had before. */
    int wording;
    /** An amount, a bound, what a condition compares with, or the index of a callee. */
    int number;
    /** Chooses among ways to write it. */
    int style;
    /** The variable that it reads or tests, or that a loop declares. */
    String variable;
    /** The method of its own into which it has been extracted. */
    String extractedTo;
    /** The jump that ends the first block of an IF. */
    String jump;
    boolean negated;
    List<String> labels = new ArrayList<>();
    /** An IF has two, a SWITCH one for each label, and a TRY three, of which the catch is used if its style is odd. */
    final List<List<Statement>> blocks = new ArrayList<>();

    Statement(Form form, int identity) {
        this.form = form;
        this.identity = identity;
    }

    Statement copy() {
        Statement copy = new Statement(form, identity);
        copy.duplicate = duplicate;
        copy.wording = wording;
        copy.number = number;
        copy.style = style;
        copy.variable = variable;
        copy.extractedTo = extractedTo;
        copy.jump = jump;
        copy.negated = negated;
        copy.labels.addAll(labels);
        blocks.forEach(block -> copy.blocks.add(copyOf(block)));
        return copy;
    }

    static List<Statement> copyOf(List<Statement> block) {
        return new ArrayList<>(block.stream().map(Statement::copy).toList());
    }

    boolean catches() {
        return form == Form.TRY && style % 2 == 1;
    }

    boolean contains(Predicate<Statement> wanted) {
        return wanted.test(this) || blocks.stream().flatMap(List::stream).anyMatch(inner -> inner.contains(wanted));
    }

    /** Whether it may end its method. */
    boolean mayLeave() {
        return contains(each -> each.form == Form.ATTEMPT || each.form == Form.CALL || "return".equals(each.jump));
    }
}
