package kilim;

import java.util.concurrent.TimeUnit;
import kilim.internal.wait.WaitQueue;
import kilim.internal.wait.Waiter;
import kilim.internal.wait.Waits;

/**
 * A counting semaphore on which tasks pause. Waiters get their permits in the order in which they came. A wait that
 * times out or is cancelled has taken none. Any thread may call the methods that are not pausable.
 */
public final class PausableSemaphore implements PauseReason {
    private final Permits permits = new Permits();

    static {
        TaskRunner.prepare();
    }

    /** Creates a semaphore. If {@code permits} is negative, releases must come first. */
    public PausableSemaphore(int permits) {
        this.permits.free = permits;
    }

    /** Takes a permit, and pauses until there is one. */
    public void acquire() throws Pausable {
        acquire(1);
    }

    /** Takes {@code count} permits at once, and pauses until there are enough. */
    public void acquire(int count) throws Pausable {
        Waits.await(permits, checked(count), Waits.FOREVER);
    }

    /** Takes a permit if there is one and no one is waiting. */
    public boolean tryAcquire() {
        return Waits.attempt(permits, 1) != null;
    }

    /** As {@link #acquire()}, but returns false if there is none in time. A timeout of 0 or less does not wait. */
    public boolean tryAcquire(long timeout, TimeUnit unit) throws Pausable {
        return Waits.await(permits, 1, unit.toNanos(timeout)) != null;
    }

    /** Adds a permit. */
    public void release() {
        release(1);
    }

    /** Adds {@code count} permits. */
    public void release(int count) {
        int added = checked(count);
        permits.latchFirst();
        permits.addAndUnlatch(added);
    }

    /** Returns the number of permits that are free. */
    public int availablePermits() {
        permits.latchFirst();
        int free = permits.free;
        permits.unlatch();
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

    private static int checked(int count) {
        if (count < 0) {
            throw new IllegalArgumentException("the number of permits must not be negative: " + count);
        }
        return count;
    }

    /** Each waiter's item is the number that it wants. */
    private final class Permits extends WaitQueue {
        /** Guarded by the lock. */
        int free;

        @Override
        protected Object enter(Waiter waiter, Object count) {
            latch();
            boolean enough = firstWaiter() == null && free >= (Integer) count;
            free -= enough ? (Integer) count : 0;
            Object result = enough ? DONE : enqueue(waiter, count);
            unlatch();
            return result;
        }

        @Override
        protected void takeBack(Object count) {
            latch();
            addAndUnlatch((Integer) count);
        }

        /** Those behind the one that left may want fewer. */
        @Override
        protected void afterWithdrawal() {
            takeBack(0);
        }

        @Override
        protected PauseReason reason() {
            return PausableSemaphore.this;
        }

        @Override
        public String toString() {
            return PausableSemaphore.this.toString();
        }

        void addAndUnlatch(int count) {
            try {
                free = Math.addExact(free, count);
            } catch (Throwable tooMany) {
                unlatch();
                throw tooMany;
            }
            for (Waiter next = firstWaiter(); next != null && free >= (Integer) next.item(); next = firstWaiter()) {
                free -= (Integer) next.item();
                serveFirst(next.item());
                unlatch();
                next.wake();
                latch();
            }
            unlatch();
        }
    }
}
