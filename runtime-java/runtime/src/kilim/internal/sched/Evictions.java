package kilim.internal.sched;

/**
 * The workers that the {@link Monitor} has found blocked without their having said so. Such a worker may be adding a
 * job to its processor at any moment, so it keeps that as an <em>orphan</em>, and its pool gets a new one. The pool's
 * monitor guards all but {@link #isEmpty}.
 */
final class Evictions {
    private final RunQueue shared;
    private final Backlog backlog;
    private volatile Worker first;

    Evictions(RunQueue shared, Backlog backlog) {
        this.shared = shared;
        this.backlog = backlog;
    }

    boolean isEmpty() {
        return first == null;
    }

    void add(Worker worker, Processor orphan, Job job) {
        worker.orphan = orphan;
        worker.nextEvicted = first;
        first = worker;
        worker.evictedRank = backlog.hold(job);
        worker.isHeld = true;
        worker.isCounted = false;
        worker.cpuSeenAt = 0;
    }

    /** Returns whether the worker was evicted. It then has no processor to give back. */
    boolean remove(Worker worker) {
        if (worker.orphan == null) {
            return false;
        }
        Worker before = null;
        for (Worker each = first; each != worker; each = each.nextEvicted) {
            before = each;
        }
        if (before == null) {
            first = worker.nextEvicted;
        } else {
            before.nextEvicted = worker.nextEvicted;
        }
        worker.orphan.drainTo(shared);
        worker.orphan = null;
        worker.nextEvicted = null;
        worker.isHeld = false;
        backlog.letGo(worker.evictedRank);
        return true;
    }

    /** Passes on the jobs that have come to the orphans. */
    void drainOrphans() {
        for (Worker worker = first; worker != null; worker = worker.nextEvicted) {
            worker.orphan.drainTo(shared);
        }
    }
}
