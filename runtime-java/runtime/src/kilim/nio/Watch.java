package kilim.nio;

import static java.nio.channels.SelectionKey.OP_ACCEPT;
import static java.nio.channels.SelectionKey.OP_CONNECT;
import static java.nio.channels.SelectionKey.OP_READ;
import static java.nio.channels.SelectionKey.OP_WRITE;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.nio.channels.AsynchronousCloseException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import kilim.Pausable;
import kilim.Task;
import kilim.internal.wait.Wait;
import kilim.internal.wait.Waiter;
import kilim.internal.wait.Waits;

/**
 * Where a channel's readiness meets the tasks that wait for it: one for input and one for output.
 *
 * <p>Changing a key's interest costs a system call, so interest in input stays on after it fires, in the hope that the
 * task will be waiting again before more arrives. It goes off only when it fires with nobody waiting.
 *
 * <pre>
 *     waiting task                               polling thread
 *     set the waiter                             clear the bit in armed
 *     if the bit in armed is clear, ask for it   if there is a waiter, set the bit again
 * </pre>
 *
 * Both sides write before they read, and both fields are volatile, so at least one sees the other.
 */
final class Watch {
    private static final int INPUT_OPS = OP_READ | OP_ACCEPT;
    private static final int OUTPUT_OPS = OP_WRITE | OP_CONNECT;
    /** Beside an operation: draining ends the wait. */
    private static final int IDLE = OP_ACCEPT << 1;

    private static final AtomicReferenceFieldUpdater<Direction, Waiter> WAITER =
            AtomicReferenceFieldUpdater.newUpdater(Direction.class, Waiter.class, "waiter");

    final SelectableChannel channel;

    /** Null unless the channel is a listener's. A user can reach any other, and close it without telling the poller. */
    final Listener listener;

    /** Null until the channel is registered. Only the polling thread uses it. */
    SelectionKey key;

    /** The next in the poller's list of ready watches. Only the polling thread uses it. */
    Watch nextReady;

    /** Where an accepted connection is counted, or null. */
    volatile Admissions admissions;

    /** Runs after the channel has closed, perhaps more than once; or null. */
    volatile Runnable afterClose;

    /** Set before anything that can fail, so that the poller finishes a close that an {@code Error} cut short. */
    volatile boolean closing;

    private final NioSelectorScheduler nio;
    private final Poller poller;
    private final Direction input = new Direction();
    private final Direction output = new Direction();

    /** The key's interest. Only the polling thread writes it. */
    private volatile int armed;

    /** The wait in one direction. Its item is the operation. */
    private final class Direction extends Wait {
        /** Who waits, or null. Whoever takes it out wakes it. */
        volatile Waiter waiter;

        /** One that was taken out and that an {@code Error} kept from being woken, or null. */
        private volatile Waiter owed;

        /** What the task waits for, and whether draining ends the wait. Written before the task is. */
        private int operation;
        private boolean idle;

        /** Whether the last wake-up came from a worker's poll. Written before the task is taken out. */
        private boolean wokenByWorker;

        int wanted() {
            return waiter == null ? 0 : operation;
        }

        boolean wake(boolean byWorker) {
            wokenByWorker = byWorker;
            Waiter taken = WAITER.getAndSet(this, null);
            if (taken == null) {
                return false;
            }
            try {
                taken.wake();
            } catch (Error failure) {
                owed = taken;
                poller.damaged = true;
                throw failure;
            }
            return true;
        }

        void repay() {
            Waiter late = owed;
            if (late != null) {
                late.wake();
                owed = null;
            }
        }

        @Override
        protected Object enter(Waiter caller, Object item) {
            if (waiter == null) {
                operation = (Integer) item & ~IDLE;
                idle = ((Integer) item & IDLE) != 0;
            }
            if (!WAITER.compareAndSet(this, null, caller)) {
                throw new IllegalStateException("another task already waits for " + this);
            }
            try {
                if ((armed & operation) == 0) {
                    poller.serve(((Task<?>) caller.strand()).getScheduler());
                    poller.update(Watch.this);
                }
            } catch (Throwable failure) {
                waiter = null;
                throw failure;
            }
            return null;
        }

        @Override
        protected boolean isOver(Waiter caller) {
            return waiter != caller || !isOpen() || idle && isDraining();
        }

        @Override
        protected Object leave(Waiter caller) {
            if (waiter == caller && WAITER.compareAndSet(this, caller, null)) {
                return null;
            }
            if (wokenByWorker) {
                poller.noteProgress();
            }
            return DONE;
        }

        @Override
        protected boolean needsTasks(int depth) {
            return false;
        }

        @Override
        public String toString() {
            return (this == input ? "input on " : "output on ") + channel;
        }
    }

    Watch(NioSelectorScheduler nio, SelectableChannel channel, Listener listener) {
        this.nio = nio;
        this.channel = channel;
        this.listener = listener;
        poller = nio.poller;
    }

    boolean isOpen() {
        return !closing && channel.isOpen();
    }

    boolean hasWaiter() {
        return input.waiter != null || output.waiter != null;
    }

    boolean isDraining() {
        return nio.admissions.isDraining();
    }

    /**
     * Pauses until the channel may be ready for an operation.
     *
     * @param timeoutMillis 0 for no limit
     * @param idle whether draining ends the wait
     * @return false if the time ran out
     */
    boolean await(int operation, long timeoutMillis, boolean idle) throws Pausable, IOException {
        if ((channel.validOps() & operation) == 0) {
            throw new IllegalStateException("this kind of channel can never be ready for that: " + channel);
        }
        Object woken = Waits.await((operation & INPUT_OPS) != 0 ? input : output, idle ? operation | IDLE : operation,
                timeoutMillis == 0 ? Waits.FOREVER : MILLISECONDS.toNanos(timeoutMillis));
        if (!isOpen()) {
            throw new AsynchronousCloseException();
        }
        return woken != null;
    }

    /** Resumes a task that waits between messages, now that the selector drains. Any thread may call it. */
    void endIdleWait() {
        if (input.waiter != null && input.idle) {
            input.wake(false);
        }
    }

    /** For the polling thread: resumes the tasks that waited for some operations. */
    void fire(int ready, boolean byWorker) {
        int unwanted = 0;
        if ((ready & INPUT_OPS) != 0 && !input.wake(byWorker)) {
            unwanted = INPUT_OPS;
        }
        if ((ready & OUTPUT_OPS) != 0) {
            output.wake(byWorker);
            unwanted |= OUTPUT_OPS; // a socket is nearly always writable
        }
        if (unwanted != 0) {
            armed &= ~unwanted;
            arm();
        }
    }

    /** For the polling thread: adds what the waiters want to the key's interest. */
    void arm() {
        int wantedOutput = output.wanted();
        armed = (wantedOutput == 0 ? armed : armed & INPUT_OPS) | input.wanted() | wantedOutput;
        key.interestOps(armed);
    }

    /** For the polling thread: does again whatever an {@code Error} may have cut short. */
    void repair() {
        key.interestOps(0); // the JDK passes on only a change
        arm();
        finishWakes();
    }

    /** For the polling thread: resumes or replaces the tasks that an {@code Error} has left behind. */
    void finishWakes() {
        input.repay();
        output.repay();
        if (listener != null) {
            listener.repair();
        }
    }

    /** Closes the channel, fails its waiters, and has the poller let go of it. Any thread may call it. */
    IOException close() {
        closing = true;
        try {
            IOException failure = closeAndWake();
            if (channel.isRegistered()) {
                poller.update(this); // the descriptor stays open until the next poll
            } else {
                poller.adopt(this);
            }
            return failure;
        } catch (Error failure) {
            poller.damaged = true;
            poller.requestRepair();
            throw failure;
        }
    }

    /** If this throws, calling it again finishes the job. */
    IOException closeAndWake() {
        IOException failure = null;
        if (channel.isOpen()) {
            Headroom.check();
            try {
                channel.close();
            } catch (IOException e) {
                failure = e;
            }
        }
        input.repay();
        output.repay();
        input.wake(false);
        output.wake(false);
        Runnable action = afterClose;
        if (action != null) {
            action.run();
        }
        if (admissions != null) {
            admissions.remove(this);
        }
        return failure;
    }
}
