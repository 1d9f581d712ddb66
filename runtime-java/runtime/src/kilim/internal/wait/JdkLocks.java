package kilim.internal.wait;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.StampedLock;
import kilim.internal.frames.StackRoom;
import kilim.internal.reflect.Failures;
import kilim.internal.sched.Worker;

/**
 * What woven code calls in place of the methods in {@code java.util.concurrent.locks}. A {@link Lock} belongs to a
 * thread, so a task keeps its thread to itself while it holds one. While it waits there, a spare thread runs the
 * scheduler's other tasks. Outside a task these are the calls that were written.
 */
public final class JdkLocks {
    /** A call of {@link Lock#lock}. They are numbers, as a lambda would have to be loaded in the middle of a wait. */
    public static final int LOCK = 0;
    /** {@link Lock#lockInterruptibly}. */
    public static final int LOCK_INTERRUPTIBLY = 1;
    /** {@link Lock#tryLock(long, TimeUnit)}. */
    public static final int TRY_LOCK_FOR = 2;
    /** {@link Lock#tryLock()}. */
    public static final int TRY_LOCK = 3;
    /** {@link StampedLock#writeLock}. */
    public static final int WRITE = 4;
    /** {@link StampedLock#writeLockInterruptibly}. */
    public static final int WRITE_INTERRUPTIBLY = 5;
    /** {@link StampedLock#readLock}. */
    public static final int READ = 6;
    /** {@link StampedLock#readLockInterruptibly}. */
    public static final int READ_INTERRUPTIBLY = 7;
    /** {@link Condition#await()}. */
    public static final int AWAIT = 8;
    /** {@link Condition#awaitUninterruptibly}. */
    public static final int AWAIT_UNINTERRUPTIBLY = 9;
    /** {@link Condition#await(long, TimeUnit)}. */
    public static final int AWAIT_FOR = 10;
    /** {@link Condition#awaitNanos}. */
    public static final int AWAIT_NANOS = 11;

    private static final String JDK_PACKAGE = "java.util.concurrent.locks.";

    private JdkLocks() {}

    /** Makes a call. The result is its own, with 1 for true and for none. It throws what the call does. */
    public static long call(int call, Object target, long time, TimeUnit unit) {
        Strand task = Strands.task();
        if (task == null || target instanceof kilim.ReentrantLock || target instanceof MutexCondition) {
            return perform(call, target, time, unit);
        }
        StackRoom.require();
        announce(task);
        Hold hold = call <= TRY_LOCK && !isStamped(target) ? Hold.of(task.ownExtras(), (Lock) target) : null;
        long result = tryAtOnce(call, target, unit);
        if (result == 0 && (call == TRY_LOCK || call == TRY_LOCK_FOR && time <= 0)) {
            result = perform(call, target, time, unit);
        } else if (result == 0) {
            ThreadWaiter held = HeldThread.forWait(target, true);
            held.begin();
            try {
                result = perform(call, target, time, unit);
            } finally {
                held.end();
            }
        }
        if (hold != null) {
            hold.after(result != 0, task.extras);
        }
        return result;
    }

    /** Stands for {@link Lock#unlock()}. */
    public static void unlock(Lock lock) {
        Strand task = Strands.task();
        if (task == null || task.extras == null || lock instanceof kilim.ReentrantLock) {
            lock.unlock();
            return;
        }
        StackRoom.requireToRelease();
        lock.unlock();
        Hold.released(task.extras, lock);
        announce(task);
    }

    /** Whether the task, which is running on this thread, holds a lock that it took in woven code. */
    static boolean holdsAny(Strand task) {
        Extras extras = task.extras;
        return extras != null && extras.jdkLocks != null && Hold.prune(extras);
    }

    private static void announce(Strand task) {
        if (Worker.current() == null) {
            Strand.host.tell(task, Host.LOCK_USE);
        }
    }

    /** A stamp belongs to no thread, so its holder may pause as usual. */
    private static boolean isStamped(Object lock) {
        return lock.getClass().getName().startsWith(JDK_PACKAGE + "StampedLock");
    }

    /**
     * Returns 0 unless it has taken the lock. Only the JDK's own classes are tried, as another may do more than lock.
     * The timed form respects a fair lock's queue, and a reader does not overtake waiting writers.
     */
    private static long tryAtOnce(int call, Object target, TimeUnit unit) {
        if (call == TRY_LOCK || call >= AWAIT || call == TRY_LOCK_FOR && unit == null
                || !target.getClass().getName().startsWith(JDK_PACKAGE) || Thread.currentThread().isInterrupted()) {
            return 0;
        }
        if (call >= WRITE) {
            StampedLock lock = (StampedLock) target;
            return call < READ ? lock.tryWriteLock() : lock.isReadLocked() ? 0 : lock.tryReadLock();
        }
        try {
            return ((Lock) target).tryLock(0, TimeUnit.NANOSECONDS) ? 1 : 0;
        } catch (InterruptedException notForUs) {
            Thread.currentThread().interrupt();
            return 0;
        }
    }

    private static long perform(int call, Object target, long time, TimeUnit unit) {
        try {
            switch (call) {
            case LOCK:
                ((Lock) target).lock();
                return 1;
            case LOCK_INTERRUPTIBLY:
                ((Lock) target).lockInterruptibly();
                return 1;
            case TRY_LOCK_FOR:
                return ((Lock) target).tryLock(time, unit) ? 1 : 0;
            case TRY_LOCK:
                return ((Lock) target).tryLock() ? 1 : 0;
            case WRITE:
                return ((StampedLock) target).writeLock();
            case WRITE_INTERRUPTIBLY:
                return ((StampedLock) target).writeLockInterruptibly();
            case READ:
                return ((StampedLock) target).readLock();
            case READ_INTERRUPTIBLY:
                return ((StampedLock) target).readLockInterruptibly();
            case AWAIT:
                ((Condition) target).await();
                return 1;
            case AWAIT_UNINTERRUPTIBLY:
                ((Condition) target).awaitUninterruptibly();
                return 1;
            case AWAIT_FOR:
                return ((Condition) target).await(time, unit) ? 1 : 0;
            default:
                return ((Condition) target).awaitNanos(time);
            }
        } catch (InterruptedException interrupt) {
            throw Failures.<RuntimeException>rethrow(interrupt);
        }
    }
}
