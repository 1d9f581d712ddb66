package kilim;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.StampedLock;

/** Takes the place of the runtime's class, and prints each call. */
public final class WeftProtocol3 {
    private WeftProtocol3() {}

    public static Throwable displaces(Throwable thrown, Throwable onItsWay) {
        System.out.print(" displaces");
        return thrown;
    }

    public static void lock(Lock lock) {
        System.out.print(" lock");
        lock.lock();
    }

    public static void lockInterruptibly(Lock lock) throws InterruptedException {
        System.out.print(" lockInterruptibly");
        lock.lockInterruptibly();
    }

    public static boolean tryLock(Lock lock) {
        System.out.print(" tryLock");
        return lock.tryLock();
    }

    public static boolean tryLock(Lock lock, long time, TimeUnit unit) throws InterruptedException {
        System.out.print(" tryLock(time)");
        return lock.tryLock(time, unit);
    }

    public static void unlock(Lock lock) {
        System.out.print(" unlock");
        lock.unlock();
    }

    public static long writeLock(StampedLock lock) {
        System.out.print(" writeLock");
        return lock.writeLock();
    }

    public static long writeLockInterruptibly(StampedLock lock) throws InterruptedException {
        System.out.print(" writeLockInterruptibly");
        return lock.writeLockInterruptibly();
    }

    public static long readLock(StampedLock lock) {
        System.out.print(" readLock");
        return lock.readLock();
    }

    public static long readLockInterruptibly(StampedLock lock) throws InterruptedException {
        System.out.print(" readLockInterruptibly");
        return lock.readLockInterruptibly();
    }

    public static void await(Condition condition) throws InterruptedException {
        System.out.print(" await");
        condition.await();
    }

    public static void awaitUninterruptibly(Condition condition) {
        System.out.print(" awaitUninterruptibly");
        condition.awaitUninterruptibly();
    }

    public static boolean await(Condition condition, long time, TimeUnit unit) throws InterruptedException {
        System.out.print(" await(time)");
        return condition.await(time, unit);
    }

    public static long awaitNanos(Condition condition, long nanos) throws InterruptedException {
        System.out.print(" awaitNanos");
        return condition.awaitNanos(nanos);
    }
}
