package kilim;

import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;

/**
 * The right to run tasks, with the queue that goes with it. A pool has one for each task that may run at once. The
 * worker that holds it adds tasks, and any worker may take them.
 *
 * <p>The task that was woken last waits in a slot of its own and runs next, while its message is still in the cache.
 */
@SuppressWarnings("rawtypes")
final class Seat extends RunQueue {
    private static final AtomicReferenceFieldUpdater<Seat, Task> NEXT =
            AtomicReferenceFieldUpdater.newUpdater(Seat.class, Task.class, "next");
    private static final AtomicIntegerFieldUpdater<Seat> SLICES =
            AtomicIntegerFieldUpdater.newUpdater(Seat.class, "slices");

    final int index;

    private volatile Task next;
    /** Written by the holder. Others read it to see whether the holder is stuck in one task. */
    private volatile int slices;

    Seat(int index) {
        this.index = index;
    }

    /** Returns the task that was in the slot, or null. */
    Task<?> swapNext(Task<?> task) {
        return NEXT.getAndSet(this, task);
    }

    Task<?> takeNext() {
        return next == null ? null : swapNext(null);
    }

    boolean hasNext() {
        return next != null;
    }

    int countSlice() {
        int count = slices + 1;
        SLICES.lazySet(this, count);
        return count;
    }

    int slices() {
        return slices;
    }
}
