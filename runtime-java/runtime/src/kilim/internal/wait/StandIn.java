package kilim.internal.wait;

import kilim.Task;
import kilim.internal.sched.Seat;

/**
 * The strand of a thread that runs no task. It is always in a slice, or holds that thread.
 *
 * <p>A blocking call is <em>stopped</em> once, by a cancellation of its stand-in and an interrupt of its thread
 * together. Whichever the call meets first uses up the other, and {@code Task.uncancellable} keeps both back.
 */
public final class StandIn extends Task<Object> {
    /** Whether users' code has seen it, and so might cancel it after the call that it serves has returned. */
    boolean exposed;

    /** Whether it lasts as long as a blocking call, and is cancelled with that. */
    final boolean servesBlockingCall;

    // The monitor of the extras guards these.
    /** The thread of a call that has been stopped and has not met that yet, or null. */
    private Thread stopped;
    /** Whether that thread has been interrupted. If its flag is clear, one of the JDK's waits has thrown. */
    private boolean isInterruptSent;

    StandIn(boolean servesBlockingCall) {
        this.servesBlockingCall = servesBlockingCall;
        Phases.tryBeginSlice(this);
        Phases.markStarted(this, false);
    }

    /** The stand-in of the calling thread if that has been interrupted to stop its call, or else null. */
    static StandIn ofStoppedCall() {
        StandIn own = Seat.runningJob() == null ? (StandIn) Seat.standIn() : null;
        if (own == null || Extras.of(own) == null) {
            return null;
        }
        synchronized (Extras.of(own)) {
            return own.isInterruptSent ? own : null;
        }
    }

    /** Stops the call, which runs on that thread. Only its caller does so. */
    void stop(Thread thread) {
        boolean woken;
        synchronized (Extras.ownOf(this)) {
            stopped = thread;
            woken = Cancellation.request(this);
            reviewShield();
        }
        if (woken) {
            Slices.requeue(this);
        }
    }

    /** Sends the interrupt, or takes it back on entering a shield. It needs the monitor. */
    void reviewShield() {
        boolean isShielded = Phases.has(this, Phases.SHIELDED);
        if (stopped != null && !isShielded && !isInterruptSent) {
            isInterruptSent = true;
            stopped.interrupt();
        } else if (isShielded && isInterruptSent && !dropUsedStop()) {
            isInterruptSent = false;
            Thread.interrupted();
        }
    }

    /** Withdraws the cancellation if the call has had the interrupt, and says so. Only its own thread may call it. */
    boolean dropUsedStop() {
        synchronized (Extras.ownOf(this)) {
            boolean isUsed = isInterruptSent && !stopped.isInterrupted();
            if (isUsed) {
                Phases.change(this, Phases.CANCEL_PENDING, 0);
                dropInterrupt();
            }
            return isUsed;
        }
    }

    /** Withdraws the interrupt, as the call is thrown the cancellation. The same. */
    void dropInterrupt() {
        synchronized (Extras.of(this)) {
            if (isInterruptSent) {
                isInterruptSent = false;
                stopped = null;
                Thread.interrupted();
            }
        }
    }

    @Override
    public String toString() {
        return "the stand-in for a thread, task " + id;
    }
}
