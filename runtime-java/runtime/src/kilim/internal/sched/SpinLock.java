package kilim.internal.sched;

import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.locks.LockSupport;

/**
 * Guards a few field updates at the price of one atomic instruction, where a monitor takes two. It is not reentrant,
 * and no user code runs under it. Subclasses inherit it, so that the lock shares a cache line with what it guards.
 */
public abstract class SpinLock {
    private static final AtomicIntegerFieldUpdater<SpinLock> LATCHED =
            AtomicIntegerFieldUpdater.newUpdater(SpinLock.class, "latched");
    private static final int SPINS = 6;
    private static final int YIELDS = 30;
    private static final long FIRST_SPIN_NANOS = 100;
    private static final long NAP_NANOS = 50_000;

    private volatile int latched;

    /** Creates a lock that is free. */
    protected SpinLock() {}

    /** Takes the lock. The caller has made sure of its {@code StackRoom}. */
    public final void latch() {
        if (!LATCHED.compareAndSet(this, 0, 1)) {
            latchContended();
        }
    }

    /** Releases the lock. */
    public final void unlatch() {
        LATCHED.lazySet(this, 0);
    }

    /** After false, plain reads see at least what was written under the lock so far. */
    final boolean isLatched() {
        return latched != 0;
    }

    /** Backs off for long, so that the winner does a run of operations while the cache line is its own. */
    private void latchContended() {
        int attempt = Spinning.HELPS ? 0 : SPINS;
        do {
            if (attempt < SPINS) {
                Spinning.pause(FIRST_SPIN_NANOS << attempt++);
            } else if (attempt < YIELDS) {
                attempt++;
                Thread.yield();
            } else {
                LockSupport.parkNanos(this, NAP_NANOS);
            }
        } while (latched != 0 || !LATCHED.compareAndSet(this, 0, 1));
    }
}
