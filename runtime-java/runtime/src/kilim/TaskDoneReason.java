package kilim;

/** The pause reason of a task that has ended. */
public class TaskDoneReason implements PauseReason {
    static final TaskDoneReason INSTANCE = new TaskDoneReason();

    private TaskDoneReason() {}

    /** Returns true. */
    @Override
    @SuppressWarnings("rawtypes")
    public boolean isValid(Task task) {
        return true;
    }

    @Override
    public String toString() {
        return "done";
    }
}
