package kilim.timerservice;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import kilim.Event;
import kilim.EventSubscriber;

/**
 * A reusable deadline on the monotonic clock. Set it and pass it to {@link kilim.Scheduler#scheduleTimer}; once it is
 * due, {@code es.onEvent(null, timedOut)} is called. One thread at a time may set, submit and cancel it.
 */
public class Timer implements Comparable<Timer> {
    /** The type of {@link #timedOut}. */
    public static final int TIMED_OUT = 3;
    /** What a timer's subscriber is told. */
    public static final Event timedOut = new Event(TIMED_OUT);

    static final long UNSET = -1;
    static final int FIRED = -1;
    private static final AtomicIntegerFieldUpdater<Timer> SLOT =
            AtomicIntegerFieldUpdater.newUpdater(Timer.class, "slot");
    private static final long ORIGIN = System.nanoTime();
    /** Over a century, and far from overflow. */
    private static final long LONGEST_NANOS = Long.MAX_VALUE / 2;
    private static final long NANOS_PER_MILLI = 1_000_000;

    /** Who is told when the timer fires. */
    public EventSubscriber es;

    /** By {@link #readClock()}. It changes only while the timer is in no wheel. */
    long deadline = UNSET;
    /** The wheel that it was last put in. That wheel's monitor guards the links and the slot. */
    TimerWheel wheel;
    Timer previous;
    Timer next;
    /**
     * Its place in the wheel, or FIRED. The wheel sets that as its last touch, so that the owner can then reuse the
     * timer without the monitor.
     */
    private volatile int slot;

    /** Creates a timer that is not set. */
    public Timer(EventSubscriber subscriber) {
        es = subscriber;
    }

    /** Sets the deadline, in milliseconds from now. A pending timer must then be submitted again. */
    public void setTimer(long millis) {
        setTimer(millis, TimeUnit.MILLISECONDS);
    }

    /** As {@link #setTimer(long)}, in any unit. */
    public void setTimer(long delay, TimeUnit unit) {
        withdraw();
        deadline = readClock() + Math.max(0, Math.min(unit.toNanos(delay), LONGEST_NANOS));
    }

    /** Stops the timer, and takes it out of its service at once. One that is firing may still be delivered. */
    public void cancel() {
        withdraw();
        deadline = UNSET;
    }

    /** Says whether the timer is set and its deadline has passed. */
    public boolean hasExpired() {
        return deadline != UNSET && (wheel != null && hasFired() || readClock() >= deadline);
    }

    /** Returns the deadline by the wall clock, rounded up, or -1 if the timer is not set. */
    public final long getExecutionTime() {
        long due = deadline;
        return due == UNSET ? -1 : System.currentTimeMillis() + Math.floorDiv(due - readClock(), NANOS_PER_MILLI) + 1;
    }

    /** Orders timers by deadline. */
    @Override
    public final int compareTo(Timer other) {
        return Long.compare(deadline, other.deadline);
    }

    /**
     * Returns the deadline in nanoseconds by the timer's clock, or -1 if it is not set. One of {@code Long.MAX_VALUE /
     * 2} or more is never meant to come.
     */
    public final long getDeadline() {
        return deadline;
    }

    /** Returns the nanoseconds from now to the deadline of a timer that is set, by the timer's clock. */
    public final long getDelay() {
        return deadline - readClock();
    }

    /** Reads the monotonic clock: the nanoseconds since this class was loaded. */
    public static long now() {
        return System.nanoTime() - ORIGIN;
    }

    /** Reads the timer's clock. A {@link TimerService} needs it to be {@link #now()}, as it is by default. */
    protected long readClock() {
        return now();
    }

    final boolean hasFired() {
        return slot == FIRED;
    }

    final int slot() {
        return slot;
    }

    final void setSlot(int place) {
        SLOT.lazySet(this, place);
    }

    final void withdraw() {
        if (wheel != null) {
            if (!hasFired()) {
                wheel.remove(this);
            }
            wheel = null;
        }
    }
}
