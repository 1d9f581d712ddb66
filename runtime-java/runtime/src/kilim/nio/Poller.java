package kilim.nio;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import kilim.Scheduler;
import kilim.internal.sched.Threads;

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
 *
 * <p>An {@code Error}, such as a full heap's, can cut any step short. So a step is taken off its list only when it is
 * done or when the selector will report it again, and after a failure the next poll goes over every channel.
 */
final class Poller implements Scheduler.EventSource {
    private static final long STAND_BY_NANOS = MILLISECONDS.toNanos(2);

    /** A selector is silent when a channel is closed directly, so it is looked at this often while that can happen. */
    private static final long CLOSE_CHECK_MILLIS = 250;

    /** How long to leave a full heap alone. */
    private static final long RETRY_NANOS = MILLISECONDS.toNanos(10);

    /** Set by any thread after an {@code Error}, and cleared by the polling thread before it repairs. */
    volatile boolean damaged;

    private final Selector selector = Selector.open();
    private final Thread standIn = Threads.create("weft-selector", this::standIn);
    private final AtomicReference<Thread> owner = new AtomicReference<>();
    private final Queue<Watch> changes = new ConcurrentLinkedQueue<>();
    private final Set<Scheduler> schedulers = new CopyOnWriteArraySet<>();
    private final Semaphore stopped = new Semaphore(0);

    // For the polling thread.
    private final Set<Watch> registered = new HashSet<>();
    /** Channels that no task has waited for. Closing one that the selector knows takes four more system calls. */
    private final Set<Watch> unregistered = new HashSet<>();
    private long lastCloseCheck = System.nanoTime();
    private final Pacer pacer = new Pacer();
    private Watch firstReady;
    private int readyCount;
    private int listenerCount;
    private boolean failing;

    /** Cleared once, by whoever shuts down. */
    private volatile boolean open = true;

    /** Set by the polling thread before it looks at the changes, so that a later change wakes the selector. */
    private volatile boolean selecting;

    /** Set by workers and cleared by the stand-in. A lost update only moves a change of turns by one period. */
    private volatile boolean workersActive;

    /** Set by the stand-in before it looks at the owner and sleeps. */
    private volatile boolean standInAsleep;

    Poller() throws IOException {
        try {
            standIn.setDaemon(false);
            standIn.start();
        } catch (Error noThread) {
            selector.close();
            throw noThread;
        }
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

    /** Has the next poll look at a watch. From then on, shutting down closes its channel. */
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

    void requestRepair() {
        damaged = true;
        selector.wakeup();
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
        while (!takeTurn()) { // and it never gives the turn back
            selector.wakeup();
            awaitWorker();
        }
        while (!tryToCloseAll()) {
            LockSupport.parkNanos(this, RETRY_NANOS);
        }
        stopped.release();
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
            if (readyCount == 0) {
                select(maxMillis);
                collect();
            }
            dispatch(byWorker ? pacer.portion(readyCount, System.nanoTime()) : readyCount, byWorker);
            failing = false;
        } catch (IOException | RuntimeException | Error failure) {
            damaged = true;
            if (!failing && !(failure instanceof VirtualMachineError)) { // whoever filled the heap reports that
                failing = true;
                report(failure);
            }
            LockSupport.parkNanos(this, RETRY_NANOS);
        }
    }

    private void report(Throwable failure) {
        try {
            Scheduler.defaultLogger.log("the selector", failure);
        } catch (RuntimeException | Error ignored) {
            // there is nowhere else to say it
        }
    }

    private void collect() {
        Watch last = null;
        for (Iterator<SelectionKey> keys = selector.selectedKeys().iterator(); keys.hasNext();) {
            Watch watch = (Watch) keys.next().attachment();
            if (last == null) {
                firstReady = watch;
            } else {
                last.nextReady = watch;
            }
            last = watch;
            readyCount++;
            keys.remove();
        }
        if (registered.size() > selector.keys().size()) {
            dropClosed();
        }
    }

    private void dispatch(int count, boolean byWorker) {
        for (int i = 0; i < count; i++) {
            Watch watch = firstReady;
            firstReady = watch.nextReady;
            watch.nextReady = null;
            readyCount--;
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
            boolean woke = applyChanges();
            if (damaged) {
                repair();
                woke = true;
            }
            if (!unregistered.isEmpty()
                    && NANOSECONDS.toMillis(System.nanoTime() - lastCloseCheck) >= CLOSE_CHECK_MILLIS) {
                woke |= dropClosedUnregistered();
            }
            boolean hasEndpoints = registered.size() > listenerCount || !unregistered.isEmpty();
            long millis = hasEndpoints ? Math.min(maxMillis, CLOSE_CHECK_MILLIS) : maxMillis;
            if (woke || millis <= 0 || !open) {
                selector.selectNow(); // this very thread may have been given a task to run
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
        for (Watch watch = changes.peek(); watch != null; watch = changes.peek()) {
            if (!watch.isOpen() || !tryToArm(watch)) {
                drop(watch);
                dropped = true;
            }
            changes.remove(watch);
        }
        return dropped;
    }

    private boolean tryToArm(Watch watch) {
        try {
            if (watch.key == null && !watch.hasWaiter()) {
                unregistered.add(watch);
                return true;
            } else if (watch.key == null) {
                SelectionKey known = watch.channel.keyFor(selector);
                if (known != null && known.attachment() != watch) {
                    return false; // a second endpoint on one channel would steal the first one's events
                }
                SelectionKey key = watch.channel.register(selector, 0, watch);
                registered.add(watch);
                watch.key = key;
                listenerCount += watch.listener == null ? 0 : 1;
                unregistered.remove(watch);
            }
            watch.arm();
            return true;
        } catch (IOException | IllegalStateException closedOrBlocking) {
            return false;
        }
    }

    private void drop(Watch watch) {
        watch.closeAndWake();
        unregistered.remove(watch);
        if (registered.remove(watch) && watch.key != null) {
            listenerCount -= watch.listener == null ? 0 : 1;
        }
    }

    private void repair() {
        damaged = false;
        dropClosedUnregistered();
        for (Watch watch : unregistered) {
            watch.finishWakes();
        }
        for (Watch watch : new ArrayList<>(registered)) {
            try {
                if (watch.isOpen()) {
                    watch.repair();
                } else {
                    drop(watch);
                }
            } catch (CancelledKeyException closedMeanwhile) {
                drop(watch);
            }
        }
    }

    private void dropClosed() {
        for (Watch watch : new ArrayList<>(registered)) {
            if (!watch.key.isValid()) {
                drop(watch);
            }
        }
    }

    private boolean dropClosedUnregistered() {
        lastCloseCheck = System.nanoTime();
        int before = unregistered.size();
        for (Watch watch : new ArrayList<>(unregistered)) {
            if (!watch.isOpen()) {
                drop(watch);
            }
        }
        return unregistered.size() < before;
    }

    private void closeChanged() {
        for (Iterator<Watch> changed = changes.iterator(); changed.hasNext();) {
            changed.next().closeAndWake();
            changed.remove();
        }
    }

    /** Closes every channel and the selector. Unless called from within a poll, it returns once they are closed. */
    void shutdown() {
        open = false;
        selector.wakeup();
        LockSupport.unpark(standIn);
        if (Thread.currentThread() != owner.get()) {
            stopped.acquireUninterruptibly();
            stopped.release();
        }
    }

    private boolean tryToCloseAll() {
        try {
            synchronized (schedulers) {
                for (Scheduler scheduler : schedulers) {
                    scheduler.removeEventSource(this);
                }
                schedulers.clear();
            }
            for (Watch watch : registered) {
                watch.closeAndWake();
            }
            registered.clear();
            for (Watch watch : unregistered) {
                watch.closeAndWake();
            }
            unregistered.clear();
            firstReady = null;
            closeChanged();
            selector.close();
        } catch (VirtualMachineError shortage) {
            return false;
        } catch (IOException | RuntimeException | Error failure) {
            report(failure);
        }
        return true;
    }
}
