package kilim;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.StampedLock;
import kilim.internal.reflect.Receivers;
import kilim.internal.wait.Strands;

/**
 * What woven code calls, beyond the members of {@link Fiber} and {@link State} that protocol 1 has. Programs do not use
 * it. The name is the protocol's version, so that an older runtime fails to link with a message that says what is
 * wrong.
 */
public final class WeftProtocol2 {
    private WeftProtocol2() {}

    /** Returns the fiber on which a plain form calls its twin. A pause on it blocks the thread. */
    public static Fiber blockingFiber() {
        return Strands.plainFiber();
    }

    /** The same for the runtime's own plain forms, which throw if a class that was not woven calls them. */
    public static Fiber guardedFiber() {
        return Strands.guardedFiber();
    }

    /** Says whether a virtual call must go to the plain form, since the receiver's class overrides only that. */
    public static boolean needsPlainCall(Object receiver, int key) {
        return Receivers.needsPlainCall(receiver, key);
    }

    /** Stands for {@link Lock#lock()} in a twin. */
    public static void lock(Lock lock, Fiber fiber) {
        WeftProtocol3.lock(lock);
    }

    /** Stands for {@link Lock#lockInterruptibly()} in a twin. */
    public static void lockInterruptibly(Lock lock, Fiber fiber) throws InterruptedException {
        WeftProtocol3.lockInterruptibly(lock);
    }

    /** Stands for {@link Lock#tryLock()} in a twin. */
    public static boolean tryLock(Lock lock, Fiber fiber) {
        return WeftProtocol3.tryLock(lock);
    }

    /** Stands for {@link Lock#tryLock(long, TimeUnit)} in a twin. */
    public static boolean tryLock(Lock lock, long time, TimeUnit unit, Fiber fiber) throws InterruptedException {
        return WeftProtocol3.tryLock(lock, time, unit);
    }

    /** Stands for {@link Lock#unlock()} in a twin. */
    public static void unlock(Lock lock, Fiber fiber) {
        WeftProtocol3.unlock(lock);
    }

    /** Stands for {@link StampedLock#writeLock()} in a twin. */
    public static long writeLock(StampedLock lock, Fiber fiber) {
        return WeftProtocol3.writeLock(lock);
    }

    /** Stands for {@link StampedLock#writeLockInterruptibly()} in a twin. */
    public static long writeLockInterruptibly(StampedLock lock, Fiber fiber) throws InterruptedException {
        return WeftProtocol3.writeLockInterruptibly(lock);
    }

    /** Stands for {@link StampedLock#readLock()} in a twin. */
    public static long readLock(StampedLock lock, Fiber fiber) {
        return WeftProtocol3.readLock(lock);
    }

    /** Stands for {@link StampedLock#readLockInterruptibly()} in a twin. */
    public static long readLockInterruptibly(StampedLock lock, Fiber fiber) throws InterruptedException {
        return WeftProtocol3.readLockInterruptibly(lock);
    }

    /** Stands for {@link Condition#await()} in a twin. */
    public static void await(Condition condition, Fiber fiber) throws InterruptedException {
        WeftProtocol3.await(condition);
    }

    /** Stands for {@link Condition#awaitUninterruptibly()} in a twin. */
    public static void awaitUninterruptibly(Condition condition, Fiber fiber) {
        WeftProtocol3.awaitUninterruptibly(condition);
    }

    /** Stands for {@link Condition#await(long, TimeUnit)} in a twin. */
    public static boolean await(Condition condition, long time, TimeUnit unit, Fiber fiber)
            throws InterruptedException {
        return WeftProtocol3.await(condition, time, unit);
    }

    /** Stands for {@link Condition#awaitNanos(long)} in a twin. */
    public static long awaitNanos(Condition condition, long nanos, Fiber fiber) throws InterruptedException {
        return WeftProtocol3.awaitNanos(condition, nanos);
    }
}
