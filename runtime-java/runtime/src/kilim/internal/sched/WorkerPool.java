package kilim.internal.sched;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import kilim.Scheduler;

/**
 * Matches {@link Worker}s to {@link Processor}s, so that no job waits while a processor is free and an idle pool uses
 * no CPU.
 *
 * <p>A worker with a processor and no work is a <em>searcher</em>. Whoever queues a job wakes an idle worker as one,
 * unless there is one already. A searcher that stops, to work or to sleep, says so first and then looks at every queue
 * again. So one of the two always sees the other.
 *
 * <p>A job in a processor's slot wakes no searcher, as it will nearly always run where it is within a microsecond. For
 * the other times one idle worker is the <em>watcher</em>: it sleeps briefly, and then searches. It stays the watcher
 * while any slot is in use or any other processor is getting through slices.
 *
 * <p>There is a home worker for each processor. <em>Spare</em> workers are made while others are blocked, or are kept
 * for pinned jobs. The {@link Backlog} limits how many can be blocked. If no thread can be had, jobs stay queued for
 * the threads that there are, and the blocked ones keep trying.
 *
 * <p>The {@link Monitor} <em>evicts</em> a worker that is blocked without having said so: see {@link Evictions}.
 *
 * <p>The pool's own monitor guards the lists and all writes to the volatile fields. Queueing a job reads those without
 * it. Nothing but making a thread or a processor allocates, so a full heap cannot leave a change half made.
 */
public final class WorkerPool {
    private static final long STALL_CHECK_NANOS = 500_000_000;
    /** How many times in a row a processor may pass between blocking workers while jobs are queued. */
    private static final int HANDOFF_BUDGET = 8;

    /** Whether the user counts on one job running at a time. */
    final boolean isSerial;
    /** An eviction replaces the array. */
    volatile Processor[] processors;
    /** The jobs that come from other threads. */
    final RunQueue shared = new RunQueue();
    final Backlog backlog = new Backlog();
    final Evictions evictions = new Evictions(shared, backlog);
    volatile Scheduler.EventSource[] eventSources = {};

    private final WorkerThreads threads;
    private final Owner owner;
    private final Monitor monitor;
    /** How long jobs may wait for a blocked thread with no progress before that counts as a stall. */
    private final long stallNanos = TimeUnit.MILLISECONDS.toNanos(Long.getLong("kilim.Scheduler.stallMillis", 5000));
    private final Worker[] homeWorkers;
    private final List<Processor> free;
    /** The next to be woken is first: home workers before spares, and the warmest of them before the others. */
    private final WorkerList idleWorkers = new WorkerList();
    /** The idle workers that are {@linkplain Worker#reserved reserved}. */
    private final WorkerList reservedWorkers = new WorkerList();
    /** Workers that have a job which no other may run, while every processor is taken. */
    private final WorkerList waiting = new WorkerList();
    private final AtomicInteger searchers = new AtomicInteger();
    /** How many more new jobs may be queued, or null if there is no limit. */
    private final AtomicInteger room;

    private volatile boolean hasFreeProcessor = true;
    private volatile boolean processorWanted;
    private volatile Worker watcher;
    private volatile boolean shutdown;
    /** Counts {@link Worker#unblocked} and {@link Worker#extra}. */
    private int busyWithoutProcessor;
    private int reservations;
    private int handoffs;
    private int slicesAtLastRetirement;
    /** Since when jobs have had no thread, or 0. */
    private long stalledSince;

    /** What a pool asks of its scheduler. */
    public interface Owner extends ThreadFactory {
        /** Logs a problem. It must not throw. */
        void report(Object source, Object problem);

        /** Says where a job with this trace holds its thread and what to do, to follow "a task"; or null. */
        String explainHold(Job job, StackTraceElement[] trace);
    }

    /**
     * Creates a pool with no threads yet.
     *
     * @param isSerial whether a worker that blocks keeps its place
     * @param queueSize how many new jobs may wait for each processor, or 0 for any number
     */
    public WorkerPool(Owner owner, int size, boolean isSerial, int queueSize) {
        this.threads = new WorkerThreads(owner);
        this.owner = owner;
        this.isSerial = isSerial;
        processors = new Processor[size];
        homeWorkers = new Worker[size];
        free = new ArrayList<>(size);
        room = queueSize > 0 ? new AtomicInteger((int) Math.min((long) queueSize * size, Integer.MAX_VALUE)) : null;
        for (int i = 0; i < size; i++) {
            processors[i] = new Processor(i);
            homeWorkers[i] = new Worker(this, processors[i]);
            free.add(processors[i]);
            idleWorkers.addLast(homeWorkers[i]);
        }
        monitor = new Monitor(this, new Census(this, owner));
    }

    /** The number of processors. */
    public int size() {
        return homeWorkers.length;
    }

    /** The calling thread's worker if it is one of this pool's, or else null. */
    public Worker currentWorker() {
        Worker worker = Worker.current();
        return worker != null && worker.pool == this ? worker : null;
    }

    /** The thread that seems to be running a job, or null. It reads without order, which is good enough to report. */
    public Thread threadOf(Job job) {
        for (Worker worker : workers()) {
            if (worker.runningJob() == job) {
                return worker.thread;
            }
        }
        return null;
    }

    /** Queues a job for any worker. Only one that has never run can be refused. */
    public void submit(Job job, boolean fresh) {
        admit(job, fresh);
        Worker worker = currentWorker();
        job.wokenFromOutside = worker == null && !fresh;
        if (fresh && worker != null && worker.runningJob() != null) {
            job.standing = Backlog.ofChild(worker.runningJob().standing);
        }
        if (worker == null || !worker.accept(job)) {
            shared.push(job);
            requestSearcher();
            while (threads.isEmpty() && shared.mayHaveJobs()) {
                LockSupport.parkNanos(this, WorkerThreads.RETRY_NANOS); // no one else is there to try again
                requestSearcher();
            }
        }
    }

    /** Queues a job for the given worker if that is one of this pool's, and otherwise for the one at an index. */
    public void submitPinned(Job job, boolean fresh, Worker chosen, int index) {
        admit(job, fresh);
        Worker worker = chosen != null && chosen.pool == this ? chosen : homeWorkers[index % homeWorkers.length];
        worker.pinned.push(job);
        while (worker.idle && !tryWake(worker)) {
            LockSupport.parkNanos(this, WorkerThreads.RETRY_NANOS);
        }
    }

    /** Whether no job is queued or running. One that is blocked until something wakes it does not count. */
    public synchronized boolean isIdle() {
        return busyWithoutProcessor == 0 && evictions.isEmpty() && free.size() == size() && backlog.isEmpty()
                && !areJobsQueued();
    }

    /** Refuses new jobs, and lets each thread end as soon as it has nothing to do. */
    public synchronized void shutdown() {
        shutdown = true;
        LockSupport.unpark(monitor.thread);
        nudgeIdleWorkers();
    }

    /** Lets idle workers sleep in a source of events. */
    public synchronized void addEventSource(Scheduler.EventSource source) {
        Scheduler.EventSource[] more = Arrays.copyOf(eventSources, eventSources.length + 1);
        more[more.length - 1] = source;
        eventSources = more;
        nudgeIdleWorkers();
    }

    /** Undoes {@link #addEventSource}. */
    public synchronized void removeEventSource(Scheduler.EventSource source) {
        List<Scheduler.EventSource> rest = new ArrayList<>(Arrays.asList(eventSources));
        rest.remove(source);
        eventSources = rest.toArray(new Scheduler.EventSource[0]);
    }

    // For workers that run jobs

    void beforeSlice(Job job) {
        if (room != null && job.fresh) {
            room.incrementAndGet();
        }
    }

    /** Call it after queueing a job. */
    void requestSearcher() {
        if (hasFreeProcessor && searchers.get() == 0) {
            wakeSearcher();
        }
    }

    /**
     * Call it after filling a slot. A watcher looks at the slots only after a sleep and a search, by when that store
     * has long arrived. A searcher may be about to stop, so without a watcher the store needs a fence.
     */
    void requestWatcher(Processor filled) {
        if (watcher == null) {
            filled.fence();
            requestSearcher();
        }
    }

    /** Makes sure that the jobs which are waiting do not depend on the caller, which may be about to block. */
    void spreadWork() {
        if (hasFreeProcessor && searchers.get() == 0 && (hasQueuedJobs() || watcher == null && hasJobInSlot())) {
            wakeSearcher();
        }
    }

    /** Lets a worker search, unless half the processors already do. */
    boolean trySearch() {
        if (2 * searchers.get() >= size()) {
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
        return eventSources.length == 0;
    }

    boolean isProcessorWanted() {
        return processorWanted;
    }

    boolean isWatcher(Worker worker) {
        return watcher == worker;
    }

    boolean isShutdown() {
        return shutdown;
    }

    void report(Object source, Throwable failure) {
        owner.report(source, failure);
    }

    /** Makes a worker idle. It may have been granted a processor again by the time this returns. */
    synchronized void retire(Worker worker, Processor given) {
        Processor processor = evictions.remove(worker) ? null : given;
        worker.idle = true;
        if (worker.spare) {
            listOf(worker).addLast(worker);
        } else {
            listOf(worker).addFirst(worker);
        }
        stalledSince = 0;
        if (processor == null) {
            endExtra(worker);
        } else {
            release(processor);
        }
        if (worker.searching) {
            worker.searching = false;
            searchers.decrementAndGet();
        }
        if (worker.pinned.mayHaveJobs()) {
            if (worker.reserved && areJobsQueued()) {
                wakeSearcher();
            }
            wake(worker);
        } else if (watcher == null && !worker.reserved && hasFreeProcessor && free.size() < size()
                   && othersAreBusy(processor)) {
            watcher = worker;
        }
        spreadWork();
        notifyIfAllFree();
    }

    /** The watcher's sleep is over: it searches if a processor is free. If none is, the next one brings a look. */
    synchronized void endWatch(Worker worker) {
        if (watcher == worker) {
            watcher = null;
            if (hasFreeProcessor) {
                wakeAsSearcher(worker);
            }
        }
    }

    /** Gives an idle worker a processor, if one is free. */
    synchronized void offerProcessor(Worker worker) {
        if (worker.idle && hasFreeProcessor) {
            wake(worker);
        }
    }

    /** Lets the thread of an idle worker end. A home worker gets a new one when it is needed. */
    synchronized boolean tryExit(Worker worker) {
        if (!worker.idle || watcher == worker) {
            return false;
        }
        threads.ended(worker);
        listOf(worker).remove(worker);
        updateReservation(worker, false);
        if (!worker.spare) {
            idleWorkers.addFirst(worker);
        }
        return true;
    }

    /** Keeps a worker's thread for its pinned jobs, within the limit on threads, or ends that. Says whether it is. */
    synchronized boolean updateReservation(Worker worker, boolean hasPins) {
        boolean reserved = hasPins && (worker.reserved || reservations < backlog.limit);
        reservations += Boolean.compare(reserved, worker.reserved);
        worker.reserved = reserved;
        return reserved;
    }

    /**
     * Moves the queued jobs to the backlog, as nearly in order of arrival as is known: the processors' queues so that
     * they end together, and then the shared one.
     */
    synchronized void deferAll() {
        for (Processor each : processors) {
            defer(each.takeNext());
        }
        boolean more = true;
        while (more) {
            Processor longest = processors[0];
            for (Processor each : processors) {
                longest = each.sizeHint() > longest.sizeHint() ? each : longest;
            }
            more = defer(longest.poll()) || defer(shared.poll());
        }
    }

    private boolean defer(Job job) {
        if (job != null) {
            backlog.add(job);
        }
        return job != null;
    }

    synchronized Job takeDeferred() {
        Job job = backlog.take();
        spreadWork();
        return job;
    }

    // For workers whose job blocks

    /** Takes the processor, if any, of a worker that is about to block. */
    synchronized void block(Worker worker, Processor given) {
        Processor processor = evictions.remove(worker) ? null : given;
        worker.isHeld = true;
        worker.isCounted = false;
        worker.pinnedWaitSince = 0;
        worker.heldRank = backlog.hold(worker.runningJob());
        if (processor == null) {
            endExtra(worker);
        } else {
            boolean hasJobs = processor.hasNext() || processor.mayHaveJobs();
            boolean queuesTurn = waiting.first == null || ++handoffs % HANDOFF_BUDGET == 0;
            Worker heir = queuesTurn && (hasJobs || waiting.first != null && hasQueuedJobs()) ? findIdleWorker() : null;
            if (heir == null) {
                release(processor);
            } else {
                processor.owner = null;
                free.add(processor);
                heir.lastProcessor = processor;
                wakeAsSearcher(heir);
            }
        }
        spreadWork();
        notifyIfAllFree();
    }

    synchronized void markUnblocked(Worker worker) {
        worker.unblocked = true;
        busyWithoutProcessor++;
    }

    /** Gives a worker that was blocked a processor, now or when one is free. */
    synchronized void unblock(Worker worker, boolean stalled) {
        stalledSince = stalled ? stalledSince : 0;
        grantOrQueue(worker);
    }

    boolean wasRefusedThread() {
        return threads.refusal() != null;
    }

    long stallCheckNanos() {
        return threads.refusal() != null
                ? WorkerThreads.RETRY_NANOS
                : Math.max(WorkerThreads.RETRY_NANOS, Math.min(stallNanos / 4, STALL_CHECK_NANOS));
    }

    /** Tries again to find a thread for the queued jobs, and says if some have waited too long for a blocked one. */
    synchronized String findStall(Worker blocked, boolean endsByItself) {
        spreadWork();
        setNeedy(blocked, !endsByItself);
        if (endsByItself) {
            return null;
        }
        long now = System.nanoTime() | 1;
        if (blocked.pinned.mayHaveJobs()) {
            blocked.pinnedWaitSince = blocked.pinnedWaitSince == 0 ? now : blocked.pinnedWaitSince;
            if (now - blocked.pinnedWaitSince >= stallNanos) {
                return "another task is pinned to that thread and cannot run";
            }
        }
        if (threads.refusal() == null || free.size() < size() || !areJobsQueued()) {
            return null;
        }
        stalledSince = stalledSince == 0 ? now : stalledSince;
        if (now - stalledSince < stallNanos) {
            return null;
        }
        return "other tasks cannot run, as no spare thread can be started: " + threads.refusal();
    }

    // For the monitor

    /** A worker calls it when it has got a processor. */
    void watchWorkers() {
        if (!monitor.active) {
            synchronized (this) {
                monitor.activate();
            }
        }
    }

    synchronized boolean tryRestMonitor() {
        monitor.active = free.size() < size() || !evictions.isEmpty() || !backlog.isEmpty();
        return !monitor.active;
    }

    synchronized boolean tryEndMonitor() {
        monitor.thread = monitor.active ? monitor.thread : null;
        return !monitor.active;
    }

    synchronized Worker[] workers() {
        return threads.all();
    }

    synchronized boolean areAllFree() {
        return free.size() == size();
    }

    synchronized int heldThreads() {
        return backlog.totalHeld;
    }

    /** How often a job has begun to hold a thread, if more than so many are held now; or else 0. */
    synchronized long holdsIfOver(int threads) {
        return backlog.totalHeld > threads ? backlog.holds : 0;
    }

    boolean areJobsWaiting() {
        return !hasFreeProcessor && (processorWanted || areJobsQueued());
    }

    boolean areJobsQueued() {
        return hasQueuedJobs() || hasJobInSlot();
    }

    /** Gives a new processor the place of a blocked worker's, unless that has moved on. */
    synchronized void evict(Worker worker, Processor old, int slices, Processor fresh) {
        Job job = worker.runningJob();
        if (job == null || old.owner != worker || old.slices() != slices) {
            return;
        }
        Processor[] all = processors.clone();
        all[old.index] = fresh;
        processors = all;
        evictions.add(worker, old, job);
        release(fresh);
        tendEvicted();
    }

    /** See {@link Backlog#stretch}. */
    synchronized boolean stretchLimit() {
        boolean stretches = backlog.stretch(stallNanos);
        spreadWork();
        return stretches;
    }

    /** Passes on the jobs that have come to the orphans. */
    void tendEvicted() {
        if (!evictions.isEmpty()) {
            synchronized (this) {
                evictions.drainOrphans();
                spreadWork();
            }
        }
    }

    /** Lets the first worker that was blocked and has waited for a processor go on without one, if there is any. */
    synchronized boolean tryRunOutOfTurn() {
        Worker worker = waiting.first;
        while (worker != null && !worker.unblocked) {
            worker = worker.next;
        }
        if (worker != null) {
            stopWaiting(worker);
            letGo(worker);
            worker.extra = true;
            LockSupport.unpark(worker.thread);
        }
        return worker != null;
    }

    private void admit(Job job, boolean fresh) {
        job.fresh = fresh;
        job.standing = fresh ? 0 : Backlog.afterTurn(job.standing);
        if (!fresh) {
            return;
        }
        if (shutdown) {
            throw new RejectedExecutionException("the scheduler has been shut down");
        }
        if (threads.isEmpty()) {
            requireThread();
        }
        if (room != null && !takeRoom()) {
            throw new RejectedExecutionException("the scheduler's queue of new tasks is full");
        }
    }

    private boolean takeRoom() {
        for (int left = room.get(); left > 0; left = room.get()) {
            if (room.compareAndSet(left, left - 1)) {
                return true;
            }
        }
        return false;
    }

    private synchronized void requireThread() {
        if (threads.isEmpty() && !tryStart(idleWorkers.first)) {
            throw new RejectedExecutionException("the scheduler cannot start a thread", threads.refusal());
        }
    }

    private synchronized boolean tryWake(Worker worker) {
        if (worker.idle) {
            if (worker.thread == null && !tryStart(worker)) {
                return false;
            }
            wake(worker);
        }
        return true;
    }

    private synchronized void wakeSearcher() {
        if (hasFreeProcessor && searchers.get() == 0) {
            Worker worker = findIdleWorker();
            if (worker != null) {
                wakeAsSearcher(worker);
            }
        }
    }

    /** Returns an idle worker that has a thread, or null if there is none and none can be made. */
    private Worker findIdleWorker() {
        Worker worker = idleWorkers.first;
        if (worker != null && worker.thread != null) {
            return worker;
        }
        if (threads.mayStart() && tryStart(worker)) {
            return idleWorkers.first;
        }
        while (worker != null && worker.thread == null) {
            worker = worker.next;
        }
        return worker;
    }

    /** Starts the thread of an idle home worker, or given null, of a new spare. It sleeps until it is woken. */
    private boolean tryStart(Worker home) {
        Worker worker = threads.start(this, home);
        if (worker == null) {
            return false;
        }
        stalledSince = 0;
        if (home == null) {
            idleWorkers.addLast(worker);
        }
        return true;
    }

    /** Needs a free processor. */
    private void wakeAsSearcher(Worker worker) {
        worker.searching = true;
        searchers.incrementAndGet();
        wake(worker);
    }

    private void wake(Worker worker) {
        worker.idle = false;
        listOf(worker).remove(worker);
        if (watcher == worker) {
            watcher = null;
        }
        grantOrQueue(worker);
    }

    private WorkerList listOf(Worker idle) {
        return idle.reserved ? reservedWorkers : idleWorkers;
    }

    private void grantOrQueue(Worker worker) {
        if (free.isEmpty()) {
            waiting.addLast(worker);
            processorWanted = true;
            return;
        }
        int preferred = free.lastIndexOf(worker.lastProcessor);
        Processor processor = free.remove(preferred >= 0 ? preferred : free.size() - 1);
        hasFreeProcessor = !free.isEmpty();
        grant(worker, processor);
    }

    private void release(Processor processor) {
        Worker heir = waiting.first;
        if (heir == null) {
            processor.owner = null;
            free.add(processor);
            hasFreeProcessor = true;
        } else {
            stopWaiting(heir);
            grant(heir, processor);
        }
    }

    private void stopWaiting(Worker worker) {
        waiting.remove(worker);
        processorWanted = waiting.first != null;
    }

    private void grant(Worker worker, Processor processor) {
        if (worker.unblocked) {
            letGo(worker);
            busyWithoutProcessor--;
        }
        processor.owner = worker;
        worker.granted = processor;
        worker.rouse();
    }

    /** A worker that was blocked goes on. */
    private void letGo(Worker worker) {
        worker.unblocked = false;
        worker.isHeld = false;
        setNeedy(worker, false);
        backlog.letGo(worker.heldRank);
    }

    private void setNeedy(Worker worker, boolean isNeedy) {
        backlog.needy += Boolean.compare(isNeedy, worker.isNeedy);
        worker.isNeedy = isNeedy;
    }

    private void endExtra(Worker worker) {
        if (worker.extra) {
            worker.extra = false;
            busyWithoutProcessor--;
        }
    }

    /** Wakes those who wait on this monitor for the pool to be idle. */
    private void notifyIfAllFree() {
        if (free.size() == size()) {
            notifyAll();
        }
    }

    /** Makes the idle workers choose again how to sleep. */
    private void nudgeIdleWorkers() {
        for (Worker worker = idleWorkers.first; worker != null; worker = worker.next) {
            worker.rouse();
        }
    }

    private boolean hasQueuedJobs() {
        for (Processor processor : processors) {
            if (processor.mayHaveJobs()) {
                return true;
            }
        }
        return shared.mayHaveJobs() || backlog.ready;
    }

    private boolean hasJobInSlot() {
        for (Processor processor : processors) {
            if (processor.hasNext()) {
                return true;
            }
        }
        return false;
    }

    /** Whether a slot is in use, or another processor has begun a slice since a worker last retired. */
    private boolean othersAreBusy(Processor own) {
        int slices = 0;
        for (Processor processor : processors) {
            slices += processor == own ? 0 : processor.slices();
        }
        boolean changed = slices != slicesAtLastRetirement;
        slicesAtLastRetirement = slices;
        return hasJobInSlot() || changed && shouldSpin();
    }
}
