package kilim;

import java.util.concurrent.TimeUnit;
import kilim.timerservice.Timer;

/** The timer of a task, which it uses for every timed wait. Only the task arms and disarms it. */
final class Timeout extends Timer implements EventSubscriber, PauseReason {
    private final Task<?> task;
    private boolean armed;

    Timeout(Task<?> task) {
        super(null);
        this.task = task;
        es = this;
    }

    void arm(long nanos) {
        setTimer(nanos, TimeUnit.NANOSECONDS);
        submit();
        armed = true;
    }

    void disarm() {
        if (armed) {
            armed = false;
            cancel();
        }
    }

    boolean isArmed() {
        return armed;
    }

    /** Whether the time is up. If not, the timer is submitted again, as a custom scheduler may have fired it early. */
    boolean isUp() {
        if (!armed) {
            return false;
        }
        if (hasExpired()) {
            return true;
        }
        submit();
        return false;
    }

    @Override
    public void onEvent(EventPublisher publisher, Event event) {
        task.wakeFromWait();
    }

    @Override
    @SuppressWarnings("rawtypes")
    public boolean isValid(Task paused) {
        return !hasExpired();
    }

    @Override
    public String toString() {
        return "the end of a sleep";
    }

    private void submit() {
        Scheduler scheduler = task.scheduler;
        if (scheduler == null) {
            throw new KilimException("a timed wait needs a task with a scheduler: call start() or setScheduler()");
        }
        scheduler.scheduleTimer(this);
    }
}
