package kilim.internal.sched;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import kilim.Scheduler;

/**
 * A thread of a {@link WorkerPool}. While it owns a {@link Processor} it runs jobs: its own, then the pool's, then
 * those that it can steal. Without one it sleeps. Unless noted, only its own thread touches it.
 */
public final class Worker implements Runnable {
    private static final long FOREVER = Long.MAX_VALUE;
    /** How many jobs in a row may jump the queue through the processor's slot. */
    private static final int NEXT_BUDGET = 32;
    /** How many slices pass between looks at the shared queue while there is local work. A power of two. */
    private static final int SHARED_INTERVAL = 16;
    /** The same for looks at another processor, whose owner may be stuck in one job. */
    private static final int RESCUE_INTERVAL = 128;
    /** How many waits may end by lingering before the worker looks after the other processors again. */
    private static final int LINGER_BUDGET = 1024;
    private static final int BATCH_SIZE = 128;
    /** The time between visits to other processors, and so the least that a job waits in a slot to be stolen. */
    private static final long VISIT_NANOS = 5_000;
    private static final long POLL_NANOS = 200;
    /** After this many small batches of new jobs in a row, a worker lets the next ones gather for a while. */
    private static final int MAX_SMALL_BATCHES = 8;
    private static final long GATHER_NANOS = 10_000;
    private static final long WATCH_NANOS = 1_000_000;
    private static final long SPARE_LIFE_NANOS = 1_000_000_000;

    final WorkerPool pool;
    /** The jobs that only this thread may run. Any thread adds to it. */
    final RunQueue pinned = new RunQueue();
    final boolean spare;

    /** Written under the pool's monitor: the thread, or null while there is none. */
    volatile Thread thread;
    /** Written under the pool's monitor: whether it is among the pool's idle workers. */
    volatile boolean idle = true;
    /** Written under the pool's monitor: a processor that it has been given and has not noticed yet. */
    volatile Processor granted;
    /** Its thread's. */
    NativeCaches caches;
    /** The processor that it owns or last owned. */
    Processor lastProcessor;
    /** Whether it counts among the pool's searchers. Whoever grants a processor may set it. */
    boolean searching;

    // The pool's monitor guards these.
    Worker previous;
    Worker next;
    /** Links the workers that have an {@link #orphan}. */
    Worker nextEvicted;
    /** Its job was blocked and can go on, so the pool is not idle. */
    boolean unblocked;
    /** It runs its job without a processor. */
    volatile boolean extra;
    /** Since when it has been blocked with a pinned job waiting, or 0. */
    long pinnedWaitSince;
    /** Its thread is kept for its pinned jobs, since any other job might hold it. Only that thread writes it. */
    boolean reserved;
    /** What the {@link Backlog} counts it under while it is blocked. */
    int heldRank;
    int evictedRank;
    /** Whether it counts among the backlog's {@link Backlog#needy}. */
    boolean isNeedy;
    /** The processor that it had when it was evicted, which the pool has replaced; or null. */
    volatile Processor orphan;
    /** Whether it is blocked or evicted, and whether the {@link Census}, which reads without order, has seen so. */
    boolean isHeld;
    boolean isCounted;

    // Only the monitor touches these: the processor time that it had used when it was last looked at, and when.
    long cpuSeen;
    long cpuSeenAt;

    private final Object[] batch = new Object[BATCH_SIZE];
    private final int[] slicesSeen;
    private final AtomicInteger pins = new AtomicInteger();
    /** Where it sleeps, if not in {@code park}. Wakers read it. */
    private volatile Scheduler.EventSource sleepingIn;
    /** Set by wakers, in case they come before {@link #sleepingIn} is. */
    private volatile boolean roused;
    private Processor processor;
    private Job running;
    private int queueJumps;
    private int spinFailures;
    private int lingers;
    private int lingerFailures;
    private int smallBatches;
    private int lastRescued;
    private long lastVisit;

    Worker(WorkerPool pool, Processor home) {
        this.pool = pool;
        this.slicesSeen = new int[pool.size()];
        this.lastProcessor = home;
        this.spare = home == null;
    }

    /** The worker of the calling thread, or null. */
    public static Worker current() {
        Seat seat = Seat.current();
        return seat == null ? null : seat.worker;
    }

    /** Nothing here allocates once the thread is known, but if an error does come, the worker goes on. */
    @Override
    public void run() {
        while (true) {
            try {
                Seat.own().worker = this;
                caches = Seat.own().caches;
                lastVisit = System.nanoTime() - VISIT_NANOS;
                while (sleep()) {
                    pool.watchWorkers();
                    runAvailable();
                    pool.retire(this, giveUpProcessor());
                }
                Seat.vacate();
                return;
            } catch (Throwable failure) {
                pool.report(this, failure);
                LockSupport.parkNanos(WATCH_NANOS);
            }
        }
    }

    /** The job whose slice it is in, or null. */
    public Job runningJob() {
        return running;
    }

    /** The index of the processor that it owns or last owned. */
    public int processorIndex() {
        return lastProcessor.index;
    }

    /** Counts the jobs that are pinned to this thread, which must not end under them. Any thread may call it. */
    public void countPin(int change) {
        pins.addAndGet(change);
    }

    /** Whether {@link #linger} may pay for a job. */
    public static boolean expectsOutsider(Job job) {
        return job.wokenFromOutside;
    }

    /**
     * Spins within a job that is about to wait, for as long as this worker has nothing else to do. A thread that talks
     * to the job then reaches it without the queues.
     *
     * @return whether the wait is over
     */
    public boolean linger(Job job, BooleanSupplier isOver) {
        if (job != running || processor == null || !pool.shouldSpin() || ++lingers % LINGER_BUDGET == 0) {
            return false;
        }
        long limit = Spinning.budget(lingerFailures);
        long start = System.nanoTime();
        for (long spun = 0; !isOver.getAsBoolean(); spun = Spinning.step(start)) {
            if (spun >= limit || hasOtherWork()) {
                lingerFailures = spun < limit ? lingerFailures : Spinning.count(lingerFailures, false, spun);
                job.wokenFromOutside = false;
                return false;
            }
        }
        lingerFailures = 0;
        return true;
    }

    /** Whether its pool's user counts on one job running at a time. */
    public boolean isSerial() {
        return pool.isSerial;
    }

    /** Lets another thread have the processor while the running job blocks this one. */
    public void beginBlocking() {
        pool.block(this, giveUpProcessor());
    }

    /** Says that the blocked job can go on. Any thread may call it, once for each blocking and before its end. */
    public void markUnblocked() {
        pool.markUnblocked(this);
    }

    /** Whether {@link #findStall} may have anything to do. */
    public boolean isShortOfThreads() {
        return pool.backlog.crowded || pinned.mayHaveJobs() || pool.wasRefusedThread();
    }

    /**
     * Looks after the pool while this thread is blocked, since it may have no other.
     *
     * @param endsByItself whether the wait will end even if no other job runs
     * @return why the wait should be given up, or null
     */
    public String findStall(boolean endsByItself) {
        return pool.findStall(this, endsByItself);
    }

    /** How soon to call {@link #findStall} again. */
    public long stallCheckNanos() {
        return pool.stallCheckNanos();
    }

    /**
     * Waits for a processor, so that no more jobs run at once than the pool has. The {@link Monitor} finds one
     * if their owners are blocked, perhaps on a lock that this job holds.
     *
     * @param stalled whether the wait was given up
     */
    public void endBlocking(boolean stalled) {
        pool.unblock(this, stalled);
        boolean interrupted = false;
        while (granted == null && !extra) {
            LockSupport.park(pool);
            interrupted |= Thread.interrupted();
        }
        if (granted != null) {
            takeGranted();
            processor.countSlice();
        }
        pool.watchWorkers();
        pool.spreadWork();
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Queues a job that this thread has started, woken or run. Returns false if it has no processor to put it in. */
    boolean accept(Job job) {
        if (orphan != null || processor == null && (sleepingIn == null || !tryLeaveSleep())) {
            return false;
        }
        if (pool.size() == 1) {
            pool.shared.push(job); // one queue, so that jobs run in the order of their arrival
        } else if (job == running || running == null) {
            // This worker is about to look for work itself, so one job needs no helper.
            if (running != null) {
                takeShared(false);
            }
            if (processor.push(job) > 1 || processor.hasNext()) {
                pool.requestSearcher();
            } else if (running != null) {
                rescue(); // the job yields, and has no one here to yield to
            }
        } else {
            Job queued = job.fresh ? job : processor.swapNext(job);
            if (queued != null) {
                processor.push(queued);
                pool.requestSearcher();
            } else {
                pool.requestWatcher(processor);
            }
        }
        return true;
    }

    /** Ends the current or the next sleep. Any thread may call it. */
    void rouse() {
        Thread own = thread;
        if (own != Thread.currentThread()) {
            roused = true;
            LockSupport.unpark(own);
            Scheduler.EventSource source = sleepingIn;
            if (source != null) {
                try {
                    source.wakeup();
                } catch (Throwable failure) {
                    own.interrupt(); // which ends a select too
                    pool.report(source, failure);
                }
            }
        }
    }

    private boolean hasOtherWork() {
        return processor.hasNext() || processor.mayHaveJobs() || pinned.mayHaveJobs() || pool.shared.mayHaveJobs()
                || pool.isProcessorWanted();
    }

    private void takeGranted() {
        processor = granted;
        lastProcessor = processor;
        granted = null;
    }

    private Processor giveUpProcessor() {
        Processor owned = processor;
        processor = null;
        return owned;
    }

    /** Runs jobs until there are none or another thread needs the processor. */
    private void runAvailable() {
        boolean first = true;
        do {
            Job job = findJob(first);
            if (job == null) {
                break;
            }
            if (searching) {
                searching = false;
                pool.foundWork();
            } else if (first) {
                pool.spreadWork(); // it may have been the watcher, or have inherited a processor with jobs
            }
            first = false;
            runSlice(job);
        } while (processor != null && orphan == null && !pool.isProcessorWanted());
    }

    private Job findJob(boolean isFirst) {
        if ((reserved || pins.get() > 0) && pool.updateReservation(this, pins.get() > 0)) {
            return isFirst || !pool.areJobsQueued() ? pinned.poll() : null; // the others need the processor in turn
        }
        if (pool.backlog.crowded) {
            return fromBacklog();
        }
        Job job = nextJob();
        return job != null ? job : search();
    }

    /** Lets the backlog choose among all the queued jobs. */
    private Job fromBacklog() {
        pool.deferAll();
        Job job = (processor.countSlice() & 1) == 0 ? takePinned() : null;
        job = job != null ? job : pool.takeDeferred();
        return job != null ? job : takePinned();
    }

    private void runSlice(Job job) {
        pool.beforeSlice(job);
        running = job;
        try {
            job.run();
        } catch (Throwable failure) {
            pool.report(job, failure);
        }
        running = null;
        Thread.interrupted(); // one job's interrupt is not for the next
    }

    private Job nextJob() {
        int slice = processor.countSlice();
        // Pinned jobs and the others take turns.
        Job job = (slice & 1) == 0 ? takePinned() : null;
        if (job != null) {
            return job;
        }
        if ((slice & (SHARED_INTERVAL - 1)) == 1) {
            takeShared(false);
            if ((slice & (RESCUE_INTERVAL - 1)) == 1) {
                rescue();
            }
        }
        if (queueJumps < NEXT_BUDGET) {
            job = processor.takeNext();
            if (job != null) {
                queueJumps++;
                return job;
            }
        }
        queueJumps = 0;
        job = processor.poll();
        if (job == null) {
            job = processor.takeNext();
        }
        if (job == null) {
            job = smallBatches < MAX_SMALL_BATCHES ? takeShared(true) : gather();
        }
        return job != null ? job : takePinned();
    }

    /** A worker that always has work never searches, so now and then it relieves one that is stuck in a job. */
    private void rescue() {
        lastRescued = (lastRescued + 1) % pool.size();
        Processor victim = pool.processors[lastRescued];
        if (victim != processor && isStuck(victim)) {
            Job job = victim.takeNext();
            if (job != null) {
                processor.push(job);
                pool.requestSearcher();
            }
            takeFrom(victim, false);
        }
    }

    /** Whether a processor has begun no slice since this worker last asked. */
    private boolean isStuck(Processor other) {
        int slices = other.slices();
        boolean same = slicesSeen[other.index] == slices;
        slicesSeen[other.index] = slices;
        return same;
    }

    /**
     * A thread is starting jobs about as fast as this one runs them, and taking each as it comes would cost both a
     * cache miss. If waiting brings no batch, that thread waits for each job, so the worker stops doing this.
     */
    private Job gather() {
        if (!Spinning.HELPS || !pool.shouldSpin()) {
            return takeShared(true);
        }
        Spinning.pause(GATHER_NANOS);
        Job job = takeShared(true);
        if (!processor.mayHaveJobs()) {
            smallBatches = -BATCH_SIZE;
        }
        return job;
    }

    private Job takePinned() {
        Job job = pinned.poll();
        if (job != null) {
            pool.spreadWork();
        }
        return job;
    }

    private Job takeShared(boolean returnFirst) {
        if (pool.size() == 1) {
            return returnFirst ? pool.shared.poll() : null;
        }
        return takeFrom(pool.shared, returnFirst);
    }

    /** Moves a batch of jobs into this worker's processor, but for the first if that is to be returned. */
    private Job takeFrom(RunQueue source, boolean returnFirst) {
        int count = source.pollHalf(batch);
        if (count == 0) {
            return null;
        }
        int from = returnFirst ? 1 : 0;
        if (count > from) {
            processor.pushAll(batch, from, count);
            pool.requestSearcher();
        }
        Job first = (Job) batch[0];
        batch[0] = null;
        if (source == pool.shared && returnFirst) {
            smallBatches = !first.fresh || count == BATCH_SIZE ? 0 : Math.min(smallBatches + 1, MAX_SMALL_BATCHES);
        }
        return first;
    }

    /** Looks for work elsewhere, and keeps looking for as long as that tends to pay. */
    private Job search() {
        if (!searching && !pool.trySearch()) {
            return null;
        }
        searching = true;
        long limit = pool.shouldSpin() ? Spinning.budget(spinFailures) : 0;
        long start = System.nanoTime();
        long now = start;
        while (true) {
            boolean last = now - start >= limit || pool.isProcessorWanted() || pool.backlog.crowded;
            Job job = takeShared(true);
            if (job == null) {
                job = takePinned();
            }
            // Other processors get few visits, as each one takes a cache line from a busy worker.
            if (job == null && (last || now - lastVisit >= VISIT_NANOS)) {
                job = steal(now - lastVisit >= VISIT_NANOS);
                lastVisit = now;
                spinFailures = job == null ? spinFailures : 0;
            }
            if (job != null || last) {
                spinFailures = now == start ? spinFailures : Spinning.count(spinFailures, job != null, now - start);
                return job;
            }
            now = Spinning.pause(POLL_NANOS);
        }
    }

    private Job steal(boolean slotsToo) {
        Processor[] all = pool.processors;
        for (int i = 1; i < all.length; i++) {
            Job job = takeFrom(all[(processor.index + i) % all.length], true);
            if (job != null) {
                return job;
            }
        }
        for (Processor victim : all) {
            Job job = isStuck(victim) && slotsToo ? victim.takeNext() : null;
            if (job != null) {
                return job;
            }
        }
        return null;
    }

    /** Sleeps until it has a processor. Returns false if the thread should end instead. */
    private boolean sleep() {
        long start = System.nanoTime();
        for (roused = false; processor == null && granted == null; roused = false) {
            long waited = System.nanoTime() - start;
            long nanos = FOREVER;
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
        if (processor == null) {
            takeGranted();
        }
        return true;
    }

    private void doze(long nanos) {
        Thread.interrupted();
        for (Scheduler.EventSource source : pool.eventSources) {
            if (!reserved && dozeIn(source, nanos)) {
                return;
            }
        }
        if (nanos == FOREVER) {
            LockSupport.park(pool);
        } else {
            LockSupport.parkNanos(pool, nanos);
        }
    }

    private boolean dozeIn(Scheduler.EventSource source, long nanos) {
        try {
            if (!source.acquire()) {
                return false;
            }
            sleepingIn = source;
            source.awaitEvents(roused ? 0 : nanos);
        } catch (OutOfMemoryError passing) {
            pool.report(source, passing);
        } catch (Throwable failure) {
            pool.removeEventSource(source);
            pool.report(source, failure);
        } finally {
            sleepingIn = null;
        }
        return true;
    }

    private boolean tryLeaveSleep() {
        pool.offerProcessor(this);
        if (granted == null) {
            return false;
        }
        takeGranted();
        return true;
    }
}
