package weft.test;

import java.lang.management.ManagementFactory;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import kilim.Task;

/**
 * Lets one task run at a time, in a seeded order.
 *
 * <p>One thread, the <em>holder</em>, has the turn. It starts as the test's own. When the holder's task blocks it, a
 * <em>driver</em> thread becomes the holder and runs the other tasks. When the blocked task is picked, its thread is
 * the holder again and the driver waits. A second driver is needed only while a task blocks the first.
 *
 * <p>Before each pick the holder waits for whatever the last turn set going on other threads, so that real time does
 * not decide the order. A thread that waits for a lock goes on by itself, and may do so in the middle of a turn, so its
 * task becomes ready only at the next pick.
 */
final class Turns {
    private static final long FOREVER = Long.MAX_VALUE;
    /** A task that has yielded this often in a row, and waited for nothing, is taken to be polling. */
    private static final int POLLING_YIELDS = 1000;
    /** How many turns each such task gets, on average, to see a change before the clock moves. */
    private static final int POLLING_TURNS = 10;

    volatile long patienceNanos = TimeUnit.SECONDS.toNanos(5);

    private final Stage stage;
    // Guarded by the monitor.
    private final SplittableRandom random;
    /** Each is a task to run or a {@link Held} one to let go on. */
    private final List<Object> ready = new ArrayList<>();
    private final Map<Task<?>, Held> held = new IdentityHashMap<>();
    private final Set<Held> lockWaiters = new LinkedHashSet<>();
    /** The blocking calls of the last turn. They start once it is over. */
    private final Set<Runnable> calls = new HashSet<>();
    private final Deque<Thread> idleDrivers = new ArrayDeque<>();
    /** For each task whose last turn ended in a yield, how many in a row have. */
    private final Map<Task<?>, Integer> yields = new IdentityHashMap<>();
    /** How many picks in a row have been of tasks that poll. */
    private long pollingPicks;
    /** The task whose turn it is, and its yields until then. */
    private Task<?> current;
    private int currentYields;
    private Thread holder;
    private long turnsEnded;
    private boolean closed;

    /** Is called by the holder, without the monitor. */
    interface Stage {
        void beforeTurn();

        void afterTurn(Task<?> task);

        /** No task can run. Returns whether it has done something that may change that. */
        boolean advance();

        /** Only tasks that poll can run. */
        void onPolling();

        void onDeadlock();
    }

    /** A task that blocks its thread. */
    private static final class Held {
        final Task<?> task;
        Thread thread;
        volatile boolean unblocked;

        Held(Task<?> task) {
            this.task = task;
        }
    }

    Turns(long seed, Stage stage) {
        random = new SplittableRandom(seed);
        this.stage = stage;
    }

    static Thread daemon(String name, Runnable body) {
        Thread thread = new Thread(body, name);
        thread.setDaemon(true);
        return thread;
    }

    synchronized void begin() {
        holder = Thread.currentThread();
    }

    synchronized void close() {
        closed = true;
        notifyAll();
    }

    synchronized void interrupt() {
        holder.interrupt();
    }

    synchronized boolean isEmpty() {
        return ready.isEmpty();
    }

    synchronized void add(Task<?> task) {
        countYield(task);
        ready.add(task);
        notifyAll();
    }

    synchronized void addHeld(Task<?> task) {
        Held entry = held.computeIfAbsent(task, Held::new);
        entry.unblocked = true;
        if (!lockWaiters.contains(entry)) {
            countYield(task);
            ready.add(entry);
        }
        notifyAll();
    }

    /** The holder's task is about to block it. */
    synchronized void leave(Task<?> task) {
        Held entry = held.computeIfAbsent(task, Held::new);
        entry.thread = Thread.currentThread();
        if (!entry.unblocked && task.getState()) { // it has not paused, so it waits within its slice
            lockWaiters.add(entry);
        }
        holder = idleDrivers.poll();
        if (holder == null) {
            holder = daemon("weft-virtual", this::drive);
            holder.start();
        }
        notifyAll();
    }

    synchronized void awaitTurn(Task<?> task) {
        await(() -> holder == Thread.currentThread(), FOREVER);
        held.remove(task);
    }

    /** Lets the threads that wait for locks take those that are free, before the holder's task can. */
    void settleLocks() {
        for (int before = -1, after = 0; after != before;) {
            before = after;
            after = awaitLockWaiters();
        }
    }

    void offload(Executor executor, Runnable call) {
        Thread caller = Thread.currentThread();
        long turn = noteCall(call);
        try {
            executor.execute(() -> {
                synchronized (this) {
                    await(() -> turnsEnded > turn || closed || Thread.currentThread() == caller, FOREVER);
                }
                try {
                    call.run();
                } finally {
                    forgetCall(call);
                }
            });
        } catch (RuntimeException | Error refusal) {
            forgetCall(call);
            throw refusal;
        }
    }

    private synchronized long noteCall(Runnable call) {
        calls.add(call);
        return turnsEnded;
    }

    private synchronized void forgetCall(Runnable call) {
        calls.remove(call);
        notifyAll();
    }

    private void drive() {
        while (becomeHolder()) {
            for (Task<?> task = next(); task != null; task = next()) {
                Thread.interrupted();
                task.run();
                stage.afterTurn(task);
            }
        }
    }

    private synchronized boolean becomeHolder() {
        await(() -> holder == Thread.currentThread() || closed, FOREVER);
        return !closed;
    }

    /** Returns the task to run, or null if another thread is now the holder. */
    private Task<?> next() {
        while (true) {
            awaitCalls();
            settleLocks();
            stage.beforeTurn();
            if (areAllPolling()) {
                stage.onPolling();
            }
            synchronized (this) {
                if (!ready.isEmpty()) {
                    return pick();
                }
            }
            if (!stage.advance() && !awaitOutsiders() && !stage.advance()) {
                stage.onDeadlock();
            }
        }
    }

    /** A task that becomes ready in its own turn has yielded. */
    private void countYield(Task<?> task) {
        if (task == current && Thread.currentThread() == holder) {
            yields.put(task, currentYields + 1);
        }
    }

    /** Takes in the tasks that have got their locks, and says whether it is time for the clock to move. */
    private synchronized boolean areAllPolling() {
        current = null;
        for (Iterator<Held> waiters = lockWaiters.iterator(); waiters.hasNext();) {
            Held waiter = waiters.next();
            if (waiter.unblocked) {
                waiters.remove();
                ready.add(waiter);
            }
        }
        if (ready.isEmpty() || ++pollingPicks < (long) POLLING_TURNS * ready.size()) {
            return false;
        }
        pollingPicks = 0;
        return ready.stream().allMatch(each -> yields.getOrDefault(taskOf(each), 0) >= POLLING_YIELDS);
    }

    private static Task<?> taskOf(Object entry) {
        return entry instanceof Held ? ((Held) entry).task : (Task<?>) entry;
    }

    private Task<?> pick() {
        int last = ready.size() - 1;
        Collections.swap(ready, random.nextInt(ready.size()), last);
        Object picked = ready.remove(last);
        current = taskOf(picked);
        Integer streak = yields.remove(current);
        currentYields = streak == null ? 0 : streak;
        pollingPicks = currentYields < POLLING_YIELDS ? 0 : pollingPicks;
        if (picked instanceof Task) {
            return (Task<?>) picked;
        }
        idleDrivers.push(Thread.currentThread());
        holder = ((Held) picked).thread;
        notifyAll();
        return null;
    }

    private synchronized boolean awaitOutsiders() {
        return await(
                () -> !ready.isEmpty() || lockWaiters.stream().anyMatch(waiter -> waiter.unblocked), patienceNanos);
    }

    private synchronized void awaitCalls() {
        turnsEnded++;
        if (!calls.isEmpty()) {
            notifyAll();
            await(calls::isEmpty, patienceNanos);
            calls.clear();
        }
    }

    /**
     * A lock does not say when it has woken a thread. So wake each, and see it go on or park again. Counts those that
     * have gone on.
     */
    private int awaitLockWaiters() {
        int unblocked = 0;
        for (Held waiter : lockWaiters()) {
            long parksBefore = parksOf(waiter.thread);
            long start = System.nanoTime();
            // The first park may follow a look at the lock that came too early.
            while (!waiter.unblocked && parksOf(waiter.thread) < parksBefore + 2 && !isInObjectWait(waiter.thread)
                    && System.nanoTime() - start < patienceNanos) {
                LockSupport.unpark(waiter.thread);
                LockSupport.parkNanos(1);
            }
            unblocked += waiter.unblocked ? 1 : 0;
        }
        return unblocked;
    }

    private synchronized List<Held> lockWaiters() {
        return lockWaiters.isEmpty() ? Collections.emptyList() : new ArrayList<>(lockWaiters);
    }

    private static long parksOf(Thread thread) {
        @SuppressWarnings("deprecation") // its successor needs Java 19
        long id = thread.getId();
        return ManagementFactory.getThreadMXBean().getThreadInfo(id).getWaitedCount();
    }

    private static boolean isInObjectWait(Thread thread) {
        StackTraceElement[] stack = thread.getStackTrace();
        return stack.length > 0 && stack[0].getClassName().equals(Object.class.getName());
    }

    /** Waits on the monitor, which the caller has. An interrupt is kept for later. */
    private boolean await(BooleanSupplier condition, long nanos) {
        long start = System.nanoTime();
        boolean interrupted = false;
        for (long left = nanos; !condition.getAsBoolean() && left > 0; left = nanos - (System.nanoTime() - start)) {
            try {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return condition.getAsBoolean();
    }
}
