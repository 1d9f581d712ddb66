package kilim.timerservice;

import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import kilim.internal.sched.Threads;

/**
 * Fires timers from a thread of its own, so a busy worker delays none. They never fire early. The thread starts with
 * the first timer, and uses no CPU between deadlines. Any thread may call any method.
 */
public class TimerService {
    /** Makes the timer threads and the workers of the built-in schedulers. By default they are daemons. */
    public static ThreadFactory factory = new DaemonFactory();

    private static final int MAX_WHEELS = 16;
    private static final int BATCH_SIZE = 128;

    /** Several, so that workers seldom share one. Their number is a power of two. */
    private final TimerWheel[] wheels;
    /** When the thread must next look at the wheels. Submitters lower it; only the thread raises it. */
    private final AtomicLong alarm = new AtomicLong(TimerWheel.NEVER);
    /** Written by the thread, and odd while timers may be out of the wheels and not yet delivered. */
    private volatile int rounds;
    /** Written under the monitor. */
    private volatile Thread thread;
    private volatile boolean shutdown;

    /** The scheduler that a service works for. */
    public interface WatchdogContext {
        /** Says whether no task is queued or running. */
        boolean isEmpty();

        /** A cheaper guess at {@link #isEmpty()}. */
        boolean isEmptyish();

        /** Is never called, as timers need no worker. */
        void publish(WatchdogTask task);
    }

    /** Exists so that a {@link WatchdogContext} written for Kilim compiles. */
    public static class WatchdogTask implements Runnable {
        /** Accepts Kilim's argument. */
        public WatchdogTask(long time) {}

        /** Does nothing. */
        @Override
        public void run() {}
    }

    /** Creates a service. It has no use for the context, which may be null. */
    public TimerService(WatchdogContext context) {
        int processors = Runtime.getRuntime().availableProcessors();
        wheels = new TimerWheel[Math.min(MAX_WHEELS, 2 * Integer.highestOneBit(processors))];
        for (int i = 0; i < wheels.length; i++) {
            wheels[i] = new TimerWheel();
        }
    }

    /** Has a timer fire once at its deadline, unless it is not set. If no thread can be had, it throws and has not. */
    public void submit(Timer timer) {
        timer.withdraw();
        if (timer.deadline == Timer.UNSET) {
            return;
        }
        long due = wheels[(int) Thread.currentThread().getId() & wheels.length - 1].add(timer);
        if (lowerAlarm(due) || thread == null) {
            try {
                wakeThread();
            } catch (Throwable refusal) {
                timer.withdraw();
                throw refusal;
            }
        }
    }

    /** Does nothing, as timers need no help from the workers. */
    public final void trigger(WatchdogContext context) {}

    /** Says whether, at one moment during the call, no timer was pending and the context was empty. */
    public boolean isEmptyLazy(WatchdogContext context) {
        int before = rounds;
        return before % 2 == 0 && context.isEmpty() && !hasPendingTimers() && rounds == before;
    }

    /** Says whether any timer has been submitted, and has neither fired nor been cancelled. */
    public final boolean hasPendingTimers() {
        for (TimerWheel wheel : wheels) {
            if (!wheel.isEmpty()) {
                return true;
            }
        }
        return false;
    }

    /** Lets the thread end whenever no timer is pending. Pending and later timers still fire. */
    public void shutdown() {
        shutdown = true;
        LockSupport.unpark(thread);
    }

    private boolean lowerAlarm(long time) {
        for (long seen = alarm.get(); time < seen; seen = alarm.get()) {
            if (alarm.compareAndSet(seen, time)) {
                return true;
            }
        }
        return false;
    }

    private synchronized void wakeThread() {
        if (thread == null) {
            Thread made = factory.newThread(new Loop());
            made.start();
            thread = made;
        } else if (rounds % 2 == 0) {
            LockSupport.unpark(thread); // during a round there is no need, as it reads the alarm afterwards
        }
    }

    private synchronized boolean tryExit() {
        if (alarm.get() != TimerWheel.NEVER) {
            return false;
        }
        thread = null;
        return true;
    }

    private final class Loop implements Runnable {
        /** After a shutdown, how often to see whether the last timer has been cancelled. */
        private static final long EXIT_POLL_NANOS = 100_000_000;

        private final Timer[] due = new Timer[BATCH_SIZE];

        @Override
        public void run() {
            while (true) {
                fireDueTimers();
                if (shutdown && tryExit()) {
                    return;
                }
                long wait = alarm.get() - Timer.now();
                Thread.interrupted();
                LockSupport.parkNanos(TimerService.this, shutdown ? Math.min(wait, EXIT_POLL_NANOS) : wait);
            }
        }

        private void fireDueTimers() {
            rounds++;
            alarm.set(TimerWheel.NEVER);
            long now = Timer.now();
            for (TimerWheel wheel : wheels) {
                long next;
                do {
                    deliver(wheel.advance(now, due));
                    next = wheel.nextWork();
                } while (next <= now);
                lowerAlarm(next);
            }
            rounds++;
        }

        private void deliver(int count) {
            for (int i = 0; i < count; i++) {
                try {
                    due[i].es.onEvent(null, Timer.timedOut);
                } catch (Throwable failure) {
                    report(failure);
                }
                due[i] = null;
            }
        }

        private void report(Throwable failure) {
            try {
                Thread self = Thread.currentThread();
                self.getUncaughtExceptionHandler().uncaughtException(self, failure);
            } catch (Throwable ignored) {
                // The other timers matter more.
            }
        }
    }

    private static final class DaemonFactory implements ThreadFactory {
        private final AtomicInteger count = new AtomicInteger();

        @Override
        public Thread newThread(Runnable body) {
            String kind = body instanceof Loop ? "weft-timer-" : "weft-worker-";
            return Threads.create(kind + count.incrementAndGet(), body);
        }
    }
}
