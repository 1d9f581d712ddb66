import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** A lock whose methods call each other. */
class Spinning extends ReentrantLock {
    private static final long serialVersionUID = 1;

    private final Lock other = new ReentrantLock();

    public static void main(String[] arguments) throws InterruptedException {
        Spinning lock = new Spinning();
        System.out.print("own:");
        lock.lock();
        lock.lockInterruptibly();
        System.out.print(", another:");
        lock.unlock();
        System.out.print(", helper:");
        lock.take();
    }

    @Override
    public void lock() {
        while (!tryLock()) {
            Thread.yield();
        }
    }

    @Override
    public void lockInterruptibly() throws InterruptedException {
        Lock self = this;
        while (!self.tryLock(isFair() ? 1 : 2, TimeUnit.SECONDS)) {
            Thread.yield();
        }
    }

    @Override
    public void unlock() {
        other.tryLock();
        super.unlock();
    }

    void take() {
        lock();
    }
}
