import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.StampedLock;

/** Only {@link #balanced} can be shown to leave every lock as it found it. */
class Unbalanced {
    Lock lock = new ReentrantLock();
    Lock other = new ReentrantLock();

    static Lock any() {
        return new ReentrantLock();
    }

    void balanced() {
        lock.lock();
        try {
            any();
        } finally {
            lock.unlock();
        }
    }

    void takes() {
        lock.lock();
    }

    static void releases(ReentrantLock given) {
        given.unlock();
    }

    boolean tries() throws InterruptedException {
        return lock.tryLock(1, TimeUnit.SECONDS);
    }

    long takesStamp(StampedLock stamped) {
        return stamped.writeLock();
    }

    void takesSubclass(Balanced.Subclass subclass) {
        subclass.lock();
    }

    void mayThrow() {
        lock.lock();
        any();
        lock.unlock();
    }

    void catchesOnlySome() {
        lock.lock();
        try {
            any();
        } catch (RuntimeException failure) {
            lock.unlock();
            return;
        }
        lock.unlock();
    }

    void mayBeInterrupted() throws InterruptedException {
        try {
            lock.lockInterruptibly();
        } finally {
            lock.unlock();
        }
    }

    void returnsEarly(boolean early) {
        lock.lock();
        if (!early) {
            lock.unlock();
        }
    }

    void takesTwice() {
        lock.lock();
        lock.lock();
        lock.unlock();
    }

    void releasesIfBusy() {
        if (!lock.tryLock()) {
            lock.unlock();
        }
    }

    void ignoresResult() {
        lock.tryLock();
        lock.unlock();
    }

    void otherField() {
        lock.lock();
        other.unlock();
    }

    void otherObject(Unbalanced that) {
        lock.lock();
        that.lock.unlock();
    }

    void otherHalf(ReadWriteLock pair) {
        pair.readLock().lock();
        pair.writeLock().unlock();
    }

    void otherResult() {
        any().lock();
        any().unlock();
    }

    void fieldChanges() {
        lock.lock();
        try {
            lock = any();
        } finally {
            lock.unlock();
        }
    }

    static void localChanges(Lock given, Lock next) {
        Lock held = given;
        held.lock();
        try {
            held = next;
        } finally {
            held.unlock();
        }
    }

    void takesInLoop(int count) {
        for (int i = 0; i < count; i++) {
            lock.lock();
        }
        lock.unlock();
    }
}
