package random;

import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import kilim.Continuation;
import kilim.Fiber;
import kilim.Pausable;

/** The base of the random programs. Each of its steps reports one effect, and then pauses. */
public abstract class Workflow extends Continuation implements Serializable {
    static final int INPUTS = 3;
    static final int LOOP_SLOTS = 8;
    /** What has happened since the test last cleared it. */
    static final List<Effect> EFFECTS = new ArrayList<>();

    private static final long serialVersionUID = 1;
    private static final int MOST_EFFECTS = 20_000;
    private static final StackWalker STACK = StackWalker.getInstance();

    protected int input;
    protected Kind kind;
    protected final List<String> goods = new ArrayList<>(Arrays.asList("tea", "cups"));
    /** Each loop notes its lap in one of these. That is no call and no store to a field, so it anchors no match. */
    protected final int[] laps = new int[LOOP_SLOTS];
    protected final String[] items = new String[LOOP_SLOTS];
    private final Deque<Action> compensations = new ArrayDeque<>();

    public enum Kind { CHARGE, REFUND, HOLD, VOID }

    public interface Action extends Serializable {
        void run();
    }

    public interface Section extends Serializable {
        void run() throws Pausable;
    }

    public static final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1;

        Failure() {
            super(null, null, false, false);
        }
    }

    /** A lambda is KEPT for later, with the text that it would give now, and is later CALLED. */
    enum Role { DONE, KEPT, CALLED }

    /** @param lines the program's lines on the stack, innermost first */
    record Effect(Role role, String text, List<Integer> lines, int[] laps, String[] items) {}

    private static Workflow running;
    private static Role role = Role.DONE;

    void begin(int chosenInput) {
        input = chosenInput;
        kind = Kind.values()[input];
    }

    /** Runs to the next pause and says true, or to the end, where it calls the compensations. */
    boolean advance() throws Exception {
        running = this;
        try {
            if (!runOrThrow()) {
                return true;
            }
        } catch (Failure expected) {
            // It ends the program.
        }
        while (!compensations.isEmpty()) {
            call(compensations.pop(), Role.CALLED);
        }
        return false;
    }

    private static void call(Action action, Role as) {
        role = as;
        try {
            action.run();
        } finally {
            role = Role.DONE;
        }
    }

    public static void effect(String text) {
        if (EFFECTS.size() > MOST_EFFECTS) {
            throw new IllegalStateException("the program does not end");
        }
        String program = running.getClass().getName();
        List<Integer> lines = STACK.walk(frames
                -> frames.takeWhile(frame -> !frame.getMethodName().equals("advance"))
                           .filter(frame -> frame.getClassName().equals(program))
                           .map(StackWalker.StackFrame::getLineNumber)
                           .toList());
        EFFECTS.add(new Effect(role, text, lines, running.laps.clone(), running.items.clone()));
    }

    /** An effect for which a lambda must capture {@code this}. */
    public void audit(String text) {
        effect(text);
    }

    public void pay(String text, int amount) {
        effect(text + ":" + amount);
    }

    public void undoLater(Action compensation) {
        call(compensation, Role.KEPT);
        compensations.push(compensation);
    }

    public void step(String text) throws Pausable {
        effect(text);
        Fiber.yield();
    }

    public void charge(String text, int amount) throws Pausable {
        step(text + ":" + amount);
    }

    public void attempt(String text, boolean fails) throws Pausable {
        step(text);
        if (fails) {
            throw new Failure();
        }
    }

    public void perform(Runnable action) throws Pausable {
        action.run();
        Fiber.yield();
    }

    /** Holds the lambda in a frame over the pause. */
    public void defer(Action action) throws Pausable {
        call(action, Role.KEPT);
        Fiber.yield();
        call(action, Role.CALLED);
    }

    public void within(Section section) throws Pausable {
        section.run();
    }

    public int price() {
        return 10 * input;
    }

    public String customer() {
        return "c" + input;
    }
}
