package kilim;

import kilim.internal.Worker;

/** What only some tasks have. It is made on first use. Unless noted, only the task writes a field. */
final class TaskExtras {
    /** Any thread may set it. */
    volatile String name;
    /** Whoever starts the task sets it first. */
    Context context;
    /** The fiber of the plain calls that the task makes. */
    Fiber blockingFiber;
    /** Set while the task waits without leaving its thread. */
    volatile HeldThread heldThread;
    /** The last {@link PausableLock} that it took and still holds, which links to the others. */
    PausableLock locks;
    /** The same for locks that belong to its thread. */
    JdkLocks.Hold jdkLocks;
    /** The innermost open scope, which links to the others. Written under the monitor. */
    volatile TaskScope scope;
    /** The innermost open deadline, which links to the others. Written under the monitor. */
    volatile Deadline deadline;

    /** Whoever queues the task reads it. */
    int pins;
    /** A thread that is about to wait for one of the task's locks reads it. */
    volatile Thread pinnedThread;
    /** Null if the pinned thread belongs to a custom scheduler. */
    Worker pinnedWorker;

    /** Those who wait for the end, or null. The monitor guards it. */
    private Listeners listeners;

    void pin() {
        if (pins == 0) {
            pinnedWorker = Worker.current();
            pinnedThread = Thread.currentThread();
            if (pinnedWorker != null) {
                pinnedWorker.countPin(1);
            }
        }
        pins++;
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

    /** Returns false, and keeps nothing, if the task has already ended. */
    synchronized boolean addListener(Task<?> task, EventSubscriber listener) {
        if (task.done) {
            return false;
        }
        listeners = Listeners.add(listeners, listener);
        return true;
    }

    synchronized void removeListener(EventSubscriber listener) {
        Listeners.remove(listeners, listener);
    }

    /** Gives up all that a task which is ending still has. Only an error in the runtime leaves a deadline open. */
    void release(Task<?> task) {
        pins = Math.min(pins, 1);
        unpin();
        boolean heldLock = JdkLocks.releaseAll(task) | locks != null;
        while (locks != null) {
            locks.releaseFrom(this);
        }
        while (deadline != null) {
            deadline.close();
        }
        TaskScope.cancelAllOf(task);
        if (heldLock) {
            try {
                task.reportProblem(new IllegalMonitorStateException(
                        task + " ended while it held a lock, which has been released"));
            } catch (OutOfMemoryError full) {
                task.reportProblem(full);
            }
        }
    }

    /** Tells the listeners that the task has ended. They are the runtime's own, and may be called again. */
    void announce(Task<?> task) {
        for (EventSubscriber listener = nextListener(); listener != null; listener = nextListener()) {
            for (int attempt = 0;; attempt++) {
                try {
                    listener.onEvent(null, null);
                    break;
                } catch (Throwable failure) {
                    if (!Recovery.shouldRetry(failure, attempt)) {
                        task.reportProblem(failure);
                        break;
                    }
                }
            }
        }
    }

    private synchronized EventSubscriber nextListener() {
        return Listeners.poll(listeners);
    }
}
