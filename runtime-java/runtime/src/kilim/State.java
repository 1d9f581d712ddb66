package kilim;

/**
 * One paused method: the call that it stopped at and, in generated subclasses, its live values.
 * Only woven code and the runtime use it.
 */
public class State implements Cloneable {
    /** Which of its class's pausing calls it stopped at. It is negative, unless an older release wove the class. */
    public int pc;

    /** The class whose method it is, if {@link #pc} is negative. */
    public Class<?> owner;

    /** That class's table of frames, as the weaver wrote it or as the runtime has read it. */
    public Object table;

    /** Creates an empty state. */
    public State() {}

    /**
     * Saves a method that has no live values. Any spare state will do for that.
     *
     * @param fiber the fiber that is pausing
     * @param pc the call that the method stopped at
     * @return the state
     */
    public static State saveForWeftProtocol3(Fiber fiber, int pc) {
        State state = fiber.claim();
        if (state == null) {
            state = new State();
            fiber.adopt(state);
        }
        state.pc = pc;
        return state;
    }

    /** The same for protocols 1 and 2. */
    public static void save(Fiber fiber, int pc) {
        saveForWeftProtocol3(fiber, pc);
    }

    /**
     * Notes the class whose method has saved it. A state is mostly reused by the same one, which then stores nothing.
     */
    public final void in(Class<?> type, String itsTable) {
        if (owner != type) {
            table = itsTable;
            owner = type;
        }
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
