package kilim.internal.sched;

import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;

/**
 * A logical processor: the right to run jobs, with its local queue. A pool has one for each job that may run at once.
 * The worker that owns it adds jobs, and any worker may take them.
 *
 * <p>The job that was woken last waits in a slot of its own and runs next, while its message is still in the cache.
 */
final class Processor extends RunQueue {
    private static final AtomicReferenceFieldUpdater<Processor, Job> NEXT =
            AtomicReferenceFieldUpdater.newUpdater(Processor.class, Job.class, "next");
    private static final AtomicIntegerFieldUpdater<Processor> SLICES =
            AtomicIntegerFieldUpdater.newUpdater(Processor.class, "slices");

    final int index;
    /** The worker that has been granted it, or null. Written under the pool's monitor. */
    volatile Worker owner;

    private volatile Job next;
    /** Written by the owner. Others read it to see whether the owner is stuck in one job. */
    private volatile int slices;

    Processor(int index) {
        this.index = index;
    }

    /** Returns the job that was in the slot, or null. Only the owner calls it, so an empty slot needs no fence. */
    Job swapNext(Job job) {
        if (next != null) {
            return NEXT.getAndSet(this, job);
        }
        NEXT.lazySet(this, job);
        return null;
    }

    Job takeNext() {
        return next == null ? null : NEXT.getAndSet(this, null);
    }

    void drainTo(RunQueue other) {
        for (Job job = hasNext() ? takeNext() : poll(); job != null; job = poll()) {
            other.push(job);
        }
    }

    boolean hasNext() {
        return next != null;
    }

    int countSlice() {
        int count = slices + 1;
        SLICES.lazySet(this, count);
        return count;
    }

    /** Orders the owner's earlier stores before its later loads. */
    void fence() {
        SLICES.getAndAdd(this, 0);
    }

    int slices() {
        return slices;
    }
}
