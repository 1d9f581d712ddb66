package kilim;

import java.util.concurrent.TimeUnit;
import kilim.timerservice.Timer;
import kilim.timerservice.TimerService;

/** A timer on the clock of a task's scheduler. A task has one for all its timed waits, and only it sets the timer. */
class Timeout extends Timer implements PauseReason {
    /** The timers of stand-ins, or null until they need one. */
    private static TimerService unscheduled;

    /** A task that overrides {@link Task#onEvent} is told through its waiter, which makes up for a failure there. */
    Timeout(Task<?> task) {
        super(task.isHooked() ? task.ownWaiter() : task);
    }

    /** It comes from the subscriber, which saves every sleeping task a field. */
    Task<?> task() {
        return es instanceof Task ? (Task<?>) es : ((Waiter) es).task();
    }

    final void arm(long nanos) {
        setTimer(nanos, TimeUnit.NANOSECONDS);
        try {
            submit();
        } catch (Throwable failure) {
            cancel();
            throw failure;
        }
    }

    final boolean isArmed() {
        return getDeadline() >= 0;
    }

    /** Whether the time is up. If not, the timer is submitted again, as a custom scheduler may have fired it early. */
    final boolean isUp() {
        if (!isArmed()) {
            return false;
        }
        if (hasExpired()) {
            return true;
        }
        submit();
        return false;
    }

    @Override
    @SuppressWarnings("rawtypes")
    public final boolean isValid(Task paused) {
        return !hasExpired();
    }

    @Override
    public final String toString() {
        return "the end of a sleep";
    }

    @Override
    protected final long readClock() {
        return clockOf(task());
    }

    static long clockOf(Task<?> task) {
        Scheduler scheduler = task.scheduler;
        return scheduler == null ? now() : scheduler.nanoTime();
    }

    private void submit() {
        Task<?> task = task();
        if (task.scheduler != null) {
            task.scheduler.scheduleTimer(this);
        } else if (task instanceof PlainCalls.StandIn) {
            unscheduled().submit(this);
        } else {
            throw new KilimException("a timed wait needs a task with a scheduler: call start() or setScheduler()");
        }
    }

    /** No one owns it, so it is shut down from the start, and its thread ends whenever no timer is pending. */
    private static synchronized TimerService unscheduled() {
        if (unscheduled == null) {
            TimerService made = new TimerService(null);
            made.shutdown();
            unscheduled = made;
        }
        return unscheduled;
    }
}
