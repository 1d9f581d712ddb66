package kilim;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import kilim.internal.StackRoom;

/**
 * What woven code calls in place of the methods of a {@link Lock}. Such a lock belongs to a thread, so a task keeps its
 * thread to itself while it holds one. While it waits for one, a spare thread runs the scheduler's other tasks.
 */
final class JdkLocks {
    /** A lock that a task has taken, and the link to the one before. */
    static final class Hold {
        final Lock lock;
        /** Takings less releases, as far as woven code has seen them. */
        int count;
        Hold next;

        Hold(Lock lock) {
            this.lock = lock;
        }
    }

    private JdkLocks() {}

    static void lock(Lock lock, Fiber fiber) {
        Hold hold = prepare(lock, fiber);
        if (lock instanceof ReentrantLock) {
            lock.lock();
        } else if (!tryAtOnce(lock)) {
            HeldThread held = HeldThread.forLock(lock);
            held.beginLockWait();
            try {
                lock.lock();
            } finally {
                held.endLockWait();
            }
        }
        note(hold, true);
    }

    static void lockInterruptibly(Lock lock, Fiber fiber) throws InterruptedException {
        Hold hold = prepare(lock, fiber);
        if (lock instanceof ReentrantLock) {
            lock.lockInterruptibly();
        } else if (!isJdks(lock) || !lock.tryLock(0, TimeUnit.NANOSECONDS)) {
            HeldThread held = HeldThread.forLock(lock);
            held.beginLockWait();
            try {
                lock.lockInterruptibly();
            } finally {
                held.endLockWait();
            }
        }
        note(hold, true);
    }

    static boolean tryLock(Lock lock, Fiber fiber) {
        return note(prepare(lock, fiber), lock.tryLock());
    }

    static boolean tryLock(Lock lock, long time, TimeUnit unit, Fiber fiber) throws InterruptedException {
        Hold hold = prepare(lock, fiber);
        if (lock instanceof ReentrantLock || time <= 0) {
            return note(hold, lock.tryLock(time, unit));
        }
        if (isJdks(lock) && lock.tryLock(0, unit)) {
            return note(hold, true);
        }
        HeldThread held = HeldThread.forLock(lock);
        held.beginLockWait();
        try {
            return note(hold, lock.tryLock(time, unit));
        } finally {
            held.endLockWait();
        }
    }

    static void unlock(Lock lock, Fiber fiber) {
        lock.unlock();
        Task<?> task = holder(fiber);
        if (task != null && task.extras() != null) {
            Hold hold = find(task.extras(), lock);
            if (hold != null) {
                hold.count--;
                prune(task.extras());
            }
        }
    }

    /** Whether the task, which is running on this thread, holds a lock that it took in woven code. */
    static boolean holdsAny(Task<?> task) {
        TaskExtras extras = task.extras();
        return extras != null && extras.jdkLocks != null && prune(extras);
    }

    /** Unlocks what a task that is ending holds, or the thread's next task would own it. Says if there was any. */
    static boolean releaseAll(Task<?> task) {
        boolean any = holdsAny(task);
        for (TaskExtras extras = task.extras(); extras.jdkLocks != null; extras.jdkLocks = extras.jdkLocks.next) {
            Hold hold = extras.jdkLocks;
            try {
                for (; isHeld(hold); hold.count--) {
                    hold.lock.unlock();
                }
            } catch (RuntimeException ignored) {
                // Plain code had unlocked it.
            }
        }
        return any;
    }

    private static Task<?> holder(Fiber fiber) {
        return fiber.isTask() || fiber.isBlocking() ? fiber.task : null;
    }

    /** Does all that can fail before the lock is taken. Returns null if the lock does not tie a task to its thread. */
    private static Hold prepare(Lock lock, Fiber fiber) {
        StackRoom.require();
        Task<?> task = holder(fiber);
        if (task == null || lock instanceof ReentrantLock
                || lock.getClass().getName().startsWith("java.util.concurrent.locks.StampedLock")) {
            return null;
        }
        TaskExtras extras = task.ownExtras();
        Hold hold = find(extras, lock);
        if (hold == null) {
            prune(extras);
            hold = new Hold(lock);
            hold.next = extras.jdkLocks;
            extras.jdkLocks = hold;
        }
        return hold;
    }

    private static boolean note(Hold hold, boolean taken) {
        if (taken && hold != null) {
            hold.count++;
        }
        return taken;
    }

    private static Hold find(TaskExtras extras, Lock lock) {
        Hold hold = extras.jdkLocks;
        while (hold != null && hold.lock != lock) {
            hold = hold.next;
        }
        return hold;
    }

    /** Forgets the latest locks if they have been released, and says whether any is left. */
    private static boolean prune(TaskExtras extras) {
        while (extras.jdkLocks != null && !isHeld(extras.jdkLocks)) {
            extras.jdkLocks = extras.jdkLocks.next;
        }
        return extras.jdkLocks != null;
    }

    /** Asks the lock if it can be asked, since plain code may have taken or released it unseen. */
    private static boolean isHeld(Hold hold) {
        Lock lock = hold.lock;
        if (lock instanceof java.util.concurrent.locks.ReentrantLock) {
            return ((java.util.concurrent.locks.ReentrantLock) lock).isHeldByCurrentThread();
        }
        if (lock instanceof ReentrantReadWriteLock.WriteLock) {
            return ((ReentrantReadWriteLock.WriteLock) lock).isHeldByCurrentThread();
        }
        return hold.count > 0 && !(lock instanceof ReentrantReadWriteLock.ReadLock && hasNoReaders(lock));
    }

    /** A read lock says no more than this, and only in its description, whose form is specified. */
    private static boolean hasNoReaders(Lock lock) {
        return lock.toString().endsWith("= 0]");
    }

    /** Another class gets the very call that was written, as it may do more than lock. */
    private static boolean isJdks(Lock lock) {
        return lock.getClass().getName().startsWith("java.util.concurrent.locks.");
    }

    /** The timed form respects a fair lock's queue. */
    private static boolean tryAtOnce(Lock lock) {
        try {
            return isJdks(lock) && lock.tryLock(0, TimeUnit.NANOSECONDS);
        } catch (InterruptedException notForUs) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
