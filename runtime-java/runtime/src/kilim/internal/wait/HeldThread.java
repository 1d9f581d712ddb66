package kilim.internal.wait;

import java.util.concurrent.RejectedExecutionException;
import kilim.Event;
import kilim.EventPublisher;
import kilim.internal.frames.StackRoom;
import kilim.internal.sched.Seat;
import kilim.internal.sched.Worker;

/**
 * A wait during which a strand blocks its thread: a pause that cannot unwind, or a method that is not pausable. A
 * built-in scheduler gives the worker's processor to a spare thread meanwhile, and a custom one is told through its
 * hooks.
 *
 * <p>A pause goes through the same states as one that unwinds. Only the wake-up differs: it comes here, and not to the
 * scheduler's queue. Any other wait lies within a slice.
 */
final class HeldThread extends ThreadWaiter {
    /** What is waited for within a slice, or null for a pause. */
    final Object awaited;
    /** What is waited for in either case, if that is one of the runtime's waits; or null. */
    final Wait wait;

    /** Null for a task's listener. */
    private final Strand owner;
    /** Null unless the thread is a worker that is to give up its processor. */
    private final Worker worker;
    private final boolean hasCustomScheduler;
    /** The wait that this one has put aside, as when a user's lock is built on another. */
    private HeldThread outer;
    private boolean stalled;
    /** Whether it has begun, and its scheduler has not been told that it can go on. The monitor guards it. */
    private boolean blocked;

    private HeldThread(Strand owner, Object awaited, Wait wait, boolean wantsSpare) {
        Worker current = Worker.current();
        boolean onWorker = current != null && current.runningJob() != null;
        this.owner = owner;
        this.awaited = awaited;
        this.wait = wait;
        worker = onWorker && (wantsSpare || !current.isSerial()) ? current : null;
        hasCustomScheduler = !onWorker && owner != null;
        if (owner != null) {
            owner.ownExtras();
        }
    }

    /**
     * Prepares for a wait in a method that is not pausable. One such as {@code joinb} wants no spare, and gets none on
     * a scheduler with one thread, so that no other task runs in the middle of it.
     */
    static ThreadWaiter forWait(Object awaited, boolean wantsSpare) {
        StackRoom.require();
        return Seat.runningJob() == null
                ? new ThreadWaiter()
                : new HeldThread(Strands.task(), awaited, awaited instanceof Wait ? (Wait) awaited : null, wantsSpare);
    }

    /** Ends the strand's slice, and blocks until its next one begins. The wait is null for a bare pause. */
    static void pause(Strand strand, Wait wait) {
        HeldThread held = new HeldThread(strand, null, wait, true);
        boolean mayGiveUp = strand.armedTimeout() == null;
        held.enter();
        Phases.change(strand, 0, Phases.HOLDS_THREAD);
        Slices.settle(strand);
        held.leaveScheduler();
        String stall = null;
        while (!held.isServed()) {
            stall = held.parkUnlessStalled(Waits.FOREVER, NO_INTERRUPT, mayGiveUp);
            if (stall != null && Phases.claim(strand)) {
                held.release();
            } else {
                stall = null;
                mayGiveUp = false;
            }
        }
        held.stalled = stall != null;
        held.rejoinScheduler();
        Phases.continueOnHeldThread(strand);
        held.exit();
        if (stall != null) {
            throw new RejectedExecutionException(stall);
        }
    }

    /** Lets a paused strand go on. Whoever has claimed it calls this. */
    void release() {
        if (worker != null) {
            worker.markUnblocked();
        }
        tell(Host.UNBLOCKED);
        onEvent(null, null);
    }

    @Override
    void begin() {
        enter();
        if (worker != null) {
            worker.markUnblocked(); // nothing will say when it can go on, so the scheduler is not idle meanwhile
        }
        synchronized (this) {
            blocked = true;
        }
        leaveScheduler();
    }

    @Override
    void end() {
        tellUnblocked();
        rejoinScheduler();
        exit();
    }

    @Override
    String blockOnce(Wait blocker, long nanos, int heeds, boolean mayGiveUp) {
        begin();
        String stall = parkUnlessStalled(nanos, heeds, mayGiveUp);
        stalled = stall != null;
        end();
        return stall;
    }

    /** The waker tells a custom scheduler, so that it knows at once. */
    @Override
    void wake(EventPublisher publisher, Event event) {
        if (hasCustomScheduler) {
            tellUnblocked();
        }
        super.wake(publisher, event);
    }

    private synchronized void tellUnblocked() {
        if (blocked) {
            blocked = false;
            tell(Host.UNBLOCKED);
        }
    }

    private void enter() {
        outer = owner == null ? null : owner.extras.heldThread;
        if (outer != null) {
            outer.end();
        }
        if (owner != null) {
            owner.extras.heldThread = this;
        }
    }

    private void exit() {
        if (owner != null) {
            owner.extras.heldThread = null;
        }
        if (outer != null) {
            outer.begin();
        }
    }

    private void leaveScheduler() {
        if (worker != null) {
            worker.beginBlocking();
        }
        tell(Host.BEFORE_BLOCKING);
    }

    private void rejoinScheduler() {
        if (worker != null) {
            worker.endBlocking(stalled);
        }
        tell(Host.AFTER_BLOCKING);
    }

    private String parkUnlessStalled(long nanos, int heeds, boolean mayGiveUp) {
        Object blocker = wait != null ? wait : owner;
        if (worker == null) {
            park(blocker, nanos, heeds);
            return null;
        }
        long start = System.nanoTime();
        for (long left = nanos; !isServed() && left > 0 && !isCutShort(heeds);) {
            String stall = findStall();
            if (stall != null && mayGiveUp) {
                return stall;
            }
            park(blocker, Math.min(left, worker.stallCheckNanos()), heeds);
            left = nanos - (System.nanoTime() - start);
        }
        return null;
    }

    private String findStall() {
        try {
            String stall = worker.isShortOfThreads() ? worker.findStall(wait != null && !wait.needsTasks(0)) : null;
            return stall == null ? null
                                 : (owner == null ? "a listener" : owner) + " waits while it holds " + thread.getName()
                                           + ", and " + stall + ". A task holds its thread beneath a proxy or other "
                                           + "unwoven code, in a generator, and with a JDK lock.";
        } catch (OutOfMemoryError full) {
            return null;
        }
    }

    private void tell(int hook) {
        if (hasCustomScheduler) {
            Strand.host.tell(owner, hook);
        }
    }
}
