package kilim.internal.wait;

import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * A {@link Lock} that a task has taken in woven code. Only the task touches it, on the thread that it then keeps.
 *
 * <p>The JDK's reentrant locks say how often this thread holds them, so those are known exactly, even if code that is
 * not woven releases them. A read lock refuses a thread that does not hold it. Any other lock cannot be asked, so the
 * calls on its class are counted, and it is neither kept nor ever unlocked.
 */
final class Hold {
    /** Up to this many are kept without looking for those that were released unseen. */
    private static final int SHORT_LIST = 8;

    /** The lock, or the class of one that cannot be asked. */
    private final Object key;
    /** How often the thread held it before the task took it. */
    private final int before;
    /** Takings less releases, as far as woven code has seen them. */
    private int count;
    private Hold next;

    private Hold(Object key) {
        this.key = key;
        before = Math.max(0, holdsOfThread());
    }

    /** Does all that can fail before the lock is taken. */
    static Hold of(Extras extras, Lock lock) {
        Object key = keyOf(lock);
        int length = 0;
        for (Hold hold = extras.jdkLocks; hold != null; hold = hold.next, length++) {
            if (hold.key == key) {
                return hold;
            }
        }
        if (length >= SHORT_LIST && Integer.bitCount(length) == 1) {
            prune(extras);
        }
        return new Hold(key);
    }

    static void released(Extras extras, Lock lock) {
        Object key = keyOf(lock);
        for (Hold hold = extras.jdkLocks, previous = null; hold != null; previous = hold, hold = hold.next) {
            if (hold.key == key) {
                hold.count--;
                if (!hold.isHeld(false)) {
                    hold.unlink(extras, previous);
                }
                return;
            }
        }
    }

    /** Forgets the locks that have been released, and says whether any is left. */
    static boolean prune(Extras extras) {
        Hold previous = null;
        for (Hold hold = extras.jdkLocks; hold != null; hold = hold.next) {
            if (hold.isHeld(true)) {
                previous = hold;
            } else {
                hold.unlink(extras, previous);
            }
        }
        return previous != null;
    }

    /**
     * Unlocks what a task that is ending can be shown to hold, or the thread's next task would own it. Returns such a
     * lock, or else the class of one that it may hold, or null.
     */
    static Object releaseAll(Extras extras) {
        Object found = null;
        for (prune(extras); extras.jdkLocks != null; extras.jdkLocks = extras.jdkLocks.next) {
            Hold hold = extras.jdkLocks;
            found = found instanceof Lock ? found : hold.key;
            try {
                for (; hold.key instanceof Lock && hold.isHeld(false); hold.count--) {
                    ((Lock) hold.key).unlock();
                }
            } catch (IllegalMonitorStateException ignored) {
                // Code that is not woven had released the read lock.
            }
        }
        return found;
    }

    /** Notes how the call on the lock has ended. */
    void after(boolean taken, Extras extras) {
        if (!taken) {
            return;
        }
        Hold hold = extras.jdkLocks;
        while (hold != null && hold != this) {
            hold = hold.next;
        }
        if (hold == null) {
            next = extras.jdkLocks;
            extras.jdkLocks = this;
        }
        count++;
    }

    @Override
    public String toString() {
        return key instanceof Lock ? key.toString() : "a " + ((Class<?>) key).getName();
    }

    private static Object keyOf(Lock lock) {
        return lock instanceof java.util.concurrent.locks.ReentrantLock
                        || lock instanceof ReentrantReadWriteLock.WriteLock
                        || lock instanceof ReentrantReadWriteLock.ReadLock
                ? lock
                : lock.getClass();
    }

    private void unlink(Extras extras, Hold previous) {
        if (previous == null) {
            extras.jdkLocks = next;
        } else {
            previous.next = next;
        }
    }

    /** A read lock also says if no thread holds it: slowly, in its description, whose form is specified. */
    private boolean isHeld(boolean thoroughly) {
        int holds = holdsOfThread();
        return holds >= 0 ? holds > before
                          : count > 0 && !(thoroughly && key instanceof Lock && key.toString().endsWith("= 0]"));
    }

    /** -1 if the lock does not say. */
    private int holdsOfThread() {
        if (key instanceof java.util.concurrent.locks.ReentrantLock) {
            return ((java.util.concurrent.locks.ReentrantLock) key).getHoldCount();
        }
        return key instanceof ReentrantReadWriteLock.WriteLock ? ((ReentrantReadWriteLock.WriteLock) key).getHoldCount()
                                                               : -1;
    }
}
