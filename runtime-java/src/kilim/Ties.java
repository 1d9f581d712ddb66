package kilim;

import java.util.ArrayList;
import java.util.List;

/** What only some tasks have: listeners for their end, a pin, and locks. It is made on first use. */
final class Ties {
    /** Written by the task, and read by whoever has the duty to queue it. */
    int pins;
    /** Written by the task. A thread that is about to wait for one of its locks reads it. */
    volatile Thread pinnedThread;
    /** Null if the pinned thread belongs to a custom scheduler. */
    PoolWorker pinnedWorker;

    /** Guarded by this. */
    private final RingQueue<EventSubscriber> listeners = new RingQueue<>(1);
    /** Only the task touches it. */
    private List<PausableLock> locks;

    void pin() {
        if (pins++ == 0) {
            pinnedThread = Thread.currentThread();
            pinnedWorker = PoolWorker.current();
            if (pinnedWorker != null) {
                pinnedWorker.countPin(1);
            }
        }
    }

    void unpin() {
        if (pins > 0 && --pins == 0) {
            if (pinnedWorker != null) {
                pinnedWorker.countPin(-1);
            }
            pinnedThread = null;
            pinnedWorker = null;
        }
    }

    void addLock(PausableLock lock) {
        if (locks == null) {
            locks = new ArrayList<>(2);
        }
        locks.add(lock);
    }

    void removeLock(PausableLock lock) {
        locks.remove(locks.lastIndexOf(lock));
    }

    /** Returns false, and keeps nothing, if the task has already ended. */
    synchronized boolean addListener(Task<?> task, EventSubscriber listener) {
        return !task.done && listeners.put(listener);
    }

    synchronized void removeListener(EventSubscriber listener) {
        int index = listeners.indexOf(listener);
        if (index >= 0) {
            listeners.remove(index);
        }
    }

    /** Gives up the pin and the locks of a task that is ending. */
    void release(Task<?> task) {
        pins = Math.min(pins, 1);
        unpin();
        while (locks != null && !locks.isEmpty()) {
            locks.remove(locks.size() - 1).release();
            task.reportProblem(new IllegalMonitorStateException(
                    "task " + task.id + " ended while it held a lock, which has been released"));
        }
    }

    /** Tells the listeners that the task has ended. */
    void announce(Task<?> task) {
        for (EventSubscriber listener = nextListener(); listener != null; listener = nextListener()) {
            try {
                listener.onEvent(null, null);
            } catch (Throwable failure) {
                task.reportProblem(failure);
            }
        }
    }

    private synchronized EventSubscriber nextListener() {
        return listeners.get();
    }
}
