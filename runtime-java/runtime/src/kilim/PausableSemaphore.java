package kilim;

import java.util.concurrent.TimeUnit;
import kilim.internal.StackRoom;

/**
 * A counting semaphore on which tasks pause. Waiters get their permits in the order in which they came. A wait that
 * times out or is cancelled has taken none. Any thread may call the methods that are not pausable.
 */
public final class PausableSemaphore extends WaitQueue implements PauseReason {
    /** Guarded by the lock. Each waiter's item is the number that it wants. */
    private int permits;

    /** Creates a semaphore. If {@code permits} is negative, releases must come first. */
    public PausableSemaphore(int permits) {
        this.permits = permits;
    }

    /** Takes a permit, and pauses until there is one. */
    public void acquire() throws Pausable {
        acquire(1);
    }

    /** Takes {@code count} permits at once, and pauses until there are enough. */
    public void acquire(int count) throws Pausable {
        if (!take(count, Waiter.required("PausableSemaphore.acquire"))) {
            awaitTurn(Waiter.FOREVER);
        }
    }

    /** Takes a permit if there is one and no one is waiting. */
    public boolean tryAcquire() {
        return take(1, null);
    }

    /** As {@link #acquire()}, but returns false if there is none in time. A timeout of 0 or less does not wait. */
    public boolean tryAcquire(long timeout, TimeUnit unit) throws Pausable {
        long nanos = unit.toNanos(timeout);
        Waiter waiter = Waiter.required("PausableSemaphore.tryAcquire");
        return take(1, nanos > 0 ? waiter : null) || nanos > 0 && awaitTurn(nanos) != null;
    }

    /** Adds a permit. */
    public void release() {
        release(1);
    }

    /** Adds {@code count} permits. */
    public void release(int count) {
        checkCount(count);
        StackRoom.requireToRelease();
        add(count);
    }

    /** Returns the number of permits that are free. */
    public int availablePermits() {
        StackRoom.requireToRelease();
        latch(this);
        int free = permits;
        unlatch(this);
        return free;
    }

    /** Says whether there is no free permit. */
    @Override
    @SuppressWarnings("rawtypes")
    public boolean isValid(Task task) {
        return availablePermits() <= 0;
    }

    @Override
    public String toString() {
        return "semaphore@" + Integer.toHexString(hashCode()) + " (" + availablePermits() + " free)";
    }

    @Override
    void takeBack(Object item) {
        add((Integer) item);
    }

    /** Those behind the one that left may want fewer. */
    @Override
    void afterWithdrawal() {
        add(0);
    }

    private boolean take(int count, Waiter waiter) {
        checkCount(count);
        StackRoom.require();
        latch(this);
        try {
            if (firstWaiter() == null && permits >= count) {
                permits -= count;
                return true;
            }
            if (waiter != null) {
                enqueue(waiter, count);
            }
            return false;
        } finally {
            unlatch(this);
        }
    }

    private void add(int count) {
        for (Waiter served = addAndServe(count); served != null; served = addAndServe(0)) {
            served.wake();
        }
    }

    private Waiter addAndServe(int count) {
        latch(this);
        try {
            permits = Math.addExact(permits, count);
            Waiter first = firstWaiter();
            if (first == null || permits < (Integer) first.item) {
                return null;
            }
            permits -= (Integer) first.item;
            return serveFirst(first.item);
        } finally {
            unlatch(this);
        }
    }

    private static void checkCount(int count) {
        if (count < 0) {
            throw new IllegalArgumentException("the number of permits must not be negative: " + count);
        }
    }
}
