package kilim;

import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.StampedLock;
import kilim.internal.frames.Fibers;
import kilim.internal.save.Loop;
import kilim.internal.sched.Seat;
import kilim.internal.wait.Cancellation;
import kilim.internal.wait.JdkLocks;

/**
 * What woven code calls, beyond what {@link WeftProtocol2} has. Programs do not use it. Some of these methods follow a
 * loop, so that it can be saved. Most take the place of calls on the JDK's locks, so that a task keeps its thread for
 * as long as it holds such a lock.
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

    /** Returns the iterator that a loop is to keep in place of the one that it has got: see weaver/emit/loop.h. */
    public static Iterator<?> loop(Object source, Iterator<?> iterator, int how, Fiber fiber) {
        return Fibers.mayBeCopied(fiber) ? Loop.open(source, how, 0, 0, iterator) : iterator;
    }

    /** The same for a loop over the keys, values or entries of a map. */
    public static Iterator<?> loopOverView(Object map, Object view, Iterator<?> iterator, int how, Fiber fiber) {
        return Fibers.mayBeCopied(fiber) ? Loop.openView(map, view, how, iterator) : iterator;
    }

    /** The same for a loop over a sublist, which it also takes. */
    public static Iterator<?> loopOverPart(List<?> list, int from, int to, int how, Fiber fiber) {
        Iterator<?> iterator = list.subList(from, to).iterator();
        return Fibers.mayBeCopied(fiber) ? Loop.open(list, how, from, to, iterator) : iterator;
    }

    /** Returns the iterator that a loop got. */
    public static Iterator<?> iteratorOf(Iterator<?> kept) {
        return kept instanceof Loop ? ((Loop) kept).iterator() : kept;
    }

    /** Notes an element that a loop has taken, and returns it. */
    public static Object took(Iterator<?> kept, Object element) {
        if (kept instanceof Loop) {
            ((Loop) kept).took(element);
        }
        return element;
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
