package kilim;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Matches {@link PoolWorker}s to {@link Seat}s, so that no task waits while a seat is free and an idle pool uses no
 * CPU.
 *
 * <p>A worker with a seat and no work is a <em>searcher</em>. Whoever queues a task wakes an idle worker as one, unless
 * there is one already. A searcher that stops, to work or to sleep, says so first and then looks at every queue again.
 * So one of the two always sees the other.
 *
 * <p>A task in a seat's slot wakes no searcher, as it will nearly always run where it is within a microsecond. For the
 * other times one idle worker is the <em>watcher</em>: it sleeps briefly, and then searches. It stays the watcher while
 * any slot is in use or any other seat is getting through slices.
 *
 * <p>There is a home worker for each seat. Spare workers are made when those are blocked in a {@link ReentrantLock}.
 *
 * <p>The monitor guards the lists and all writes to the volatile fields. Queueing a task reads those without it.
 */
final class WorkerPool {
    final Seat[] seats;
    /** The tasks that come from other threads. */
    final RunQueue shared = new RunQueue();
    final List<Scheduler.EventSource> eventSources = new CopyOnWriteArrayList<>();

    private final PooledScheduler scheduler;
    private final PoolWorker[] homeWorkers;
    private final List<Seat> freeSeats = new ArrayList<>();
    /** The next to be woken is first: home workers before spares, and the warmest of them before the others. */
    private final ArrayDeque<PoolWorker> idleWorkers = new ArrayDeque<>();
    /** Workers that have a task which no other may run, while every seat is taken. */
    private final ArrayDeque<PoolWorker> seatWaiters = new ArrayDeque<>();
    private final AtomicInteger searchers = new AtomicInteger();
    /** How many more new tasks may be queued, or null if there is no limit. */
    private final AtomicInteger room;

    private volatile boolean hasFreeSeat = true;
    private volatile boolean seatWanted;
    private volatile PoolWorker watcher;
    private volatile boolean shutdown;
    private int blockedWorkers;
    private int slicesAtLastRetirement;

    WorkerPool(PooledScheduler scheduler, int size, int queueSize) {
        this.scheduler = scheduler;
        seats = new Seat[size];
        homeWorkers = new PoolWorker[size];
        room = queueSize > 0 ? new AtomicInteger((int) Math.min((long) queueSize * size, Integer.MAX_VALUE)) : null;
        for (int i = 0; i < size; i++) {
            seats[i] = new Seat(i);
            homeWorkers[i] = new PoolWorker(this, seats[i]);
            freeSeats.add(seats[i]);
            idleWorkers.add(homeWorkers[i]);
        }
    }

    int size() {
        return seats.length;
    }

    /** The calling thread's worker if it is one of this pool's, or else null. */
    PoolWorker currentWorker() {
        PoolWorker worker = PoolWorker.current();
        return worker != null && worker.pool == this ? worker : null;
    }

    void submit(int index, Task<?> task) {
        if (!task.hasStarted) {
            admit();
        }
        if (index >= 0) {
            submitPinned(index, task);
            return;
        }
        PoolWorker worker = currentWorker();
        if (worker == null || !worker.accept(task)) {
            shared.push(task);
            requestSearcher();
        }
    }

    void beforeSlice(Task<?> task) {
        if (room != null && !task.hasStarted) {
            room.incrementAndGet();
        }
    }

    /** Call it after queueing a task. */
    void requestSearcher() {
        if (hasFreeSeat && searchers.get() == 0) {
            wakeSearcher();
        }
    }

    /** Call it after filling a slot. */
    void requestWatcher() {
        if (watcher == null) {
            requestSearcher();
        }
    }

    /** Makes sure that the tasks which are waiting do not depend on the caller, which may be about to block. */
    void spreadWork() {
        if (hasFreeSeat && searchers.get() == 0 && (hasQueuedTasks() || watcher == null && hasTaskInSlot())) {
            wakeSearcher();
        }
    }

    /** Lets a worker search, unless half the seats already do. */
    boolean trySearch() {
        if (2 * searchers.get() >= seats.length) {
            return false;
        }
        searchers.incrementAndGet();
        return true;
    }

    void foundWork() {
        searchers.decrementAndGet();
        spreadWork();
    }

    /** A worker that could be waiting for events should be. */
    boolean shouldSpin() {
        return eventSources.isEmpty();
    }

    boolean isSeatWanted() {
        return seatWanted;
    }

    boolean isWatcher(PoolWorker worker) {
        return watcher == worker;
    }

    boolean isShutdown() {
        return shutdown;
    }

    void report(Object source, Throwable failure) {
        scheduler.report(source, failure);
    }

    /** Makes a worker idle. It may have been granted a seat again by the time this returns. */
    synchronized void retire(PoolWorker worker, Seat seat) {
        worker.idle = true;
        if (worker.spare) {
            idleWorkers.addLast(worker);
        } else {
            idleWorkers.addFirst(worker);
        }
        vacate(seat);
        if (worker.searching) {
            worker.searching = false;
            searchers.decrementAndGet();
        }
        if (worker.pinned.mayHaveTasks()) {
            demandSeat(worker);
        } else if (watcher == null && hasFreeSeat && freeSeats.size() < seats.length && othersAreBusy(seat)) {
            watcher = worker;
        }
        spreadWork();
        if (freeSeats.size() == seats.length) {
            notifyAll();
        }
    }

    /** The watcher's sleep is over: it searches if a seat is free. If none is, the next to be freed brings a look. */
    synchronized void endWatch(PoolWorker worker) {
        if (watcher == worker) {
            watcher = null;
            if (hasFreeSeat) {
                grantAsSearcher(worker);
            }
        }
    }

    /** Gives an idle worker a seat, if one is free. */
    synchronized void offerSeat(PoolWorker worker) {
        if (worker.idle && hasFreeSeat) {
            demandSeat(worker);
        }
    }

    /** Takes the seat of a worker that is about to block. */
    synchronized void lend(Seat seat) {
        blockedWorkers++;
        vacate(seat);
        if (hasFreeSeat && (seat.hasNext() || seat.mayHaveTasks())) {
            PoolWorker heir = nextIdleWorker();
            heir.lastSeat = seat;
            grantAsSearcher(heir);
        }
        spreadWork();
    }

    /** Gives a worker that was blocked a seat, now or when one is free. */
    synchronized void reclaim(PoolWorker worker) {
        blockedWorkers--;
        seatOrQueue(worker);
    }

    /** Lets the thread of an idle worker end. A home worker gets a new one when it is needed. */
    synchronized boolean tryExit(PoolWorker worker) {
        if (!worker.idle || watcher == worker) {
            return false;
        }
        worker.thread = null;
        if (worker.spare) {
            idleWorkers.removeLastOccurrence(worker);
        }
        return true;
    }

    /** Whether no task is queued or running. */
    synchronized boolean isIdle() {
        if (blockedWorkers > 0 || hasQueuedTasks() || hasTaskInSlot()) {
            return false;
        }
        return freeSeats.size() == seats.length;
    }

    synchronized void shutdown() {
        shutdown = true;
        nudgeIdleWorkers();
    }

    /** Makes the idle workers choose again how to sleep. */
    synchronized void nudgeIdleWorkers() {
        for (PoolWorker worker : idleWorkers) {
            worker.rouse();
        }
    }

    private void admit() {
        if (shutdown) {
            throw new RejectedExecutionException("the scheduler has been shut down");
        }
        if (room != null && room.getAndUpdate(left -> Math.max(0, left - 1)) == 0) {
            throw new RejectedExecutionException("the scheduler's queue of new tasks is full");
        }
    }

    private void submitPinned(int index, Task<?> task) {
        PoolWorker worker = task.isPinned() ? task.ties.pinnedWorker : null;
        if (worker == null || worker.pool != this) {
            worker = homeWorkers[index % homeWorkers.length];
        }
        worker.pinned.push(task);
        if (worker.idle) {
            synchronized (this) {
                if (worker.idle) {
                    demandSeat(worker);
                }
            }
        }
    }

    private synchronized void wakeSearcher() {
        if (hasFreeSeat && searchers.get() == 0) {
            grantAsSearcher(nextIdleWorker());
        }
    }

    private PoolWorker nextIdleWorker() {
        return idleWorkers.isEmpty() ? new PoolWorker(this, null) : idleWorkers.peekFirst();
    }

    /** Needs a free seat. */
    private void grantAsSearcher(PoolWorker worker) {
        worker.searching = true;
        searchers.incrementAndGet();
        demandSeat(worker);
    }

    private void demandSeat(PoolWorker worker) {
        worker.idle = false;
        idleWorkers.removeFirstOccurrence(worker);
        if (watcher == worker) {
            watcher = null;
        }
        seatOrQueue(worker);
    }

    private void seatOrQueue(PoolWorker worker) {
        if (freeSeats.isEmpty()) {
            seatWaiters.add(worker);
            seatWanted = true;
            return;
        }
        int preferred = freeSeats.lastIndexOf(worker.lastSeat);
        Seat seat = freeSeats.remove(preferred >= 0 ? preferred : freeSeats.size() - 1);
        hasFreeSeat = !freeSeats.isEmpty();
        grant(worker, seat);
    }

    private void vacate(Seat seat) {
        PoolWorker waiting = seatWaiters.poll();
        if (waiting == null) {
            freeSeats.add(seat);
            hasFreeSeat = true;
        } else {
            seatWanted = !seatWaiters.isEmpty();
            grant(waiting, seat);
        }
    }

    private void grant(PoolWorker worker, Seat seat) {
        worker.granted = seat;
        if (worker.thread != null) {
            worker.rouse();
            return;
        }
        try {
            worker.thread = scheduler.newThread(worker);
            worker.thread.start();
        } catch (RuntimeException | Error noThread) {
            // The tasks stay queued for the threads that there are, or for the next attempt.
            worker.thread = null;
            worker.granted = null;
            worker.idle = true;
            idleWorkers.addLast(worker);
            searchers.addAndGet(worker.searching ? -1 : 0);
            worker.searching = false;
            vacate(seat);
            report(scheduler, noThread);
        }
    }

    private boolean hasQueuedTasks() {
        for (Seat seat : seats) {
            if (seat.mayHaveTasks()) {
                return true;
            }
        }
        return shared.mayHaveTasks();
    }

    private boolean hasTaskInSlot() {
        for (Seat seat : seats) {
            if (seat.hasNext()) {
                return true;
            }
        }
        return false;
    }

    /** Whether a slot is in use, or another seat has begun a slice since a worker last retired. */
    private boolean othersAreBusy(Seat own) {
        int slices = 0;
        for (Seat seat : seats) {
            slices += seat == own ? 0 : seat.slices();
        }
        boolean changed = slices != slicesAtLastRetirement;
        slicesAtLastRetirement = slices;
        return hasTaskInSlot() || changed && eventSources.isEmpty();
    }
}
