package kilim;

/** A pause that only lets other tasks run. */
public class YieldReason implements PauseReason {
    /** Returns false. */
    @Override
    @SuppressWarnings("rawtypes")
    public boolean isValid(Task task) {
        return false;
    }

    @Override
    public String toString() {
        return "its next turn";
    }
}
