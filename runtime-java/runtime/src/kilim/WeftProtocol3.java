package kilim;

import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.StampedLock;
import kilim.internal.frames.Fibers;
import kilim.internal.sched.Seat;
import kilim.internal.wait.Cancellation;
import kilim.internal.wait.JdkLocks;

/**
 * What woven code calls, beyond what {@link WeftProtocol2} has. Programs do not use it. Most of these methods take the
 * place of calls on the JDK's locks outside twins, so that a task keeps its thread for as long as it holds such a lock.
 */
public final class WeftProtocol3 {
    private WeftProtocol3() {}

    /**
     * A call has thrown in a block that was going to throw another exception again, as a {@code finally} block does. If
     * a wait was cut short, the other is not lost. Returns what was thrown, to be thrown on.
     */
    public static Throwable displaces(Throwable thrown, Throwable onItsWay) {
        try {
            if (mayHaveEndedAWait(thrown)) {
                Cancellation.noteDisplaced(thrown, onItsWay);
            }
        } catch (VirtualMachineError full) {
            return thrown; // There is no room to keep the other, so it is lost as it is in plain Java.
        }
        return thrown;
    }

    /** Stands for {@link Lock#lock()}. */
    public static void lock(Lock lock) {
        JdkLocks.call(JdkLocks.LOCK, lock, 0, null);
    }

    /** Stands for {@link Lock#lockInterruptibly()}. */
    public static void lockInterruptibly(Lock lock) throws InterruptedException {
        JdkLocks.call(JdkLocks.LOCK_INTERRUPTIBLY, lock, 0, null);
    }

    /** Stands for {@link Lock#tryLock()}. */
    public static boolean tryLock(Lock lock) {
        return JdkLocks.call(JdkLocks.TRY_LOCK, lock, 0, null) != 0;
    }

    /** Stands for {@link Lock#tryLock(long, TimeUnit)}. */
    public static boolean tryLock(Lock lock, long time, TimeUnit unit) throws InterruptedException {
        return JdkLocks.call(JdkLocks.TRY_LOCK_FOR, lock, time, unit) != 0;
    }

    /** Stands for {@link Lock#unlock()}. */
    public static void unlock(Lock lock) {
        JdkLocks.unlock(lock);
    }

    /** Stands for {@link StampedLock#writeLock()}. */
    public static long writeLock(StampedLock lock) {
        return JdkLocks.call(JdkLocks.WRITE, lock, 0, null);
    }

    /** Stands for {@link StampedLock#writeLockInterruptibly()}. */
    public static long writeLockInterruptibly(StampedLock lock) throws InterruptedException {
        return JdkLocks.call(JdkLocks.WRITE_INTERRUPTIBLY, lock, 0, null);
    }

    /** Stands for {@link StampedLock#readLock()}. */
    public static long readLock(StampedLock lock) {
        return JdkLocks.call(JdkLocks.READ, lock, 0, null);
    }

    /** Stands for {@link StampedLock#readLockInterruptibly()}. */
    public static long readLockInterruptibly(StampedLock lock) throws InterruptedException {
        return JdkLocks.call(JdkLocks.READ_INTERRUPTIBLY, lock, 0, null);
    }

    /** Stands for {@link Condition#await()}. */
    public static void await(Condition condition) throws InterruptedException {
        JdkLocks.call(JdkLocks.AWAIT, condition, 0, null);
    }

    /** Stands for {@link Condition#awaitUninterruptibly()}. */
    public static void awaitUninterruptibly(Condition condition) {
        JdkLocks.call(JdkLocks.AWAIT_UNINTERRUPTIBLY, condition, 0, null);
    }

    /** Stands for {@link Condition#await(long, TimeUnit)}. */
    public static boolean await(Condition condition, long time, TimeUnit unit) throws InterruptedException {
        return JdkLocks.call(JdkLocks.AWAIT_FOR, condition, time, unit) != 0;
    }

    /** Stands for {@link Condition#awaitNanos(long)}. */
    public static long awaitNanos(Condition condition, long nanos) throws InterruptedException {
        return JdkLocks.call(JdkLocks.AWAIT_NANOS, condition, nanos, null);
    }

    /** A program without tasks gets here too, perhaps on a full stack, so this initialises no class. */
    private static boolean mayHaveEndedAWait(Throwable thrown) {
        return thrown instanceof CancellationException
                || Fibers.mayHaveStrands && (Seat.runningJob() != null || Seat.standIn() != null);
    }
}
