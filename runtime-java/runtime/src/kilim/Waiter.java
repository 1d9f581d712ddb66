package kilim;

import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import kilim.internal.Spinning;

/** A task or a thread that waits. A task has one and uses it for every wait. */
final class Waiter implements EventSubscriber, BooleanSupplier {
    /** The timeout of a wait that has none. */
    static final long FOREVER = Long.MAX_VALUE;

    private static final AtomicIntegerFieldUpdater<Waiter> SERVED =
            AtomicIntegerFieldUpdater.newUpdater(Waiter.class, "served");
    private static final AtomicIntegerFieldUpdater<Waiter> MAY_PARK =
            AtomicIntegerFieldUpdater.newUpdater(Waiter.class, "mayPark");
    /** How often in a row each thread's spinning has failed. */
    private static final ThreadLocal<int[]> SPIN_FAILURES = new ThreadLocal<>();

    /** What the waiter brings or is given. This and the links are guarded by the queue's lock until it is served. */
    Object item;
    Waiter previous;
    Waiter next;
    /** Set while its task spins for its turn, and so needs no wake-up. It is cleared under the lock unless served. */
    boolean lingering;

    /** A task, a thread, or the {@link HeldThread} of a task that blocks. One field keeps a task's waiter small. */
    private final Object who;
    private volatile int served;
    /** 1 once its thread may park. Until then a waker need not unpark it, which costs more than the rest. */
    private volatile int mayPark;

    Waiter(Task<?> task) {
        who = task;
    }

    /** Creates a waiter for the calling thread. */
    Waiter() {
        this((HeldThread) null);
    }

    private Waiter(HeldThread held) {
        who = held != null ? held : Thread.currentThread();
        if (SPIN_FAILURES.get() == null) {
            SPIN_FAILURES.set(new int[1]); // now, as a waiter that is in line must not run out of memory
        }
    }

    /** Creates a waiter for one call of {@link #blockVisibly}. */
    static Waiter forBlockingMethod(Object awaited) {
        return new Waiter(HeldThread.forBlockingMethod(awaited));
    }

    /** Returns the running task's waiter, or null outside a task. Throws if the task has been cancelled. */
    static Waiter current() throws Pausable {
        return current(PlainCalls.fiber());
    }

    static Waiter current(Fiber fiber) {
        Waiter waiter = of(fiber);
        if (waiter != null) {
            waiter.task().throwIfCancelled();
        }
        return waiter;
    }

    /** As {@link #current()}, for an operation that cannot work outside a task. */
    static Waiter required(String operation) throws Pausable {
        return required(operation, PlainCalls.fiber());
    }

    static Waiter required(String operation, Fiber fiber) {
        Waiter waiter = quietly(operation, fiber);
        waiter.task().throwIfCancelled();
        return waiter;
    }

    /** As {@link #required}, but a cancellation stays pending. */
    static Waiter quietly(String operation) throws Pausable {
        return quietly(operation, PlainCalls.fiber());
    }

    static Waiter quietly(String operation, Fiber fiber) {
        Waiter waiter = of(fiber);
        if (waiter == null) {
            throw Pauses.needsTask(operation);
        }
        return waiter;
    }

    /** Whether a pause of the running task would block its thread. */
    static boolean mustKeepThread() throws Pausable {
        return true;
    }

    static boolean mustKeepThread(Fiber fiber) {
        return !fiber.isTask() || JdkLocks.holdsAny(fiber.task);
    }

    private static Waiter of(Fiber fiber) {
        Fiber waiting = Pauses.forWaiting(fiber);
        if (waiting == null) {
            return null;
        }
        Pauses.dropBrokenWait(waiting.task);
        return waiting.task.ownWaiter();
    }

    /** The task, or null for a thread. */
    Task<?> task() {
        return who instanceof Task ? (Task<?>) who : null;
    }

    boolean isServed() {
        return served != 0;
    }

    @Override
    public boolean getAsBoolean() {
        return isServed();
    }

    /** Publishes {@link #item} too. */
    void setServed(boolean value) {
        SERVED.lazySet(this, value ? 1 : 0);
    }

    Object takeItem() {
        Object taken = item;
        item = null;
        return taken;
    }

    /** Makes the waiter look at its condition again. Call it with no lock held. */
    void wake() {
        wake(null, AbstractMailbox.messageAvailable);
    }

    /** The same, with what a task that overrides {@link Task#onEvent} is told. */
    void wake(EventPublisher publisher, Event event) {
        if (who instanceof Task) {
            if (!lingering) {
                TaskRunner.wake((Task<?>) who, publisher, event);
            }
        } else if (who instanceof Thread) {
            if (MAY_PARK.getAndAdd(this, 0) != 0) { // the update is a fence
                LockSupport.unpark((Thread) who);
            }
        } else {
            ((HeldThread) who).tellUnblocked();
            LockSupport.unpark(((HeldThread) who).thread);
        }
    }

    /** A thread listens for one event only, so that serves it. A task may get one late, and must look for itself. */
    @Override
    public void onEvent(EventPublisher publisher, Event event) {
        if (task() == null) {
            setServed(true);
        }
        wake(publisher, event != null ? event : AbstractMailbox.messageAvailable);
    }

    /** As {@link #block}. Within a task, the wait shows in a dump and a custom scheduler is told of it. */
    void blockVisibly(Object blocker, long nanos) {
        HeldThread held = who instanceof HeldThread ? (HeldThread) who : null;
        if (held != null) {
            held.beginLockWait();
        }
        block(blocker, nanos, false);
        if (held != null) {
            held.endLockWait();
        }
    }

    /** Blocks the thread until it is served, the time is up or, if allowed, an interrupt. The flag stays set. */
    void block(Object blocker, long nanos, boolean interruptible) {
        long start = System.nanoTime();
        long waited = spin(start, nanos);
        boolean interrupted = false;
        if (!isServed()) {
            mayPark = 1;
        }
        while (!isServed() && waited < nanos && !(interrupted && interruptible)) {
            if (nanos == FOREVER) {
                LockSupport.park(blocker);
            } else {
                LockSupport.parkNanos(blocker, nanos - waited);
                waited = System.nanoTime() - start;
            }
            interrupted |= Thread.interrupted();
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** An answer from a task often comes sooner than this thread could fall asleep. Returns the time spent. */
    private long spin(long start, long nanos) {
        int[] failures = SPIN_FAILURES.get();
        long limit = Math.min(nanos, Spinning.budget(failures[0]));
        long spun = 0;
        while (!isServed() && spun < limit) {
            spun = Spinning.step(start);
        }
        if (spun > 0) {
            failures[0] = Spinning.count(failures[0], isServed(), spun);
        }
        return spun;
    }
}
