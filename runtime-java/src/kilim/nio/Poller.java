package kilim.nio;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import kilim.Scheduler;
import kilim.Task;

/**
 * A selector that threads take turns to poll.
 *
 * <p>A worker with nothing to run sleeps in the selector, and so runs the tasks that it wakes without a switch of
 * threads. The poller's own thread is the stand-in: it polls whenever the workers are too busy, are blocked, or belong
 * to a scheduler that does not poll.
 *
 * <pre>
 *     the stand-in finds                 and so it
 *     workersActive                      clears it, and looks again after STAND_BY_NANOS
 *     not active, nobody polling         polls once
 *     not active, a worker polling       sleeps until that worker leaves
 * </pre>
 *
 * Only the thread in {@code owner}, "the polling thread", touches the selector and its keys. Others queue changes.
 */
final class Poller implements Scheduler.EventSource {
    private static final long STAND_BY_NANOS = MILLISECONDS.toNanos(2);

    /** A selector is silent when a channel is closed directly, so it is looked at this often while that can happen. */
    private static final long CLOSE_CHECK_MILLIS = 250;

    private final Selector selector = Selector.open();
    private final Thread standIn = new Thread(this::standIn, "weft-selector");
    private final AtomicReference<Thread> owner = new AtomicReference<>();
    private final Queue<Watch> changes = new ConcurrentLinkedQueue<>();
    private final Set<Scheduler> schedulers = new CopyOnWriteArraySet<>();
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();

    // For the polling thread.
    private final Set<Watch> registered = new HashSet<>();
    private final Queue<Watch> ready = new ArrayDeque<>();
    private final Pacer pacer = new Pacer();
    private int exposedCount;

    /** Cleared once, by whoever shuts down. */
    private volatile boolean open = true;

    /** Set by the polling thread before it looks at the changes, so that a later change wakes the selector. */
    private volatile boolean selecting;

    /** Set by workers and cleared by the stand-in. A lost update only moves a change of turns by one period. */
    private volatile boolean workersActive;

    /** Set by the stand-in before it looks at the owner and sleeps. */
    private volatile boolean standInAsleep;

    Poller() throws IOException {
        standIn.setDaemon(false);
        standIn.start();
    }

    boolean isOpen() {
        return open;
    }

    /** Invites a scheduler's idle workers to poll. */
    void serve(Scheduler scheduler) {
        if (scheduler != null && !schedulers.contains(scheduler)) {
            synchronized (schedulers) {
                schedulers.removeIf(Scheduler::isShutdown);
                if (open && schedulers.add(scheduler)) {
                    scheduler.addEventSource(this);
                }
            }
        }
    }

    /** Takes on a new channel, so that shutting down closes it. It is registered whenever the next poll happens. */
    void adopt(Watch watch) {
        changes.add(watch);
        if (!open) {
            closeChanged();
        }
    }

    /** Has the polling thread look at a watch that was closed or has a new waiter. */
    void update(Watch watch) {
        adopt(watch);
        if (selecting) {
            selector.wakeup();
        }
    }

    /** Keeps the stand-in out of the way while the tasks from a worker's last poll are still being run. */
    void noteProgress() {
        if (!workersActive) {
            workersActive = true;
        }
    }

    /** A task whose scheduler will not take it loses its channel, and no other is affected. */
    void resume(Task<?> task, Watch watch) {
        try {
            task.resume();
        } catch (RuntimeException refused) {
            watch.close();
        }
    }

    @Override
    public boolean acquire() {
        noteProgress();
        return open && takeTurn();
    }

    @Override
    public void awaitEvents(long nanos) {
        try {
            pacer.workerReturned(System.nanoTime());
            poll(roundUpToMillis(nanos), true);
        } finally {
            noteProgress();
            owner.set(null);
            if (standInAsleep) {
                LockSupport.unpark(standIn);
            }
        }
    }

    private static long roundUpToMillis(long nanos) {
        return nanos <= 0 || nanos == Long.MAX_VALUE ? nanos : NANOSECONDS.toMillis(nanos - 1) + 1;
    }

    @Override
    public void wakeup() {
        selector.wakeup();
    }

    private boolean takeTurn() {
        return owner.get() == null && owner.compareAndSet(null, Thread.currentThread());
    }

    private void standIn() {
        try {
            while (open) {
                Thread.interrupted(); // the flag would turn every wait into a spin
                if (workersActive) {
                    workersActive = false;
                    LockSupport.parkNanos(this, STAND_BY_NANOS);
                } else if (takeTurn()) {
                    pollAsStandIn();
                } else {
                    awaitWorker();
                }
            }
        } finally {
            closeAll();
        }
    }

    private void pollAsStandIn() {
        try {
            poll(Long.MAX_VALUE, false);
        } finally {
            owner.set(null);
        }
    }

    private void awaitWorker() {
        standInAsleep = true;
        if (owner.get() != null) {
            LockSupport.park(this);
        }
        standInAsleep = false;
    }

    private void poll(long maxMillis, boolean byWorker) {
        try {
            if (ready.isEmpty()) {
                select(maxMillis);
                collect();
            }
            dispatch(byWorker ? pacer.portion(ready.size(), System.nanoTime()) : ready.size(), byWorker);
        } catch (OutOfMemoryError e) {
            LockSupport.parkNanos(this, STAND_BY_NANOS); // whoever filled the heap will fail too, and events repeat
        } catch (IOException e) {
            open = false;
            throw new UncheckedIOException("the selector failed", e);
        }
    }

    private void collect() {
        for (Iterator<SelectionKey> keys = selector.selectedKeys().iterator(); keys.hasNext();) {
            ready.add((Watch) keys.next().attachment());
            keys.remove();
        }
        if (registered.size() > selector.keys().size()) {
            dropClosed();
        }
    }

    private void dispatch(int count, boolean byWorker) {
        for (int i = 0; i < count; i++) {
            Watch watch = ready.remove();
            try {
                watch.fire(watch.key.readyOps(), byWorker);
            } catch (CancelledKeyException closedMeanwhile) {
                drop(watch);
            }
        }
    }

    private void select(long maxMillis) throws IOException {
        selecting = true;
        try {
            boolean dropped = applyChanges();
            long millis = exposedCount > 0 ? Math.min(maxMillis, CLOSE_CHECK_MILLIS) : maxMillis;
            if (dropped || millis <= 0 || !open) {
                selector.selectNow(); // a drop may have given this very thread a task to run
            } else {
                selector.select(millis == Long.MAX_VALUE ? 0 : millis);
            }
        } finally {
            selecting = false;
        }
    }

    /** Returns whether a channel was dropped. */
    private boolean applyChanges() {
        boolean dropped = false;
        for (Watch watch = changes.poll(); watch != null; watch = changes.poll()) {
            if (!watch.channel.isOpen() || !tryToArm(watch)) {
                drop(watch);
                dropped = true;
            }
        }
        return dropped;
    }

    private boolean tryToArm(Watch watch) {
        try {
            if (watch.key == null) {
                if (watch.channel.keyFor(selector) != null) {
                    return false; // a second endpoint on one channel would steal the first one's events
                }
                watch.key = watch.channel.register(selector, 0, watch);
                registered.add(watch);
                exposedCount += watch.exposed ? 1 : 0;
            }
            watch.arm();
            return true;
        } catch (IOException | IllegalStateException closedOrBlocking) {
            return false;
        }
    }

    private void drop(Watch watch) {
        if (registered.remove(watch) && watch.exposed) {
            exposedCount--;
        }
        watch.closeAndWake();
    }

    private void dropClosed() {
        for (Watch watch : new ArrayList<>(registered)) {
            if (!watch.key.isValid()) {
                drop(watch);
            }
        }
    }

    private void closeChanged() {
        for (Watch watch = changes.poll(); watch != null; watch = changes.poll()) {
            watch.closeAndWake();
        }
    }

    /** Closes every channel and the selector. Unless called from within a poll, it returns once they are closed. */
    void shutdown() {
        open = false;
        selector.wakeup();
        LockSupport.unpark(standIn);
        if (Thread.currentThread() != owner.get()) {
            stopped.join();
        }
    }

    /** The stand-in's last act. It takes the turn and never gives it back. */
    private void closeAll() {
        open = false;
        try {
            while (!takeTurn()) {
                selector.wakeup();
                awaitWorker();
            }
            synchronized (schedulers) {
                schedulers.forEach(scheduler -> scheduler.removeEventSource(this));
                schedulers.clear();
            }
            registered.forEach(Watch::closeAndWake);
            registered.clear();
            ready.clear();
            closeChanged();
            selector.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            stopped.complete(null);
        }
    }
}
