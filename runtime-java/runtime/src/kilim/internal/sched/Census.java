package kilim.internal.sched;

import java.util.HashSet;
import java.util.Set;

/** Looks at the threads that jobs hold, and logs each place that holds too many, once. Only the monitor touches it. */
final class Census {
    private static final int TOO_MANY = 100;
    private static final double BUSY_PROCESSORS = 0.5;
    /** Stack traces stop the JVM, so it takes a few at a time, and ever more seldom while they show nothing new. */
    private static final int TRACES_AT_ONCE = 128;
    private static final long FIRST_PAUSE_NANOS = 20_000_000;
    private static final long LONGEST_PAUSE_NANOS = 10_000_000_000L;

    private final WorkerPool pool;
    private final WorkerPool.Owner owner;
    private final Set<String> reported = new HashSet<>();
    private long lookedAt = System.nanoTime() - FIRST_PAUSE_NANOS;
    private long pause = FIRST_PAUSE_NANOS;
    private long holdsSeen;
    private int next;

    Census(WorkerPool pool, WorkerPool.Owner owner) {
        this.pool = pool;
        this.owner = owner;
    }

    /** Returns whether there is more to look at. */
    boolean look() {
        long holds = pool.holdsIfOver(TOO_MANY);
        if (holds == 0 || holds == holdsSeen) {
            return false;
        }
        if (System.nanoTime() - lookedAt < pause) {
            return true;
        }
        Worker[] workers = pool.workers();
        int known = reported.size();
        int traces = 0;
        for (int i = 0; i < workers.length && traces < TRACES_AT_ONCE; i++) {
            next = (next + 1) % workers.length;
            if (workers[next].isHeld && !workers[next].isCounted) {
                workers[next].isCounted = true;
                traces++;
                report(workers[next], "more than " + TOO_MANY + " threads are held");
            }
        }
        pause = reported.size() > known ? FIRST_PAUSE_NANOS : Math.min(2 * pause, LONGEST_PAUSE_NANOS);
        lookedAt = System.nanoTime();
        holdsSeen = traces < TRACES_AT_ONCE ? holds : 0;
        return true;
    }

    /** Logs, once, that jobs are kept back with no end in sight. */
    void reportLimit() {
        if (reported.add("the limit")) {
            String problem = "tasks cannot run, since " + pool.heldThreads() + " threads are held, against a limit of "
                             + pool.backlog.limit + " (kilim.Scheduler.maxSpareThreads), and none is being let go of. "
                             + "Raise the limit, or let tasks queue on a PausableSemaphore before they block.";
            pool.report("the scheduler", new Warning(problem, new StackTraceElement[0]));
        }
    }

    /** Logs where a worker is blocked, unless that place has been logged. */
    void report(Worker worker, String problem) {
        Job job = worker.runningJob();
        Thread thread = worker.thread;
        if (job == null || thread == null) {
            return;
        }
        StackTraceElement[] trace = thread.getStackTrace();
        String place = owner.explainHold(job, trace);
        if (place != null && worker.runningJob() == job && reported.add(place)) {
            pool.report(job, new Warning(problem + ", and a task " + place, trace));
        }
    }

    /**
     * Whether the evicted workers have been computing since the last call. A busy machine can make a worker that
     * computes look blocked, and replacing each in turn would only make it busier.
     */
    boolean areEvictedBusy(CpuClock clock) {
        double inUse = 0;
        long now = System.nanoTime();
        for (Worker worker : pool.evictions.isEmpty() ? new Worker[0] : pool.workers()) {
            Thread thread = worker.thread;
            if (worker.orphan != null && thread != null && thread.getState() == Thread.State.RUNNABLE) {
                long cpu = clock.of(thread);
                inUse += worker.cpuSeenAt == 0 ? 0 : (double) (cpu - worker.cpuSeen) / (now - worker.cpuSeenAt);
                worker.cpuSeen = cpu;
                worker.cpuSeenAt = now | 1;
            }
        }
        return inUse >= BUSY_PROCESSORS;
    }
}
