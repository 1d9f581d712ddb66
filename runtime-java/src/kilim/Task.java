package kilim;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;

/**
 * A lightweight thread. Override {@link #execute()} and call {@link #start()}, or pass a lambda to {@link #fork} or
 * {@link #spawn(Pausable.Spawn)}. A {@link Scheduler} runs the task until it pauses, and later goes on with it, perhaps
 * on another thread.
 *
 * <p>The static pausable methods act on the calling task. Only the task itself may pin it or move it to another
 * scheduler. Any thread may call the rest.
 *
 * @param <T> the result's type
 */
@SuppressWarnings("rawtypes") // Kilim's signatures
public abstract class Task<T> extends Handshake implements Runnable, EventSubscriber, Fiber.Worker {
    static final byte NO_RESULT = 0;
    static final byte VALUE = 1;
    static final byte FAILURE = 2;

    private static final AtomicInteger LAST_ID = new AtomicInteger();
    private static final PauseReason YIELDING = new YieldReason();
    private static final AtomicReferenceFieldUpdater<Task, Ties> TIES =
            AtomicReferenceFieldUpdater.newUpdater(Task.class, Ties.class, "ties");
    private static final AtomicReferenceFieldUpdater<Task, Object> EXIT_RESULT =
            AtomicReferenceFieldUpdater.newUpdater(Task.class, Object.class, "exitResult");

    /** Numbers the tasks of this process, from 1. */
    public final int id = LAST_ID.incrementAndGet();

    /** Once the task is done: {@code "OK"}, the value that it gave, or the {@code Throwable} that ended it. */
    public volatile Object exitResult;

    /** Holds the task's stack while it is paused. */
    protected Fiber fiber;

    /** Why the task last paused. */
    protected PauseReason pauseReason;

    /** Whether the task has ended. */
    protected volatile boolean done;

    /** Where the task runs, or null. */
    protected Scheduler scheduler;

    // The plain fields belong to whoever has the duty for the task: see Handshake.
    volatile Ties ties;
    Timeout timeout;
    boolean hasStarted;
    byte pauseKind;
    byte resultKind;
    private short workerIndex;
    private Waiter waiter;
    private volatile boolean cancelPending;
    private volatile boolean cancelRequested;

    /** Creates a task that has not started. */
    @SuppressWarnings("this-escape") // the fiber only stores it
    public Task() {
        // A subclass may use the field early. A lambda's task gets its fiber later, from the core that runs it.
        if (getClass() != Fork.class && getClass() != Spawn.class) {
            fiber = new Fiber(this);
        }
    }

    /** A task that runs a lambda. */
    public static class Fork extends Task {
        private final Pausable.Fork body;

        /** Creates the task without starting it. */
        public Fork(Pausable.Fork body) {
            this.body = body;
        }

        @Override
        public void execute() throws Pausable, Exception {
            body.execute();
        }
    }

    /**
     * A task whose result is a lambda's.
     *
     * @param <T> the result's type
     */
    public static class Spawn<T> extends Task<T> {
        private final Pausable.Spawn<T> body;

        /** For a subclass that overrides {@link #execute()}. */
        public Spawn() {
            this(null);
        }

        /** Creates the task without starting it. */
        public Spawn(Pausable.Spawn<T> body) {
            this.body = body;
        }

        @Override
        public void execute() throws Pausable, Exception {
            setResult(VALUE, body.execute());
        }
    }

    /**
     * A task whose result is that of a pausable method, called by reflection.
     *
     * @param <T> the result's type
     */
    public static class Invoke<T> extends Task<T> {
        private final Method method;
        private final Object receiver;
        private final Object[] arguments;

        /** Creates the task without starting it. */
        public Invoke(Method method, Object receiver, Object... arguments) {
            this.method = method;
            this.receiver = receiver;
            this.arguments = arguments;
        }

        @Override
        public void execute() throws Pausable, Exception {
            setResult(VALUE, invoke(method, receiver, arguments));
        }
    }

    // Starting

    /** Starts a task that runs {@code body} on the default scheduler. */
    public static Task fork(Pausable.Fork body) {
        return new Fork(body).start();
    }

    /** Starts a task on the default scheduler, whose result is that of {@code body}. */
    public static <T> Spawn<T> spawn(Pausable.Spawn<T> body) {
        Spawn<T> task = new Spawn<>(body);
        task.start();
        return task;
    }

    /** Starts a task on the default scheduler, whose result is that of a pausable method. */
    public static Invoke spawn(Method method, Object receiver, Object... arguments) {
        Invoke task = new Invoke(method, receiver, arguments);
        task.start();
        return task;
    }

    /** The task's work. The default does nothing. */
    @Override
    public void execute() throws Pausable, Exception {
        throw Fiber.notWoven();
    }

    /** The woven form of {@link #execute()}, which the weaver overrides in each subclass. */
    @Override
    public void execute(Fiber current) throws Exception {
        Overrides.executePlain(this);
    }

    /** Chooses the scheduler, before {@link #start()}. */
    public Task<T> setScheduler(Scheduler chosen) {
        scheduler = chosen;
        return this;
    }

    /** Returns the task's scheduler, or null. */
    public Scheduler getScheduler() {
        return scheduler;
    }

    /**
     * Queues the task on its scheduler, or on the default one if it has none.
     *
     * @throws RejectedExecutionException if the scheduler is shut down or full; the task can be started again
     */
    public Task<T> start() {
        if (scheduler == null) {
            setScheduler(Scheduler.getDefaultScheduler());
        }
        resume();
        return this;
    }

    /**
     * Queues a paused task. The library's waits look at their condition again, so this cannot cut one short.
     *
     * @return true if this call queued it; false if it is queued, running or done, or has no scheduler
     */
    public boolean resume() {
        if (scheduler == null || !claim()) {
            return false;
        }
        if (hasStarted) {
            requeue();
            return true;
        }
        Scheduler chosen = scheduler;
        try {
            chosen.admit(this);
        } catch (Throwable refusal) {
            chosen.untrack(this);
            markRefused(false);
            throw refusal;
        }
        return true;
    }

    /** Resumes the task. */
    @Override
    public void onEvent(EventPublisher publisher, Event event) {
        resume();
    }

    /** Runs the task on the calling thread until it pauses or ends. Schedulers call this. */
    @Override
    public void run() throws NotPausable {
        if (!isQueuedOrRunning() && !claim()) {
            return;
        }
        PoolWorker worker = PoolWorker.current();
        if (worker != null && worker.isRunning(this)) {
            workerIndex = (short) worker.seatIndex();
            TaskRunner.runSlice(this);
            return;
        }
        Task<?> outer = Scheduler.swapGuestTask(this);
        try {
            TaskRunner.runSlice(this);
        } finally {
            Scheduler.swapGuestTask(outer);
        }
    }

    // Pausing

    /** Returns the calling task. In a {@link Continuation} it is a {@link Continuation.FakeTask}. */
    public static Task getCurrentTask() throws Pausable {
        throw Fiber.notWoven();
    }

    /** The woven form of {@link #getCurrentTask()}. */
    public static Task getCurrentTask(Fiber fiber) throws Pausable {
        return fiber.task;
    }

    /** Lets other tasks run. In a {@link Continuation} it is the same as {@link Fiber#yield()}. */
    public static void yield() throws Pausable {
        throw Fiber.notWoven();
    }

    /** The woven form of {@link #yield()}. */
    public static void yield(Fiber fiber) {
        Pauses.once(Pauses.YIELD, YIELDING, fiber);
    }

    /** Pauses for at least {@code millis} by the monotonic clock. With 0 or less it yields. */
    public static void sleep(long millis) throws Pausable {
        throw Fiber.notWoven();
    }

    /** The woven form of {@link #sleep(long)}. */
    public static void sleep(long millis, Fiber fiber) throws Pausable {
        Pauses.sleep(TimeUnit.MILLISECONDS.toNanos(millis), fiber);
    }

    /** Pauses until {@link #resume()}, unless the reason has stopped being valid. Call it in a loop. */
    public static void pause(PauseReason reason) throws Pausable {
        throw Fiber.notWoven();
    }

    /** The woven form of {@link #pause(PauseReason)}. */
    public static void pause(PauseReason reason, Fiber fiber) {
        Pauses.once(Pauses.PAUSE, reason, fiber);
    }

    /**
     * As {@link #pause(PauseReason)}, with a limit. It can return early, so call it in a loop.
     *
     * @param timeoutNanos the limit; {@code Long.MAX_VALUE} means none
     * @return false if the time ran out
     */
    public static boolean pause(PauseReason reason, long timeoutNanos) throws Pausable {
        throw Fiber.notWoven();
    }

    /** The woven form of {@link #pause(PauseReason, long)}. */
    public static boolean pause(PauseReason reason, long timeoutNanos, Fiber fiber) {
        return Pauses.timed(reason, timeoutNanos, fiber);
    }

    /**
     * Pauses until a stage completes, and returns its value. An unchecked failure is thrown as it is, and a checked one
     * inside a {@code CompletionException}. Cancelling the task leaves the stage alone.
     */
    public static <V> V await(CompletionStage<V> stage) throws Pausable {
        return Futures.await(stage);
    }

    /**
     * Runs a call that blocks on an executor, and pauses until it returns. It fails as {@link #await} does.
     * Cancelling the task interrupts the call.
     */
    public static <V> V callBlocking(Executor executor, Callable<V> call) throws Pausable {
        return Futures.callBlocking(executor, call);
    }

    /** As {@link #callBlocking(Executor, Callable)}, on a shared pool that has a daemon thread for each call. */
    public static <V> V callBlocking(Callable<V> call) throws Pausable {
        return Futures.callBlocking(Futures.blockingThreads(), call);
    }

    /**
     * Calls a pausable method by reflection.
     *
     * @param method the plain method or its twin
     * @throws IllegalArgumentException if the method has no twin, or the arguments do not fit
     */
    public static Object invoke(Method method, Object receiver, Object... arguments)
            throws Pausable, IllegalAccessException, IllegalArgumentException, InvocationTargetException {
        return new ReflectiveCall(method, receiver, arguments).call();
    }

    /** Is called on entering and on leaving each pause. An override may throw to stop the task. */
    public void checkKill() {}

    // Ending

    /** Ends the calling task with a result, without running its {@code finally} blocks. */
    public static void exit(Object result) throws Pausable {
        throw Fiber.notWoven();
    }

    /** The woven form of {@link #exit(Object)}. */
    public static void exit(Object result, Fiber fiber) {
        Pauses.requireTask(fiber, "Task.exit").exitNow(VALUE, result);
    }

    /** Ends the calling task with a failure, without running its {@code finally} blocks or logging anything. */
    public static void errorExit(Throwable failure) throws Pausable {
        throw Fiber.notWoven();
    }

    /** The woven form of {@link #errorExit(Throwable)}. */
    public static void errorExit(Throwable failure, Fiber fiber) {
        Pauses.requireTask(fiber, "Task.errorExit").exitNow(failure == null ? VALUE : FAILURE, failure);
    }

    /**
     * Makes the task's current or next wait throw {@link CancellationException}. It is thrown once for each request, so
     * {@code finally} blocks can pause. A task that has not run yet ends without running.
     *
     * @return false if the task had already ended
     */
    public final boolean requestCancel() {
        if (done) {
            return false;
        }
        cancelRequested = true;
        cancelPending = true;
        if (signal() || claimPaused()) {
            requeue();
        }
        return true;
    }

    /** Says whether {@link #requestCancel()} has been called, for a long computation to poll. */
    public final boolean isCancelRequested() {
        return cancelRequested;
    }

    /** Is called on the task's thread however it ends, after {@link #exitResult} is set and before joiners wake. */
    protected void onTaskExit() {}

    /** Says whether the task has ended. */
    public boolean isDone() {
        return done;
    }

    /** Pauses until the task has ended. A failure is returned as the result, not thrown. */
    public ExitMsg<T> join() throws Pausable {
        Waiter joiner = Waiter.current();
        if (!done) {
            Joins.await(this, joiner);
        }
        return exitMessage();
    }

    /** Blocks the thread until the task has ended. An interrupt is kept for later. */
    public ExitMsg<T> joinb() {
        if (!done) {
            Joins.block(this);
        }
        return exitMessage();
    }

    /** Posts a message when the task ends, or now if it has. A full mailbox does not get it. */
    public void informOnExit(Mailbox<ExitMsg<T>> mailbox) {
        Objects.requireNonNull(mailbox, "mailbox");
        whenEnded((publisher, event) -> mailbox.putnb(exitMessage()));
    }

    /**
     * Returns a future of the task's result: the value that it gave, null if it gave none, or its failure.
     * Cancelling the future cancels the task.
     */
    public final CompletableFuture<T> toCompletableFuture() {
        return Futures.of(this);
    }

    /** Calls {@link Scheduler#idledown()} on the default scheduler, if there is one. */
    public static void idledown() {
        Scheduler current = Scheduler.defaultScheduler;
        if (current != null) {
            current.idledown();
        }
    }

    /** Does nothing. See {@link Scheduler#shutdown()}. */
    public static void shutdown() {}

    // Placement

    /** Moves the calling task, which must be this one and not be pinned, to another scheduler. */
    public void resumeOnScheduler(Scheduler target) throws Pausable {
        if (target == scheduler) {
            return;
        }
        if (Waiter.required("Task.resumeOnScheduler").task() != this || isPinned()) {
            throw new IllegalStateException("a task can move only itself, and only while it is not pinned");
        }
        target.takeOver(this, scheduler);
        scheduler = target;
        Task.yield();
    }

    /** Moves the task to a scheduler that can pin it, unless it is on one. */
    public void prePin() throws Pausable {
        if (scheduler != null && !scheduler.isPinnable()) {
            resumeOnScheduler(scheduler.getPinnable());
        }
    }

    /** Keeps the task on its current thread until as many calls of {@link #unpinFromThread()}. */
    public void pinToThread() {
        if (scheduler != null && !scheduler.isPinnable()) {
            throw new AssertionError("this scheduler cannot pin a task: call prePin() first");
        }
        ownTies().pin();
    }

    /** Undoes one {@link #pinToThread()}. */
    public void unpinFromThread() {
        ownTies().unpin();
    }

    /** Returns the index of the worker that last ran the task. */
    public int getTid() {
        return workerIndex;
    }

    /** Returns the calling thread. */
    public Thread getExecutionThread() {
        return Thread.currentThread();
    }

    // Inspection

    /** Returns {@link #id}. */
    public int id() {
        return id;
    }

    /** Says whether the task is queued or running. */
    public boolean getState() {
        return isQueuedOrRunning();
    }

    /** Returns why the task is paused, or null while it is queued or running. */
    public final PauseReason getPauseReason() {
        if (done) {
            return TaskDoneReason.INSTANCE;
        }
        return isQueuedOrRunning() ? null : pauseReason;
    }

    /** Sets {@link #pauseReason}. */
    protected final void setPauseReason(PauseReason reason) {
        pauseReason = reason;
    }

    /** Describes the task in one line: its number, its class and what it is doing or waiting for. */
    public String dump() {
        return "task " + id + " (" + getClass().getName() + ") " + describeActivity();
    }

    @Override
    public String toString() {
        return "task " + id;
    }

    @Override
    public boolean equals(Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return id;
    }

    /** Throws an error that names the caller's caller as not woven. For the plain form beside a hand-written twin. */
    public static void errNotWoven() {
        throw Fiber.notWoven();
    }

    /** Throws an error that names the task's class as not woven. */
    public static void errNotWoven(Task task) {
        throw WeavingErrors.notWoven(task.getClass());
    }

    // For the rest of the package

    final Waiter ownWaiter() {
        if (waiter == null) {
            waiter = new Waiter(this);
        }
        return waiter;
    }

    final Ties ownTies() {
        if (ties == null) {
            TIES.compareAndSet(this, null, new Ties());
        }
        return ties;
    }

    final boolean isPinned() {
        Ties own = ties;
        return own != null && own.pins > 0;
    }

    /** Starts to unwind the stack. The same reason is not stored again, which would cost a GC barrier. */
    final void suspend(byte kind, PauseReason reason, Fiber own) {
        pauseKind = kind;
        if (pauseReason != reason) {
            pauseReason = reason;
        }
        own.togglePause();
    }

    final void wakeFromWait() {
        if (signal()) {
            requeue();
        }
    }

    /** Passes the duty for a started task to its scheduler. A waker never sees a custom scheduler's refusal. */
    final void requeue() {
        Scheduler chosen = scheduler;
        if (chosen == null) {
            markRefused(true);
            return;
        }
        try {
            if (isPinned()) {
                chosen.schedule(workerIndex, this);
            } else {
                chosen.schedule(this);
            }
        } catch (RejectedExecutionException refusal) {
            markRefused(true);
            reportProblem(refusal);
        }
    }

    final void startTimeout(long nanos) {
        if (nanos != Waiter.FOREVER) {
            if (timeout == null) {
                timeout = new Timeout(this);
            }
            timeout.arm(nanos);
        }
    }

    final boolean hasTimedOut() {
        return timeout != null && timeout.isUp();
    }

    final void stopTimeout() {
        if (timeout != null) {
            timeout.disarm();
        }
    }

    final boolean hasPendingCancel() {
        return cancelPending;
    }

    final void throwIfCancelled() {
        if (cancelPending) {
            cancelPending = false;
            throw new CancellationException("task " + id + " was cancelled");
        }
    }

    final void checkKillAndCancel() {
        checkKill();
        throwIfCancelled();
    }

    final void setResult(byte kind, Object result) {
        resultKind = kind;
        EXIT_RESULT.lazySet(this, result);
    }

    final void publishEnd() {
        markDone();
        done = true;
    }

    final void whenEnded(EventSubscriber listener) {
        if (!ownTies().addListener(this, listener)) {
            listener.onEvent(null, null);
        }
    }

    final void reportProblem(Throwable problem) {
        Scheduler.logRelay(scheduler, this, problem);
    }

    private void exitNow(byte kind, Object result) {
        setResult(kind, result);
        suspend(Pauses.EXIT, null, fiber);
    }

    @SuppressWarnings("unchecked")
    private ExitMsg<T> exitMessage() {
        return new ExitMsg<>(this, (T) exitResult);
    }

    private String describeActivity() {
        if (done) {
            return "is done";
        }
        if (isQueuedOrRunning()) {
            return "is runnable";
        }
        if (!hasStarted) {
            return "has not started";
        }
        Timeout timer = timeout;
        long left = timer != null && timer.isArmed() ? timer.getExecutionTime() - System.currentTimeMillis() : -1;
        return "waits for " + pauseReason + (left >= 0 && left < Integer.MAX_VALUE ? ", " + left + " ms left" : "");
    }
}
