package kilim.internal.wait;

/** One caller's wait on lists of listeners, which hand nothing over: each time that it is told to, it tries again. */
public abstract class Recheck extends Wait {
    private Object result;
    private boolean justTried;

    /** Creates a wait for one call. */
    protected Recheck() {}

    /** Returns the result, or else adds the waiter, if there is one, as a listener. */
    protected abstract Object attempt(Waiter waiter);

    /** Takes the waiter off every list. */
    protected abstract void withdraw(Waiter waiter);

    @Override
    protected final Object enter(Waiter waiter, Object item) {
        if (waiter == null) {
            return attempt(null);
        }
        boolean waits = false;
        try {
            waits = !isOver(waiter);
        } finally {
            justTried = waits;
            if (!waits) {
                withdraw(waiter);
            }
        }
        return result;
    }

    @Override
    protected final boolean isOver(Waiter waiter) {
        if (!justTried) {
            waiter.setServed(false);
            result = attempt(waiter);
        }
        justTried = false;
        return result != null;
    }

    @Override
    protected final Object leave(Waiter waiter) {
        withdraw(waiter);
        return result;
    }

    @Override
    protected final boolean canBePolled() {
        return true;
    }
}
