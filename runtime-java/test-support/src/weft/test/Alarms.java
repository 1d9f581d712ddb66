package weft.test;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import kilim.timerservice.Timer;

/** The virtual time and the timers that wait for it. A cancelled timer stays until it comes first. */
final class Alarms {
    private static final long NEVER = Long.MAX_VALUE / 2;

    // Guarded by the monitor.
    private final TreeSet<Alarm> byTime =
            new TreeSet<>(Comparator.<Alarm>comparingLong(alarm -> alarm.due).thenComparingLong(alarm -> alarm.number));
    private final Map<Timer, Alarm> byTimer = new IdentityHashMap<>();
    private long added;
    private volatile long now;

    private static final class Alarm {
        final Timer timer;
        /** The timer's deadline when it was added. */
        final long deadline;
        final long due;
        final long number;

        Alarm(Timer timer, long due, long number) {
            this.timer = timer;
            this.deadline = timer.getDeadline();
            this.due = due;
            this.number = number;
        }

        boolean isSet() {
            return timer.getDeadline() == deadline;
        }
    }

    long now() {
        return now;
    }

    synchronized void add(Timer timer) {
        Alarm earlier = byTimer.remove(timer);
        if (earlier != null) {
            byTime.remove(earlier);
        }
        long deadline = timer.getDeadline();
        if (deadline >= 0 && deadline < NEVER) {
            Alarm alarm = new Alarm(timer, now + timer.getDelay(), added++);
            byTime.add(alarm);
            byTimer.put(timer, alarm);
        }
    }

    /** Moves to the first deadline, and fires the timers that have it. Returns false if there is none. */
    boolean ringNext() {
        List<Alarm> due = takeNext();
        for (Alarm alarm : due) {
            alarm.timer.es.onEvent(null, Timer.timedOut);
        }
        return !due.isEmpty();
    }

    private synchronized List<Alarm> takeNext() {
        List<Alarm> due = new ArrayList<>();
        while (!byTime.isEmpty() && (due.isEmpty() || byTime.first().due <= now)) {
            Alarm alarm = byTime.pollFirst();
            byTimer.remove(alarm.timer);
            if (alarm.isSet()) {
                now = Math.max(now, alarm.due);
                due.add(alarm);
            }
        }
        return due;
    }
}
