package kilim.internal.wait;

import kilim.Task;

/** The strand of a thread that runs no task. It is always in a slice, or holds that thread. */
public final class StandIn extends Task<Object> {
    /** Whether users' code has seen it, and so might cancel it after the call that it serves has returned. */
    boolean exposed;

    /** Whether it lasts as long as a blocking call, and is cancelled with that. */
    final boolean servesBlockingCall;

    StandIn(boolean servesBlockingCall) {
        this.servesBlockingCall = servesBlockingCall;
        Phases.tryBeginSlice(this);
        Phases.markStarted(this, false);
    }

    @Override
    public String toString() {
        return "the stand-in for a thread, task " + id;
    }
}
