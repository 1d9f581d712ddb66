package kilim;

import kilim.internal.StackRoom;

/** Waiting for a task to end. */
final class Joins implements PauseReason {
    private final Task<?> target;

    private Joins(Task<?> target) {
        this.target = target;
    }

    /** Outside a task the joiner is null, and each resume looks again. */
    static void await(Task<?> target, Waiter joiner) throws Pausable {
        if (joiner != null && joiner.task() == target) {
            throw new IllegalStateException(target + " cannot wait for its own end");
        }
        StackRoom.require();
        TaskExtras extras = target.ownExtras();
        if (joiner != null && !extras.addListener(target, joiner)) {
            return;
        }
        try {
            PauseReason reason = new Joins(target);
            while (!target.done) {
                Pauses.await(reason);
            }
        } finally {
            if (!target.done) {
                StackRoom.requireToRelease();
                extras.removeListener(joiner);
            }
        }
    }

    static void block(Task<?> target) {
        if (TaskRunner.currentTask() == target) {
            throw new IllegalStateException(target + " cannot wait for its own end");
        }
        StackRoom.require();
        Waiter joiner = Waiter.forBlockingMethod(target);
        target.whenEnded(joiner);
        joiner.blockVisibly(target, Waiter.FOREVER);
    }

    @Override
    @SuppressWarnings("rawtypes")
    public boolean isValid(Task task) {
        return !target.done;
    }

    @Override
    public String toString() {
        return "the end of task " + target.id;
    }
}
