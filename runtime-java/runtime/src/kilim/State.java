package kilim;

/**
 * One paused method: the call that it stopped at and, in generated subclasses, its live values.
 * Only woven code and the runtime use it.
 */
public class State implements Cloneable {
    /** Which of the method's pausing calls it stopped at. */
    public int pc;

    /** Creates an empty state. */
    public State() {}

    /**
     * Saves a method that has no live values. Any spare state will do for that.
     *
     * @param fiber the fiber that is pausing
     * @param pc the call that the method stopped at
     */
    public static void save(Fiber fiber, int pc) {
        State state = fiber.claim();
        if (state == null) {
            state = new State();
            fiber.adopt(state);
        }
        state.pc = pc;
    }

    /** Forgets the saved references, so that a state kept for reuse holds nothing alive. */
    public void clear() {}

    /** Returns a new state of the same class, with the same values. */
    public static State copyOf(State state) {
        try {
            return (State) state.clone();
        } catch (CloneNotSupportedException impossible) {
            throw new AssertionError(impossible);
        }
    }
}
