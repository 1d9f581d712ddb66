import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.concurrent.locks.StampedLock;

/** Every method leaves every lock as it found it, so weaving leaves the class alone. */
class Balanced {
    static final Lock SHARED = new ReentrantLock();
    final ReentrantLock lock = new ReentrantLock();
    final ReadWriteLock pair = new ReentrantReadWriteLock();
    Balanced parent;

    /** It has the names of a lock's methods, and is none. */
    interface Door {
        void lock();
    }

    static int work() {
        return 1;
    }

    int onField() {
        lock.lock();
        try {
            return work();
        } finally {
            lock.unlock();
        }
    }

    void onStaticField() throws InterruptedException {
        SHARED.lockInterruptibly();
        try {
            work();
        } catch (IllegalStateException failure) {
            work();
        } finally {
            SHARED.unlock();
        }
    }

    void onCopy() {
        Lock copy = parent.parent.lock;
        copy.lock();
        try {
            work();
        } finally {
            parent.parent.lock.unlock();
        }
    }

    void onCast(Object given) {
        ((Lock) given).lock();
        try {
            work();
        } finally {
            ((Lock) given).unlock();
        }
    }

    void onHalvesOfPair() {
        pair.writeLock().lock();
        try {
            pair.readLock().lock();
            try {
                work();
            } finally {
                pair.readLock().unlock();
            }
        } finally {
            pair.writeLock().unlock();
        }
    }

    void inLoop(Lock[] all) {
        for (Lock each : all) {
            each.lock();
            try {
                if (work() > 0) {
                    continue;
                }
                work();
            } finally {
                each.unlock();
            }
        }
    }

    void insideTry() {
        try {
            lock.lock();
            work();
        } finally {
            lock.unlock();
        }
    }

    void ifFree() {
        if (lock.tryLock()) {
            try {
                work();
            } finally {
                lock.unlock();
            }
        }
    }

    void whenFree(long millis) throws InterruptedException {
        while (!lock.tryLock(millis + work(), TimeUnit.MILLISECONDS)) {
            work();
        }
        try {
            work();
        } finally {
            lock.unlock();
        }
    }

    void withFlag() {
        boolean has = lock.tryLock();
        try {
            work();
        } finally {
            if (has) {
                lock.unlock();
            }
        }
    }

    void outsideLock() {
        lock.unlock();
        try {
            work();
        } finally {
            lock.lock();
        }
    }

    void withStamp(StampedLock stamped) {
        long stamp = stamped.readLock();
        try {
            work();
        } finally {
            stamped.unlockRead(stamp);
        }
    }

    void onlyWaits(Condition condition) throws InterruptedException {
        condition.await();
    }

    void onOthers(Door door, kilim.ReentrantLock ownedByTask) {
        door.lock();
        ownedByTask.lock();
    }

    static class Subclass extends ReentrantLock {
        @Override
        public void lock() {
            super.lock();
        }
    }
}
