package kilim;

import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.StampedLock;
import kilim.internal.StackRoom;

/**
 * The waits in {@code java.util.concurrent.locks} that {@link JdkLocks} does not cover. The task that will end one may
 * be paused, and needs a worker to go on, so a spare thread stands in for the one that waits.
 */
final class JdkWaits {
    private JdkWaits() {}

    /** A stamp belongs to no thread, so its holder may pause as usual. A reader does not overtake waiting writers. */
    static <E extends Exception> long forStamp(StampedLock lock, boolean writes, CheckedCallable<Long, E> wait)
            throws E {
        boolean mayTry = lock.getClass() == StampedLock.class && !Thread.currentThread().isInterrupted();
        long stamp = !mayTry ? 0 : writes ? lock.tryWriteLock() : lock.isReadLocked() ? 0 : lock.tryReadLock();
        return stamp != 0 ? stamp : withSpare(lock, wait);
    }

    static <T, E extends Exception> T forSignal(Condition condition, CheckedCallable<T, E> wait) throws E {
        return condition instanceof LockCondition ? wait.call() : withSpare(condition, wait);
    }

    private static <T, E extends Exception> T withSpare(Object awaited, CheckedCallable<T, E> wait) throws E {
        StackRoom.require();
        HeldThread held = HeldThread.forLock(awaited);
        held.beginLockWait();
        try {
            return wait.call();
        } finally {
            held.endLockWait();
        }
    }
}
