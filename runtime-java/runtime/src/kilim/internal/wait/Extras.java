package kilim.internal.wait;

import kilim.Fiber;
import kilim.internal.sched.Worker;

/** What only some strands have. It is made on first use. Unless noted, only the strand writes a field. */
public final class Extras {
    /** Any thread may set it. */
    public volatile String name;

    /** The innermost scope that it has open, which links to the others. Written under the monitor. */
    volatile Scope scope;
    /** Whoever starts the task sets it first. */
    Context context;
    /** The fiber of the plain calls that it makes. */
    Fiber plainFiber;
    /** Set while it waits without leaving its thread. */
    volatile HeldThread heldThread;
    /** The last lock that it took and still holds, which links to the others. */
    Mutex locks;
    /** The same for locks that belong to its thread. */
    Hold jdkLocks;
    /** The innermost deadline that covers its waits, which links to the others. Written under the monitor. */
    volatile Deadline deadline;
    /** The last failure of a child that one of its waits has thrown. */
    Throwable childsFailure;
    /** Null until someone wants to know of its end. Written under the monitor. */
    volatile Ending ending;

    /** See {@link Pins}. */
    int pins;
    /** A thread that is about to wait for one of its locks reads it. */
    volatile Thread pinnedThread;
    /** Null if the pinned thread belongs to a custom scheduler. */
    Worker pinnedWorker;

    Extras() {}

    /** A strand's extras, or null if it has needed none. */
    public static Extras of(Strand strand) {
        return strand.extras;
    }

    /** A strand's extras, which are made if need be. */
    public static Extras ownOf(Strand strand) {
        return strand.ownExtras();
    }

    /** Gives up all that a task which is ending still has. */
    void release(Strand task) {
        childsFailure = null;
        pins = Math.min(pins, 1);
        Pins.unpin(task);
        Object found = jdkLocks == null ? null : Hold.releaseAll(this);
        for (; locks != null; locks.releaseAll()) {
            found = locks;
        }
        while (deadline != null) {
            deadline.close();
        }
        if (found != null) {
            reportLock(task, found);
        }
    }

    private static void reportLock(Strand task, Object found) {
        try {
            String problem = " ended while it held a lock, which has been released";
            if (found instanceof Class) {
                problem = " ended, and was not seen to release a " + ((Class<?>) found).getName()
                          + ". That lock cannot say who holds it, so it has been left as it is";
            }
            Strand.host.report(task, new IllegalMonitorStateException(task + problem));
        } catch (OutOfMemoryError full) {
            Strand.host.report(task, full);
        }
    }
}
