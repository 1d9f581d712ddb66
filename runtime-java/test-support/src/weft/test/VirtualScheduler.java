package weft.test;

import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import kilim.Cell;
import kilim.NotPausable;
import kilim.Pausable;
import kilim.Scheduler;
import kilim.Task;
import kilim.timerservice.Timer;

/**
 * A scheduler for tests. It runs one task at a time, in an order that a seed decides. When no task can run, its clock
 * jumps to the next timer, so a sleep or a timeout takes no real time.
 *
 * <pre>{@code
 * try (VirtualScheduler time = new VirtualScheduler()) {
 *     time.run(() -> Task.sleep(3_600_000));
 *     assertEquals(3_600_000, time.millis());
 * }
 * }</pre>
 *
 * Tasks run only during {@link #run}. One thread at a time may call that and {@link #close}.
 */
@SuppressWarnings("rawtypes") // as Scheduler declares them
public final class VirtualScheduler extends Scheduler implements AutoCloseable {
    private static final String SEED_PROPERTY = "weft.test.seed";
    private static final int CANCEL_ROUNDS = 3;
    private static final long CANCEL_ROUND_MILLIS = 60_000;

    private final long seed;
    private final Alarms alarms = new Alarms();
    private final Turns turns;
    /** The tasks that have not ended, in the order of their start. It guards itself. */
    private final Set<Task<?>> live = new LinkedHashSet<>();
    private final Queue<Cell<Boolean>> idleWaiters = new ConcurrentLinkedQueue<>();
    /** The failures of the current run. */
    private final Queue<Problem> problems = new ConcurrentLinkedQueue<>();
    /** Whether the tasks that are left are being ended, so that joining one does not handle its failure. */
    private volatile boolean closing;
    private volatile Duration timeLimit = Duration.ofMinutes(1);
    /** Null between runs. */
    private volatile Main<?> main;

    /** Code that is not pausable, though it may call plain forms. */
    interface Body<T> {
        T run() throws Throwable;
    }

    /** Takes its seed from the system property {@code weft.test.seed}, or else at random. */
    public VirtualScheduler() {
        this(Long.getLong(SEED_PROPERTY, ThreadLocalRandom.current().nextInt(1, Integer.MAX_VALUE)));
    }

    /** Creates a scheduler whose clock is at 0. The same seed gives the same order of tasks. */
    public VirtualScheduler(long seed) {
        this.seed = seed;
        turns = new Turns(seed, new Stalls());
        trackTasks();
    }

    /**
     * Runs a body as a task on the calling thread, with this as the default scheduler, and returns its result. Other
     * tasks that have not ended by then go on in the next run.
     *
     * @throws Exception what the body throws, with the seed as a suppressed exception
     * @throws AssertionError on a deadlock or past the time limit, with the task dump; or for a failure in another
     *     task that nobody has joined, or that is an {@code AssertionError} itself
     */
    public <T> T run(Pausable.Spawn<T> body) throws Exception {
        try {
            return runPlain(() -> holdingThread(body));
        } catch (Exception | Error failure) {
            throw failure;
        } catch (Throwable neither) {
            throw new AssertionError(neither);
        }
    }

    /** As {@link #run(Pausable.Spawn)}, for a body with no result. */
    public void run(Pausable.Fork body) throws Exception {
        run(() -> {
            body.execute();
            return null;
        });
    }

    /** Returns the seed. */
    public long seed() {
        return seed;
    }

    /** Returns the virtual time, in milliseconds from the start. */
    public long millis() {
        return TimeUnit.NANOSECONDS.toMillis(nanoTime());
    }

    @Override
    public long nanoTime() {
        return alarms.now();
    }

    /** Returns the virtual time as a clock in UTC that starts at 1970, for code that takes a clock. */
    public Clock clock() {
        return new VirtualClock(alarms, ZoneOffset.UTC);
    }

    /**
     * Sets how long, in real time, to wait for other threads: for a blocking call before the clock moves on, and for
     * anything else before a deadlock is reported. The default is 5 seconds.
     */
    public void setPatience(Duration patience) {
        turns.patienceNanos = patience.toNanos();
    }

    /** Sets how long, in real time, the current run and each later one may take. The default is a minute. */
    public void setTimeLimit(Duration limit) {
        timeLimit = limit;
        Main<?> current = main;
        if (current != null) {
            current.watchdog.set(limit);
        }
    }

    /** Cancels the tasks that are left, lets their {@code finally} blocks run, and shuts down. */
    @Override
    public void close() {
        try {
            if (!liveTasks().isEmpty() && !isShutdown()) {
                closing = true;
                runUnchecked(this::endLiveTasks);
            }
        } finally {
            shutdown();
            turns.close();
        }
    }

    /** Runs the other tasks until none can run and no timer is pending. */
    @Override
    public void idledown() {
        Cell<Boolean> idle = new Cell<>();
        idleWaiters.add(idle);
        if (main == null) {
            runUnchecked(idle::get);
        } else {
            Task.runBlocking(() -> idle.get());
        }
    }

    @Override
    public void schedule(int worker, Task task) {
        if (task != main) {
            synchronized (live) {
                live.add(task);
            }
            turns.add(task);
        }
    }

    @Override
    public void scheduleTimer(Timer timer) {
        alarms.add(timer);
    }

    @Override
    public boolean isEmptyish() {
        return main == null && turns.isEmpty();
    }

    @Override
    public int numThreads() {
        return 1;
    }

    @Override
    protected Executor blockingExecutor(Executor chosen) {
        Executor executor = super.blockingExecutor(chosen);
        return call -> turns.offload(executor, call);
    }

    @Override
    protected boolean canBlock() {
        return true;
    }

    @Override
    protected boolean isPartOfThread(Task<?> task) {
        return task == main;
    }

    @Override
    protected void onLockUse(Task<?> task) {
        turns.settleLocks();
    }

    @Override
    protected void beforeBlocking(Task<?> task) {
        turns.leave(task);
    }

    @Override
    protected void onUnblocked(Task<?> task) {
        turns.addHeld(task);
    }

    @Override
    protected void afterBlocking(Task<?> task) {
        turns.awaitTurn(task);
    }

    @Override
    protected void log(Object source, Object problem) {
        if (problem instanceof Throwable && !(source instanceof Task && ((Task) source).exitResult == problem)) {
            problems.add(new Problem(source, (Throwable) problem));
        }
        if (!(problem instanceof AssertionError)) {
            super.log(source, problem);
        }
    }

    <T> T runPlain(Body<T> body) throws Throwable {
        if (main != null) {
            throw new IllegalStateException("this scheduler is already running a body");
        }
        Main<T> task = new Main<>(body);
        Scheduler usual = defaultScheduler;
        main = task;
        try {
            setDefaultScheduler(this);
            turns.begin();
            task.watchdog.set(timeLimit);
            task.setScheduler(this).start().run();
        } finally {
            task.watchdog.stop();
            main = null;
            setDefaultScheduler(usual);
        }
        Throwable failure = task.failureBeside(takeUnhandled());
        if (failure != null) {
            failure.addSuppressed(new Replay(seed, millis()));
            throw failure;
        }
        return task.value;
    }

    /** The first failure that nobody has handled, with the others suppressed; or null. */
    private AssertionError takeUnhandled() {
        AssertionError first = null;
        for (Problem problem = problems.poll(); problem != null; problem = problems.poll()) {
            AssertionError verdict = problem.verdict();
            if (first == null) {
                first = verdict;
            } else if (verdict != null && verdict != first) {
                first.addSuppressed(verdict);
            }
        }
        return first;
    }

    private static <T> T holdingThread(Pausable.Spawn<T> body) throws NotPausable, Exception {
        return body.execute();
    }

    private void runUnchecked(Pausable.Fork body) {
        try {
            run(body);
        } catch (RuntimeException failure) {
            throw failure;
        } catch (Exception impossible) {
            throw new AssertionError(impossible);
        }
    }

    private List<Task<?>> liveTasks() {
        synchronized (live) {
            live.removeIf(task -> task.isDone() || task.getScheduler() != this);
            return new ArrayList<>(live);
        }
    }

    private void endLiveTasks() throws Pausable, Exception {
        for (int round = 0; round < CANCEL_ROUNDS; round++) {
            List<Task<?>> left = liveTasks();
            left.forEach(Task::requestCancel);
            try {
                Task.withTimeout(CANCEL_ROUND_MILLIS, () -> {
                    for (Task<?> task : left) {
                        task.join();
                    }
                });
            } catch (TimeoutException expected) {
                // A task has caught its cancellation and gone on.
            }
        }
    }

    /** Fails the run, and cancels every task so that it ends. */
    private void giveUp(String why) {
        Main<?> current = main;
        if (current == null) {
            return;
        }
        if (current.stall != null) {
            current.complainOnce();
            return;
        }
        current.stall = new AssertionError(why + ", at " + millis() + " ms of virtual time:\n" + dumpTasks());
        liveTasks().forEach(Task::requestCancel);
        current.requestCancel();
    }

    /** A failure that has ended a task, or was logged. */
    private final class Problem {
        private final Object source;
        private final Throwable failure;

        Problem(Object source, Throwable failure) {
            this.source = source;
            this.failure = failure;
        }

        /** What it fails the run with, or null if it ended a task that someone has joined. */
        AssertionError verdict() {
            if (failure instanceof AssertionError) {
                return (AssertionError) failure;
            }
            Task<?> task = source instanceof Task ? (Task<?>) source : null;
            boolean isHandled =
                    task != null && task.exitResult == failure && !closing && unhandledFailure(task) == null;
            return isHandled ? null
                             : new AssertionError("nobody handled a failure in " + source + ": " + failure, failure);
        }
    }

    /** What the turns need to know of the run. */
    private final class Stalls implements Turns.Stage {
        @Override
        public void beforeTurn() {
            Main<?> current = main;
            if (current.stall != null) {
                current.requestCancel(); // it may have caught the last one
            }
        }

        @Override
        public void afterTurn(Task<?> task) {
            if (task.isDone()) {
                Object failure = task.exitResult instanceof AssertionError ? task.exitResult : unhandledFailure(task);
                if (failure != null) {
                    problems.add(new Problem(task, (Throwable) failure));
                }
                synchronized (live) {
                    live.remove(task);
                }
            }
        }

        @Override
        public boolean advance() {
            if (alarms.ringNext()) {
                return true;
            }
            Cell<Boolean> waiter = idleWaiters.poll();
            return waiter != null && waiter.putnb(true);
        }

        @Override
        public void onPolling() {
            alarms.ringNext();
        }

        @Override
        public void onDeadlock() {
            giveUp("deadlock: no task can run, no timer is pending, and no other thread has woken one in "
                    + TimeUnit.NANOSECONDS.toMillis(turns.patienceNanos) + " ms (see setPatience)");
        }
    }

    /** The body's task. Its method is plain, so it keeps the caller's thread and that thread's values. */
    private final class Main<T> extends Task<Object> {
        final Watchdog watchdog = new Watchdog(this::onOverrun);
        volatile AssertionError stall;
        T value;

        private final Body<T> body;
        private Throwable thrown;
        private volatile boolean complained;

        Main(Body<T> body) {
            this.body = body;
            setName("the test");
        }

        @Override
        public void execute() {
            try {
                value = body.run();
            } catch (Throwable failure) {
                thrown = failure;
            }
        }

        /** The first cause: another task's failure often leads to a deadlock, and that to a cancellation. */
        Throwable failureBeside(AssertionError another) {
            if (stall != null) {
                Thread.interrupted();
            }
            Throwable own = stall != null ? stall : thrown != null ? thrown : startFailure();
            if (another != null && own != null && own != another) {
                another.addSuppressed(own);
            }
            return another != null ? another : own;
        }

        private Throwable startFailure() {
            return exitResult instanceof Throwable ? (Throwable) exitResult : null;
        }

        private void onOverrun() {
            giveUp("the test has taken more than " + timeLimit.toMillis() + " ms of real time");
            turns.interrupt();
        }

        /** The thread is in a wait that nothing can end, so the failure cannot be thrown. */
        void complainOnce() {
            if (!complained) {
                complained = true;
                stall.addSuppressed(new Replay(seed, millis()));
                Scheduler.defaultLogger.log(this, stall);
            }
        }
    }

    /** Tells how to repeat a failure. */
    private static final class Replay extends Throwable {
        private static final long serialVersionUID = 1L;

        Replay(long seed, long millis) {
            super("failed at " + millis + " ms of virtual time; repeat it with -D" + SEED_PROPERTY + "=" + seed, null,
                    false, false);
        }
    }
}
