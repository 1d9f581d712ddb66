import java.io.Serializable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.StampedLock;
import java.util.function.Consumer;
import kilim.Continuation;
import kilim.Fiber;
import kilim.Pausable;

/** A class that is woven anyway, so all its calls are routed. */
class Woven extends Continuation {
    static final ReentrantLock LOCK = new ReentrantLock();

    interface Step extends Serializable {
        void take(Lock lock) throws Pausable;
    }

    static {
        LOCK.lock();
        LOCK.unlock();
    }

    Woven() {
        LOCK.tryLock();
        LOCK.unlock();
    }

    static void callEachMethod(Lock lock) throws InterruptedException {
        Condition condition = lock.newCondition();
        lock.lockInterruptibly();
        condition.await(1, TimeUnit.NANOSECONDS);
        condition.awaitNanos(1);
        new Thread(new Signaller(lock, condition)).start();
        condition.await();
        new Thread(new Signaller(lock, condition)).start();
        condition.awaitUninterruptibly();
        lock.tryLock(1, TimeUnit.SECONDS);
        StampedLock stamped = new StampedLock();
        stamped.unlock(stamped.writeLock());
        stamped.unlock(stamped.writeLockInterruptibly());
        stamped.readLock();
        stamped.readLockInterruptibly();
    }

    @Override
    public void execute() throws Pausable {
        Consumer<Lock> reference = (Consumer<Lock> & Serializable) Lock::unlock;
        Runnable plainBody = () -> LOCK.lock();
        Step pausable = Lock::newCondition;
        Fiber.yield();
        plainBody.run();
        copy(reference).accept(LOCK);
        copy(pausable).take(LOCK);
    }

    static Step inTwin() throws Pausable {
        LOCK.lock();
        return Lock::unlock;
    }

    @SuppressWarnings("unchecked")
    private static <T> T copy(T lambda) {
        try {
            return (T) References.read(References.write(new Object[] {lambda}))[0];
        } catch (Exception failure) {
            throw new AssertionError(failure);
        }
    }

    private static final class Signaller implements Runnable {
        private final Lock lock;
        private final Condition condition;

        Signaller(Lock lock, Condition condition) {
            this.lock = lock;
            this.condition = condition;
        }

        @Override
        public void run() {
            lock.lock();
            try {
                condition.signal();
            } finally {
                lock.unlock();
            }
        }
    }
}
