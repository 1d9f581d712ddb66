package weft.test;

import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Runs an action whenever a span of real time has passed, until it is stopped. Any thread may use it. */
final class Watchdog {
    private static final ScheduledThreadPoolExecutor TIMER =
            new ScheduledThreadPoolExecutor(1, body -> Turns.daemon("weft-virtual-watchdog", body));

    static {
        TIMER.setRemoveOnCancelPolicy(true);
    }

    private final Runnable action;
    /** Null when it is stopped. */
    private Future<?> pending;

    Watchdog(Runnable action) {
        this.action = action;
    }

    synchronized void set(Duration span) {
        stop();
        pending = TIMER.scheduleWithFixedDelay(this::bark, span.toNanos(), span.toNanos(), TimeUnit.NANOSECONDS);
    }

    /** The action does not run after this returns. */
    synchronized void stop() {
        if (pending != null) {
            pending.cancel(false);
            pending = null;
        }
    }

    private synchronized void bark() {
        if (pending != null) {
            action.run();
        }
    }
}
