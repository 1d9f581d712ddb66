package kilim;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * A thread of a {@link WorkerPool}. While it holds a {@link Seat} it runs tasks: its own, then the pool's, then those
 * that it can steal. Without one it sleeps. Unless noted, only its own thread touches it.
 */
final class PoolWorker implements Runnable {
    private static final ThreadLocal<PoolWorker> CURRENT = new ThreadLocal<>();

    /** How many tasks in a row may jump the queue through the seat's slot. */
    private static final int NEXT_BUDGET = 32;
    /** How many slices pass between looks at the shared queue while there is local work. A power of two. */
    private static final int SHARED_INTERVAL = 16;
    private static final int BATCH_SIZE = 128;
    /** The time between visits to other seats, and so the least that a task waits in a slot before it is stolen. */
    private static final long VISIT_NANOS = 5_000;
    private static final long POLL_NANOS = 200;
    /** After this many small helpings of new tasks in a row, a worker lets the next ones gather for a while. */
    private static final int TRICKLE = 8;
    private static final long GATHER_NANOS = 10_000;
    private static final long WATCH_NANOS = 1_000_000;
    private static final long SPARE_LIFE_NANOS = 1_000_000_000;

    final WorkerPool pool;
    /** The tasks that only this thread may run. Any thread adds to it. */
    final RunQueue pinned = new RunQueue();
    final boolean spare;

    /** Written under the pool's monitor: the thread, or null while there is none. */
    volatile Thread thread;
    /** Written under the pool's monitor: whether it is among the pool's idle workers. */
    volatile boolean idle = true;
    /** Written under the pool's monitor: a seat that it has been given and has not noticed yet. */
    volatile Seat granted;
    /** The seat that it holds or last held. */
    Seat lastSeat;
    /** Whether it counts among the pool's searchers. Whoever grants a seat may set it. */
    boolean searching;

    private final Object[] batch = new Object[BATCH_SIZE];
    private final int[] slicesSeen;
    private final AtomicInteger pins = new AtomicInteger();
    /** Where it sleeps, if not in {@code park}. Wakers read it. */
    private volatile Scheduler.EventSource sleepingIn;
    /** Set by wakers, in case they come before {@link #sleepingIn} is. */
    private volatile boolean roused;
    private Seat seat;
    private Task<?> running;
    private int queueJumps;
    private int spinFailures;
    private int smallHelpings;
    private long lastVisit;

    PoolWorker(WorkerPool pool, Seat home) {
        this.pool = pool;
        this.slicesSeen = new int[pool.size()];
        this.lastSeat = home;
        this.spare = home == null;
    }

    /** The worker of the calling thread, or null. */
    static PoolWorker current() {
        return CURRENT.get();
    }

    @Override
    public void run() {
        CURRENT.set(this);
        sit();
        lastVisit = System.nanoTime() - VISIT_NANOS;
        do {
            runAvailable();
            Seat held = seat;
            seat = null;
            pool.retire(this, held);
        } while (sleep());
        CURRENT.remove();
    }

    boolean isRunning(Task<?> task) {
        return running == task;
    }

    Task<?> runningTask() {
        return running;
    }

    int seatIndex() {
        return seat.index;
    }

    /** Any thread may call it. */
    void countPin(int change) {
        pins.addAndGet(change);
    }

    /** Queues a task that this thread has started, woken or run. Returns false if it has no seat to put it in. */
    boolean accept(Task<?> task) {
        if (seat == null && (sleepingIn == null || !tryLeaveSleep())) {
            return false;
        }
        if (pool.size() == 1) {
            pool.shared.push(task); // one queue, so that tasks run in the order of their arrival
        } else if (task == running || running == null) {
            // This worker is about to look for work itself, so one task needs no helper.
            if (running != null) {
                takeShared(false);
            }
            if (seat.push(task) > 1 || seat.hasNext()) {
                pool.requestSearcher();
            }
        } else {
            Task<?> queued = task.hasStarted ? seat.swapNext(task) : task;
            if (queued != null) {
                seat.push(queued);
                pool.requestSearcher();
            } else {
                pool.requestWatcher();
            }
        }
        return true;
    }

    /** Lets another thread have the seat while the running task blocks this one. */
    void standUp() {
        Seat held = seat;
        seat = null;
        pool.lend(held);
    }

    /** Waits for a seat after {@link #standUp()}, so that no more tasks run at once than the pool has seats. */
    void sitDown() {
        pool.reclaim(this);
        boolean interrupted = false;
        while (granted == null) {
            LockSupport.park(pool);
            interrupted |= Thread.interrupted();
        }
        sit();
        pool.spreadWork();
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Ends the current or the next sleep. Any thread may call it. */
    void rouse() {
        Thread own = thread;
        if (own != Thread.currentThread()) {
            roused = true;
            LockSupport.unpark(own);
            Scheduler.EventSource source = sleepingIn;
            if (source != null) {
                source.wakeup();
            }
        }
    }

    private void sit() {
        seat = granted;
        lastSeat = seat;
        granted = null;
    }

    /** Runs tasks until there are none or another thread needs the seat. */
    private void runAvailable() {
        boolean first = true;
        do {
            Task<?> task = nextTask();
            if (task == null) {
                task = search();
                if (task == null) {
                    break;
                }
            }
            if (searching) {
                searching = false;
                pool.foundWork();
            } else if (first) {
                pool.spreadWork(); // it may have been the watcher, or have inherited a seat with tasks
            }
            first = false;
            runSlice(task);
        } while (!pool.isSeatWanted());
    }

    private void runSlice(Task<?> task) {
        pool.beforeSlice(task);
        running = task;
        try {
            task.run();
        } catch (Throwable failure) {
            task.reportProblem(failure);
        }
        running = null;
        Thread.interrupted(); // one task's interrupt is not for the next
    }

    private Task<?> nextTask() {
        int slice = seat.countSlice();
        // Pinned tasks and the others take turns.
        Task<?> task = (slice & 1) == 0 ? takePinned() : null;
        if (task != null) {
            return task;
        }
        if ((slice & (SHARED_INTERVAL - 1)) == 1) {
            takeShared(false);
        }
        if (queueJumps < NEXT_BUDGET) {
            task = seat.takeNext();
            if (task != null) {
                queueJumps++;
                return task;
            }
        }
        queueJumps = 0;
        task = seat.poll();
        if (task == null) {
            task = seat.takeNext();
        }
        if (task == null) {
            task = smallHelpings < TRICKLE ? takeShared(true) : gather();
        }
        return task != null ? task : takePinned();
    }

    /**
     * A thread is starting tasks about as fast as this one runs them, and taking each as it comes would cost both a
     * cache miss. If waiting brings no batch, that thread waits for each task, so the worker stops doing this.
     */
    private Task<?> gather() {
        if (!Spinning.HELPS || !pool.shouldSpin()) {
            return takeShared(true);
        }
        Spinning.pause(GATHER_NANOS);
        Task<?> task = takeShared(true);
        if (!seat.mayHaveTasks()) {
            smallHelpings = -BATCH_SIZE;
        }
        return task;
    }

    private Task<?> takePinned() {
        Task<?> task = pinned.poll();
        if (task != null) {
            pool.spreadWork();
        }
        return task;
    }

    private Task<?> takeShared(boolean returnFirst) {
        if (pool.size() == 1) {
            return returnFirst ? pool.shared.poll() : null;
        }
        return takeFrom(pool.shared, returnFirst);
    }

    /** Moves a batch of tasks into this worker's seat, but for the first if that is to be returned. */
    private Task<?> takeFrom(RunQueue source, boolean returnFirst) {
        int count = source.pollHalf(batch);
        if (count == 0) {
            return null;
        }
        int from = returnFirst ? 1 : 0;
        if (count > from) {
            seat.pushAll(batch, from, count);
            pool.requestSearcher();
        }
        Task<?> first = (Task<?>) batch[0];
        batch[0] = null;
        if (source == pool.shared && returnFirst) {
            smallHelpings = first.hasStarted || count == BATCH_SIZE ? 0 : Math.min(smallHelpings + 1, TRICKLE);
        }
        return first;
    }

    /** Looks for work elsewhere, and keeps looking for as long as that tends to pay. */
    private Task<?> search() {
        if (!searching && !pool.trySearch()) {
            return null;
        }
        searching = true;
        long limit = pool.shouldSpin() ? Spinning.budget(spinFailures) : 0;
        long start = System.nanoTime();
        long now = start;
        while (true) {
            boolean last = now - start >= limit || pool.isSeatWanted();
            Task<?> task = takeShared(true);
            if (task == null) {
                task = takePinned();
            }
            // Other seats get few visits, as each one takes a cache line from a busy worker.
            if (task == null && (last || now - lastVisit >= VISIT_NANOS)) {
                task = steal(now - lastVisit >= VISIT_NANOS);
                lastVisit = now;
                spinFailures = task == null ? spinFailures : 0;
            }
            if (task != null || last) {
                spinFailures = now == start ? spinFailures : Spinning.count(spinFailures, task != null, now - start);
                return task;
            }
            now = Spinning.pause(POLL_NANOS);
        }
    }

    private Task<?> steal(boolean slotsToo) {
        Seat[] seats = pool.seats;
        for (int i = 1; i < seats.length; i++) {
            Task<?> task = takeFrom(seats[(seat.index + i) % seats.length], true);
            if (task != null) {
                return task;
            }
        }
        // A slot is left alone unless its seat has begun no slice since the last visit.
        for (Seat victim : seats) {
            int slices = victim.slices();
            Task<?> task = slotsToo && slicesSeen[victim.index] == slices ? victim.takeNext() : null;
            slicesSeen[victim.index] = slices;
            if (task != null) {
                return task;
            }
        }
        return null;
    }

    /** Sleeps until it has a seat again. Returns false if the thread should end instead. */
    private boolean sleep() {
        long start = System.nanoTime();
        for (roused = false; seat == null && granted == null; roused = false) {
            long waited = System.nanoTime() - start;
            long nanos = Waiter.FOREVER;
            if (pool.isWatcher(this)) {
                nanos = WATCH_NANOS - waited;
                if (nanos <= 0) {
                    pool.endWatch(this);
                    continue;
                }
            } else if (pins.get() == 0 && (spare || pool.isShutdown())) {
                nanos = pool.isShutdown() ? 0 : SPARE_LIFE_NANOS - waited;
                if (nanos <= 0) {
                    if (pool.tryExit(this)) {
                        return false;
                    }
                    nanos = WATCH_NANOS;
                }
            }
            doze(nanos);
        }
        if (seat == null) {
            sit();
        }
        return true;
    }

    private void doze(long nanos) {
        Thread.interrupted();
        for (Scheduler.EventSource source : pool.eventSources) {
            if (source.acquire()) {
                sleepingIn = source;
                try {
                    source.awaitEvents(roused ? 0 : nanos);
                } catch (Throwable failure) {
                    pool.eventSources.remove(source);
                    pool.report(source, failure);
                }
                sleepingIn = null;
                return;
            }
        }
        if (nanos == Waiter.FOREVER) {
            LockSupport.park(pool);
        } else {
            LockSupport.parkNanos(pool, nanos);
        }
    }

    private boolean tryLeaveSleep() {
        pool.offerSeat(this);
        if (granted == null) {
            return false;
        }
        sit();
        return true;
    }
}
