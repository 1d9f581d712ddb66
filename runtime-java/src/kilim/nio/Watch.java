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
import java.util.concurrent.atomic.AtomicReference;
import kilim.KilimException;
import kilim.Pausable;
import kilim.PauseReason;
import kilim.Task;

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

    final SelectableChannel channel;

    /** Whether a user can reach the channel, and so close it without telling the poller. */
    final boolean exposed;

    /** Null until the channel is registered. Only the polling thread uses it. */
    SelectionKey key;

    private final Poller poller;
    private final Waiter input = new Waiter();
    private final Waiter output = new Waiter();

    /** The key's interest. Only the polling thread writes it. */
    private volatile int armed;

    /** The task that waits in one direction, or null. Whoever takes it out resumes it. */
    @SuppressWarnings("serial") // never serialised
    private final class Waiter extends AtomicReference<Task<?>> implements PauseReason {
        /** What the task waits for. Written before the task is. */
        private int operation;

        /** Whether the last wake-up came from a worker's poll. Written before the task is taken out. */
        private boolean wokenByWorker;

        int wanted() {
            return get() == null ? 0 : operation;
        }

        boolean wake(boolean byWorker) {
            wokenByWorker = byWorker;
            Task<?> task = getAndSet(null);
            if (task != null) {
                poller.resume(task, Watch.this);
            }
            return task != null;
        }

        @Override
        @SuppressWarnings("rawtypes") // as the interface declares it
        public boolean isValid(Task task) {
            return get() == task && channel.isOpen();
        }

        @Override
        public String toString() {
            return (this == input ? "input on " : "output on ") + channel;
        }
    }

    Watch(Poller poller, SelectableChannel channel, boolean exposed) {
        this.poller = poller;
        this.channel = channel;
        this.exposed = exposed;
    }

    /**
     * Pauses until the channel may be ready for an operation.
     *
     * @param timeoutMillis 0 for no limit
     * @return false if the time ran out
     */
    boolean await(int operation, long timeoutMillis) throws Pausable, IOException {
        Task<?> task = Task.getCurrentTask();
        Waiter waiter = enlist(operation, task);
        boolean woken;
        try {
            if ((armed & operation) == 0) {
                poller.serve(task.getScheduler());
                poller.update(this);
            }
            long left = timeoutMillis == 0 ? Long.MAX_VALUE : MILLISECONDS.toNanos(timeoutMillis);
            long deadline = System.nanoTime() + left;
            while (Task.pause(waiter, left) && waiter.isValid(task)) {
                left = timeoutMillis == 0 ? left : deadline - System.nanoTime(); // something else resumed the task
            }
        } finally {
            woken = waiter.get() != task || !waiter.compareAndSet(task, null);
        }
        if (!channel.isOpen()) {
            throw new AsynchronousCloseException();
        }
        if (woken && waiter.wokenByWorker) {
            poller.noteProgress();
        }
        return woken;
    }

    private Waiter enlist(int operation, Task<?> task) {
        Waiter waiter = (operation & INPUT_OPS) != 0 ? input : output;
        if (task == null) {
            throw new KilimException("waiting for a channel needs a task, and this code runs outside one");
        }
        if ((channel.validOps() & operation) == 0) {
            throw new IllegalStateException("this kind of channel can never be ready for that: " + channel);
        }
        waiter.operation = operation;
        if (!waiter.compareAndSet(null, task)) {
            throw new IllegalStateException("another task already waits for " + waiter);
        }
        return waiter;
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

    /** Closes the channel, fails its waiters, and has the poller let go of it. Any thread may call it. */
    IOException close() {
        IOException failure = closeAndWake();
        poller.update(this);
        return failure;
    }

    IOException closeAndWake() {
        try {
            channel.close();
            return null;
        } catch (IOException e) {
            return e;
        } finally {
            input.wake(false);
            output.wake(false);
        }
    }
}
