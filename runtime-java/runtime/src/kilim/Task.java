package kilim;

import java.io.NotSerializableException;
import java.io.ObjectStreamException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import java.util.function.BooleanSupplier;
import kilim.internal.frames.Bodies;
import kilim.internal.frames.Fibers;
import kilim.internal.frames.NoResult;
import kilim.internal.frames.PausedStack;
import kilim.internal.reflect.Failures;
import kilim.internal.reflect.ReflectiveCall;
import kilim.internal.reflect.Trace;
import kilim.internal.reflect.WeavingErrors;
import kilim.internal.wait.Cancellation;
import kilim.internal.wait.Deadline;
import kilim.internal.wait.Ending;
import kilim.internal.wait.Extras;
import kilim.internal.wait.Futures;
import kilim.internal.wait.Inspection;
import kilim.internal.wait.OffloadedCall;
import kilim.internal.wait.Phases;
import kilim.internal.wait.Pins;
import kilim.internal.wait.Slices;
import kilim.internal.wait.Strand;
import kilim.internal.wait.Strands;
import kilim.internal.wait.TaskExit;
import kilim.internal.wait.Waits;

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
public abstract class Task<T> extends Strand implements Runnable, EventSubscriber, Fiber.Worker {
    private static final AtomicInteger LAST_ID = new AtomicInteger();
    private static final AtomicReferenceFieldUpdater<Task, Object> EXIT_RESULT =
            AtomicReferenceFieldUpdater.newUpdater(Task.class, Object.class, "exitResult");

    /** It is no constant, since the JVM would make that on first use, perhaps on a full heap. */
    private static final Object OK = "OK";

    private static final byte NO_RESULT = 0;
    private static final byte VALUE = 1;
    private static final byte FAILURE = 2;
    /** With VALUE or FAILURE: {@link #exit} has fixed the result. */
    private static final byte EXITING = 4;
    private static final byte ENDING = 8;

    static {
        TaskRunner.prepare();
    }

    /** Numbers the tasks of this process, from 1. */
    public final int id = LAST_ID.incrementAndGet();

    /** Once the task is done: {@code "OK"}, the value that it gave, or the {@code Throwable} that ended it. */
    public volatile Object exitResult;

    /** Holds the task's stack while it is paused. */
    protected Fiber fiber;

    /** Where the task runs, or null. */
    protected Scheduler scheduler;

    private byte resultKind;

    /** Creates a task that has not started. */
    @SuppressWarnings("this-escape") // the fiber only stores it
    public Task() {
        // A subclass may use the field early. A lambda's task gets its fiber later, from the core that runs it.
        if (!isOwnClass()) {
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
            execute(Strands.plainFiber());
        }

        /** The woven form. It is written by hand so that it saves no frame. */
        @Override
        public void execute(Fiber current) throws Exception {
            if (Fibers.inTransit(current) || !Bodies.needsPlainCall(body)) {
                body.execute(current);
            } else {
                Bodies.fork(body);
            }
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
            execute(Strands.plainFiber());
        }

        /** The woven form. It is written by hand so that it saves no frame. */
        @Override
        public void execute(Fiber current) throws Exception {
            Object value = Bodies.execute(body, current);
            if (!Fibers.inTransit(current)) {
                setValue(value);
            }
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
            setValue(invoke(method, receiver, arguments));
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

    /**
     * Runs a pausable body from code that is not pausable, and returns its result. Each pause blocks the thread. Within
     * a task the body is part of that task, and the scheduler's other tasks go on. It fails as {@link #await} does.
     */
    public static <T> T runBlocking(Pausable.Spawn<T> body) {
        try {
            return Bodies.execute(body, Strands.plainFiber());
        } catch (Exception failure) {
            throw Failures.unchecked(failure);
        }
    }

    /** As {@link #runBlocking(Pausable.Spawn)}, for a body with no result. */
    public static void runBlocking(Pausable.Fork body) {
        runBlocking(new NoResult(body));
    }

    /** The task's work. The default does nothing. */
    @Override
    public void execute() throws Pausable, Exception {}

    /** The woven form of {@link #execute()}, which the weaver overrides in each subclass. */
    @Override
    public void execute(Fiber current) throws Exception {}

    /** Names the task in {@link #dump()} and {@link Scheduler#dumpTasks()}. */
    public Task<T> setName(String name) {
        Extras.ownOf(this).name = name;
        return this;
    }

    /** Returns the task's name, or null. */
    public String getName() {
        return Extras.of(this) == null ? null : Extras.of(this).name;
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
    @Override
    public boolean resume() {
        return TaskRunner.wakeOrStart(this);
    }

    /** Resumes the task. An override is called for each wake-up from a wait, on the waker's thread. */
    @Override
    public void onEvent(EventPublisher publisher, Event event) {
        Slices.onEvent(this, event);
    }

    /** Runs the task on the calling thread until it pauses or ends. Schedulers call this. */
    @Override
    public void run() throws NotPausable {
        TaskRunner.runHere(this);
    }

    // Pausing

    /**
     * Returns the calling task, or a stand-in for the thread. In a continuation it is a {@link Continuation.FakeTask}.
     */
    public static Task getCurrentTask() throws Pausable {
        return getCurrentTask(Strands.guardedFiber());
    }

    /** The woven form of {@link #getCurrentTask()}. */
    public static Task getCurrentTask(Fiber fiber) throws Pausable {
        return Fibers.driverOf(fiber) == Fibers.CONTINUATION ? Continuation.FakeTask.INSTANCE
        : Fibers.driverOf(fiber) == Fibers.BY_HAND           ? fiber.task
                                                             : (Task) Strands.expose(fiber);
    }

    /** Lets other tasks run. In a {@link Continuation} it is the same as {@link Fiber#yield()}. */
    public static void yield() throws Pausable {
        Task.yield(Strands.guardedFiber());
    }

    /** The woven form of {@link #yield()}. */
    public static void yield(Fiber fiber) {
        Waits.yield(fiber);
    }

    /** Pauses for at least {@code millis} by the monotonic clock. With 0 or less it yields. */
    public static void sleep(long millis) throws Pausable {
        sleep(millis, Strands.guardedFiber());
    }

    /** The woven form of {@link #sleep(long)}. */
    public static void sleep(long millis, Fiber fiber) throws Pausable {
        Waits.sleep(TimeUnit.MILLISECONDS.toNanos(millis), fiber);
    }

    /** Pauses until {@link #resume()}, unless the reason has stopped being valid. Call it in a loop. */
    public static void pause(PauseReason reason) throws Pausable {
        pause(reason, Strands.guardedFiber());
    }

    /** The woven form of {@link #pause(PauseReason)}. */
    public static void pause(PauseReason reason, Fiber fiber) {
        Waits.pause(reason, fiber);
    }

    /**
     * As {@link #pause(PauseReason)}, with a limit. It can return early, so call it in a loop.
     *
     * @param timeoutNanos the limit; {@code Long.MAX_VALUE} means none
     * @return false if the time ran out
     */
    public static boolean pause(PauseReason reason, long timeoutNanos) throws Pausable {
        return pause(reason, timeoutNanos, Strands.guardedFiber());
    }

    /** The woven form of {@link #pause(PauseReason, long)}. */
    public static boolean pause(PauseReason reason, long timeoutNanos, Fiber fiber) {
        return Waits.pause(reason, timeoutNanos, fiber);
    }

    /**
     * Pauses until a stage completes, and returns its value. An unchecked failure is thrown as it is, and a checked one
     * inside a {@code CompletionException}. Cancelling the task leaves the stage alone.
     */
    public static <V> V await(CompletionStage<V> stage) throws Pausable {
        return Futures.await(stage, false);
    }

    /**
     * As {@link #await}, but if the wait is cancelled, by a request, a deadline or a child's failure, so is the stage.
     */
    public static <V> V awaitOrCancel(CompletionStage<V> stage) throws Pausable {
        return Futures.await(stage, true);
    }

    /**
     * Runs a call that blocks on an executor, and pauses until it returns. It fails as {@link #await} does.
     * Cancelling the task stops the call once, by an interrupt or by cancelling a wait of Weft's within it, and still
     * waits for it. If the call returns a value all the same, so does this method, and the task's next wait is
     * cancelled.
     */
    public static <V> V callBlocking(Executor executor, Callable<V> call) throws Pausable {
        return OffloadedCall.call(Objects.requireNonNull(executor, "executor"), call, true);
    }

    /**
     * As {@link #callBlocking(Executor, Callable)}, on the {@linkplain Scheduler#blockingExecutor scheduler's pool}.
     */
    public static <V> V callBlocking(Callable<V> call) throws Pausable {
        return OffloadedCall.call(null, call, true);
    }

    /** As {@link #callBlocking(Executor, Callable)}, but throws the call's checked exception as it is. */
    public static <V, E extends Exception> V callBlockingChecked(Executor executor, CheckedCallable<V, E> call)
            throws Pausable, E {
        return OffloadedCall.call(Objects.requireNonNull(executor, "executor"), call, false);
    }

    /** As {@link #callBlocking(Callable)}, but throws the call's checked exception as it is. */
    public static <V, E extends Exception> V callBlockingChecked(CheckedCallable<V, E> call) throws Pausable, E {
        return OffloadedCall.call(null, call, false);
    }

    /**
     * Runs a body in the calling task, and returns its result. When the time is up, the body's current or next wait
     * throws {@link CancellationException}, so its {@code finally} blocks run. Calls may nest. A body that ends without
     * having been thrown that exception has not timed out, and leaves no cancellation behind.
     *
     * @throws TimeoutException in place of that cancellation. If that met a real exception, as when it cut short a
     *     {@code finally} block that was running for one, that is thrown instead, with the timeout suppressed.
     * @throws Exception whatever the body throws
     */
    public static <V> V withTimeout(long millis, Pausable.Spawn<V> body) throws Pausable, TimeoutException, Exception {
        return Deadline.run(millis, body);
    }

    /** As {@link #withTimeout(long, Pausable.Spawn)}, for a body with no result. */
    public static void withTimeout(long millis, Pausable.Fork body) throws Pausable, TimeoutException, Exception {
        Deadline.run(millis, new NoResult(body));
    }

    /**
     * Runs clean-up that must not be cut short, and returns its result. A cancellation, a deadline outside it or a
     * child's failure waits for the first wait after it. Deadlines and scopes that it opens itself work as usual.
     *
     * @throws Exception whatever the body throws
     */
    public static <V> V uncancellable(Pausable.Spawn<V> body) throws Pausable, Exception {
        return Deadline.shield(body);
    }

    /** As {@link #uncancellable(Pausable.Spawn)}, for a body with no result. */
    public static void uncancellable(Pausable.Fork body) throws Pausable, Exception {
        Deadline.shield(new NoResult(body));
    }

    /**
     * Calls a pausable method by reflection.
     *
     * @param method the plain method or its twin
     * @throws IllegalArgumentException if the method is not pausable, or the arguments do not fit
     */
    public static Object invoke(Method method, Object receiver, Object... arguments)
            throws Pausable, IllegalAccessException, IllegalArgumentException, InvocationTargetException {
        return new ReflectiveCall(method, receiver, arguments).call();
    }

    // Ending

    /** Ends the calling task with a result. It throws an {@code Error}, so {@code finally} blocks run. */
    public static void exit(Object result) throws Pausable {
        exit(result, Strands.guardedFiber());
    }

    /** The woven form of {@link #exit(Object)}. */
    public static void exit(Object result, Fiber fiber) {
        throw beginExit("Task.exit", VALUE, result, fiber);
    }

    /** As {@link #exit}, with a failure, which is not logged. */
    public static void errorExit(Throwable failure) throws Pausable {
        errorExit(failure, Strands.guardedFiber());
    }

    /** The woven form of {@link #errorExit(Throwable)}. */
    public static void errorExit(Throwable failure, Fiber fiber) {
        throw beginExit("Task.errorExit", failure != null ? FAILURE : VALUE, failure, fiber);
    }

    /**
     * Makes the task's current or next wait throw {@link CancellationException}. It is thrown once for each request, so
     * {@code finally} blocks can pause. A task that has not run yet ends without running. The children of its open
     * {@link TaskScope}s are cancelled too.
     *
     * @return false if the task had already ended
     */
    public final boolean requestCancel() {
        if (done) {
            return false;
        }
        TaskScope.cancelWithScopes(this);
        return true;
    }

    /**
     * Says whether {@link #requestCancel()} has been called, the task is in a {@link #withTimeout} whose time is up, or
     * a child's failure is due to it. A long computation can poll it. Within {@link #uncancellable} it sees only what
     * began there.
     */
    public final boolean isCancelRequested() {
        return Cancellation.isRequested(this);
    }

    /** Is called on the task's thread however it ends, after {@link #exitResult} is set and before joiners wake. */
    protected void onTaskExit() {}

    /** Says whether the task has ended. */
    public boolean isDone() {
        return done;
    }

    /** Pauses until the task has ended. A failure is returned as the result, not thrown. */
    public ExitMsg<T> join() throws Pausable {
        Waits.await(Ending.toJoin(this, done && failure() == null), null, Waits.FOREVER);
        return exitMessage();
    }

    /** Blocks the thread until the task has ended. An interrupt is kept for later. */
    public ExitMsg<T> joinb() {
        Waits.block(Ending.toJoin(this, done && failure() == null), null, Waits.FOREVER);
        return exitMessage();
    }

    /**
     * Pauses until the task has ended, and returns the value that it gave, or null if it gave none.
     *
     * @throws Exception what ended the task, as it is: a {@link CancellationException} if it was cancelled
     */
    public final T joinValue() throws Pausable, Exception {
        Ending ending = claimOutcome();
        try {
            join();
        } catch (Throwable cancellation) {
            disclaim(ending);
            throw cancellation;
        }
        return outcome();
    }

    /** As {@link #joinValue()}, but blocks the thread. An interrupt is kept for later. */
    public final T joinValueb() throws Exception {
        Ending ending = claimOutcome();
        try {
            joinb();
        } catch (Throwable cancellation) {
            disclaim(ending);
            throw cancellation;
        }
        return outcome();
    }

    /** Posts a message when the task ends, or now if it has. A full mailbox does not get it. */
    public final void informOnExit(Mailbox<ExitMsg<T>> mailbox) {
        Objects.requireNonNull(mailbox, "mailbox");
        Ending.of(this).then(new BooleanSupplier() {
            @Override
            public boolean getAsBoolean() {
                return mailbox.putnb(exitMessage());
            }
        });
    }

    /**
     * Returns a future of the task's result: the value that it gave, null if it gave none, or its failure.
     * Cancelling the future cancels the task.
     */
    @SuppressWarnings("unchecked")
    public final CompletableFuture<T> toCompletableFuture() {
        Ending ending = claimOutcome();
        CompletableFuture<T> future = new CompletableFuture<T>() {
            @Override
            public boolean cancel(boolean mayInterruptIfRunning) {
                if (!isDone()) {
                    disclaim(ending);
                    requestCancel();
                }
                return super.cancel(mayInterruptIfRunning);
            }
        };
        Ending.of(this).then(new BooleanSupplier() {
            @Override
            public boolean getAsBoolean() {
                return failure() != null ? future.completeExceptionally(failure()) : future.complete((T) value());
            }
        });
        return future;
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
        if (getCurrentTask() != this || Pins.isPinned(this)) {
            throw new IllegalStateException("a task can move only itself, and only while it is not pinned");
        }
        if (!Strands.unwinds()) {
            throw new IllegalStateException(
                    "a task cannot move while it holds its thread, beneath unwoven code, in a generator or with a JDK lock");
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
    public final void pinToThread() {
        if (scheduler != null && !scheduler.isPinnable()) {
            throw new AssertionError("this scheduler cannot pin a task: call prePin() first");
        }
        Pins.pin(this);
    }

    /** Undoes one {@link #pinToThread()}. */
    public final void unpinFromThread() {
        Pins.unpin(this);
    }

    /** Returns the index of the worker that last ran the task. */
    public int getTid() {
        return Pins.workerIndex(this);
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
        return Phases.isQueuedOrRunning(this);
    }

    /** Returns why the task is paused, or null while it is queued or running. */
    public final PauseReason getPauseReason() {
        if (done) {
            return TaskDoneReason.INSTANCE;
        }
        return Phases.isQueuedOrRunning(this) ? null : pauseReason;
    }

    /** Sets {@link #pauseReason}. */
    protected final void setPauseReason(PauseReason reason) {
        pauseReason = reason;
    }

    /** Describes the task in one line: its number, name and class, and what it is doing or waiting for. */
    public String dump() {
        String name = getName();
        return "task " + id + (name == null ? "" : " \"" + name + "\"") + " (" + getClass().getName() + ") "
                + Inspection.activity(this, runningThread());
    }

    /**
     * Returns where the task is paused or blocked, innermost first. The array is empty if the task is running, has not
     * run or is done.
     */
    public final StackTraceElement[] pausedStack() {
        return stack(false);
    }

    /**
     * As {@link #pausedStack()}, with each method's live variables. The frames of a task that holds its thread have
     * none.
     */
    public final List<PausedFrame> pausedFrames() {
        List<PausedFrame> frames = Inspection.atRest(this, () -> PausedFrame.allOf(fiber, this));
        return frames != null ? frames : PausedFrame.withoutVariables(Inspection.heldStack(this));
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
        throw WeavingErrors.calledPlainForm(Task.class);
    }

    /** Throws an error that names the task's class as not woven. */
    public static void errNotWoven(Task task) {
        throw WeavingErrors.notWoven(task.getClass());
    }

    /** Refuses to be serialised, since the copy would start from the top. Save a {@link Continuation} instead. */
    protected Object writeReplace() throws ObjectStreamException {
        throw new NotSerializableException(
                getClass().getName() + " is a Task, which belongs to its scheduler: save a Continuation instead");
    }

    /** Refuses, since the copy would share the task's stack. */
    @Override
    protected Object clone() throws CloneNotSupportedException {
        throw new CloneNotSupportedException(getClass().getName() + " is a Task: clone a Continuation instead");
    }

    // For the rest of the package

    /** Whether the class is one of the runtime's, and so overrides nothing that it would have to look for. */
    final boolean isOwnClass() {
        Class<?> type = getClass();
        return type == Fork.class || type == Spawn.class || type == TaskScope.Child.class;
    }

    boolean logsFailure() {
        return true;
    }

    /** Whether a task that is ending has ended by its own cancellation. */
    final boolean wasCancelled() {
        return failure() instanceof CancellationException && Phases.wasCancelRequested(this);
    }

    /** Is called just before the task is done. It must not throw. */
    void beforeEnd() {}

    /** What {@link #joinValue()} throws for a task that is done, or null. */
    Throwable failureForJoiner() {
        return failure();
    }

    /** Is called once the task is done, before its listeners. It must not throw. */
    void afterEnd() {}

    /** Whether {@link #markEnding} has been called. */
    final boolean isEnding() {
        return (resultKind & ENDING) != 0;
    }

    final void setValue(Object value) {
        if ((resultKind & EXITING) == 0) {
            setResult(VALUE, value);
        }
    }

    final void setFailure(Throwable failure) {
        setResult(FAILURE, failure);
    }

    /** Settles the result, and lets go of the stack. */
    final void markEnding() {
        if (resultKind == NO_RESULT) {
            Object assigned = exitResult;
            setResult(assigned == null ? NO_RESULT : VALUE, assigned == null ? OK : assigned);
        }
        resultKind |= ENDING;
        if (fiber != null) {
            fiber.reset();
        }
    }

    /** What ended a task that is done, or null. */
    final Throwable failure() {
        return (resultKind & FAILURE) != 0 ? (Throwable) exitResult : null;
    }

    /** What a task that is done gave, or null. */
    final Object value() {
        return (resultKind & VALUE) != 0 ? exitResult : null;
    }

    /** As {@link #pausedStack()}, but it can have the thread's frames for a task that is running. */
    final StackTraceElement[] stack(boolean evenIfRunning) {
        Thread thread = evenIfRunning && !Inspection.holdsThread(this) ? runningThread() : null;
        if (thread != null) {
            StackTraceElement[] running = new Trace(thread.getStackTrace()).upTo(TaskRunner.class, 0);
            return runningThread() == thread ? running : new StackTraceElement[0];
        }
        StackTraceElement[] paused = Inspection.atRest(this, () -> PausedStack.trace(fiber, this));
        return paused != null ? paused : Inspection.heldStack(this);
    }

    /** It never throws. */
    final void reportProblem(Throwable problem) {
        Scheduler.logRelay(scheduler, this, problem);
    }

    /** Fixes the calling task's result, and returns what to throw. */
    private static Error beginExit(String operation, byte kind, Object result, Fiber fiber) {
        TaskExit exit = TaskExit.of(operation, kind == FAILURE ? (Throwable) result : null, fiber);
        ((Task<?>) Strands.of(fiber)).setResult((byte) (EXITING | kind), result);
        return exit;
    }

    /** Keeps a failure from being logged. Returns what to {@link #disclaim}, or null if it is too late. */
    private Ending claimOutcome() {
        Ending ending = done ? null : Ending.of(this);
        if (ending != null) {
            ending.claim();
        }
        return ending;
    }

    private static void disclaim(Ending ending) {
        if (ending != null) {
            ending.disclaim();
        }
    }

    private void setResult(byte kind, Object result) {
        resultKind = (byte) (kind | resultKind & ENDING);
        EXIT_RESULT.lazySet(this, result);
    }

    private Thread runningThread() {
        Scheduler own = scheduler;
        return own != null && Phases.isRunning(this) ? own.threadOf(this) : null;
    }

    @SuppressWarnings("unchecked")
    private ExitMsg<T> exitMessage() {
        return new ExitMsg<>(this, (T) exitResult);
    }

    @SuppressWarnings("unchecked")
    private T outcome() throws Exception {
        Throwable failure = failureForJoiner();
        if (failure != null) {
            throw Failures.rethrow(failure);
        }
        return (T) value();
    }
}
