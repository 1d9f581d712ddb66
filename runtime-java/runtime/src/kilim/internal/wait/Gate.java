package kilim.internal.wait;

import kilim.internal.sched.Recovery;

/** A wait until something is so, at which all go through. Whoever makes it so then calls {@link #wakeAll}. */
public abstract class Gate extends WaitQueue {
    /** Creates a gate at which no one waits. */
    protected Gate() {}

    /** Reads a volatile field. */
    protected abstract boolean isOpen();

    @Override
    protected Object enter(Waiter waiter, Object item) {
        if (isOpen()) {
            return DONE;
        }
        latch();
        Object result = isOpen() ? DONE : enqueue(waiter, null);
        unlatch();
        return result;
    }

    /** Wakes those who wait. They are the runtime's own, and may be woken again. */
    public final void wakeAll() {
        for (Waiter waiter = serveNext(); waiter != null; waiter = serveNext()) {
            for (int attempt = 0; !tryWake(waiter, attempt); attempt++) {
                continue;
            }
        }
    }

    /** Logs the failure of a waiter that is a listener. */
    protected void report(Throwable failure) {
        Strand.host.report(this, failure);
    }

    private Waiter serveNext() {
        latchFirst();
        Waiter waiter = firstWaiter() != null && isOpen() ? serveFirst(DONE) : null;
        unlatch();
        return waiter;
    }

    private boolean tryWake(Waiter waiter, int attempt) {
        try {
            waiter.wake();
        } catch (Throwable failure) {
            if (Recovery.shouldRetry(failure, attempt)) {
                return false;
            }
            report(failure);
        }
        return true;
    }
}
