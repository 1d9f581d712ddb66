package kilim;

/** Why a task is paused. Pass one to {@link Task#pause(PauseReason)} to build a wait of your own. */
@FunctionalInterface
public interface PauseReason {
    /**
     * Says whether the task should stay paused. It is asked just after the task is marked as paused, so a waker that
     * first makes this false and then calls {@link Task#resume()} is never missed. By then the task may be running
     * again on another thread.
     *
     * @return false to run the task again at once
     */
    @SuppressWarnings("rawtypes") boolean isValid(Task task);
}
