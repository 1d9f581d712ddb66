import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.StampedLock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Method references, in a class with nothing pausable. */
final class References {
    private References() {}

    static void run() {
        ReentrantLock lock = new ReentrantLock();
        Lock general = lock;
        Balanced.Subclass subclass = new Balanced.Subclass();
        Consumer<Lock> take = Lock::lock;
        Consumer<ReentrantLock> release = ReentrantLock::unlock;
        take.accept(lock);
        release.accept(lock);
        ((BooleanSupplier) lock::tryLock).getAsBoolean();
        ((Runnable) general::unlock).run();
        ((Runnable) subclass::lock).run();
        ((Runnable) subclass::unlock).run();
        ((LongSupplier) new StampedLock()::readLock).getAsLong();
    }

    /** It has the name and descriptor of the runtime's method. */
    static void lock(Lock lock) {
        System.out.print(" namesake");
    }

    static Object[] serializable(ReentrantLock lock) {
        Consumer<Lock> take = (Consumer<Lock> & Serializable) Lock::lock;
        Consumer<Lock> namesake = (Consumer<Lock> & Serializable) References::lock;
        Runnable release = (Runnable & Serializable) lock::unlock;
        return new Object[] {lock, take, namesake, release};
    }

    @SuppressWarnings("unchecked")
    static void use(Object[] parts) {
        ((Consumer<Lock>) parts[1]).accept((Lock) parts[0]);
        ((Consumer<Lock>) parts[2]).accept((Lock) parts[0]);
        ((Runnable) parts[3]).run();
    }

    static byte[] write(Object[] parts) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(parts);
        }
        return bytes.toByteArray();
    }

    static Object[] read(byte[] bytes) throws Exception {
        return (Object[]) new ObjectInputStream(new ByteArrayInputStream(bytes)).readObject();
    }
}
