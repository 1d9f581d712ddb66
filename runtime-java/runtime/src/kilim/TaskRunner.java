package kilim;

import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import kilim.internal.frames.Bodies;
import kilim.internal.frames.Fibers;
import kilim.internal.frames.StackRoom;
import kilim.internal.reflect.Hooks;
import kilim.internal.reflect.WeavingErrors;
import kilim.internal.save.FrameWalk;
import kilim.internal.sched.Job;
import kilim.internal.sched.Locals;
import kilim.internal.sched.Recovery;
import kilim.internal.sched.Seat;
import kilim.internal.sched.Worker;
import kilim.internal.wait.Cancellation;
import kilim.internal.wait.Carried;
import kilim.internal.wait.Context;
import kilim.internal.wait.Ending;
import kilim.internal.wait.Host;
import kilim.internal.wait.Phases;
import kilim.internal.wait.Pins;
import kilim.internal.wait.Slices;
import kilim.internal.wait.StandIn;
import kilim.internal.wait.Strand;
import kilim.internal.wait.TaskExit;
import kilim.timerservice.Timer;
import kilim.timerservice.TimerService;

/**
 * Runs one slice of a task, and then leaves it paused or ends it. No step here lets a failure out. Its one instance
 * stands between the layer of waits and the schedulers.
 */
final class TaskRunner implements Host, Locals.Body<Task<?>> {
    private static final TaskRunner INSTANCE = new TaskRunner();
    private static final Hooks WAKING =
            new Hooks(Task.class, new Object[] {"resume"}, new Object[] {"onEvent", EventPublisher.class, Event.class});

    /** The timers of stand-ins, or null until they need one. */
    private TimerService unscheduled;

    static {
        Slices.prepare(INSTANCE);
        Recovery.loadClasses(WeftProtocol2.class, WeftProtocol3.class, TaskScope.class);
        Recovery.loadClasses(FrameWalk.initialisedByLocations());
    }

    private TaskRunner() {}

    /** Initialises the runtime of tasks. */
    static void prepare() {}

    /** Runs a slice on any thread, and has that thread know the task meanwhile. */
    static void runHere(Task<?> task) {
        Worker worker = Worker.current();
        if (worker != null && worker.runningJob() == task) {
            Pins.ranOn(task, worker);
            runSlice(task, worker);
            return;
        }
        StackRoom.require();
        Job outer = Seat.swapGuest(task);
        try {
            runSlice(task, null);
        } finally {
            Seat.swapGuest(outer);
        }
    }

    /** What {@link Task#resume()} does. A task that is refused its first slice is as it was. */
    static boolean wakeOrStart(Task<?> task) {
        StackRoom.requireToRelease();
        Scheduler scheduler = task.scheduler;
        if (scheduler == null && !(task instanceof StandIn) || !Phases.claim(task)) {
            return false;
        }
        if (Phases.hasStarted(task)) {
            Slices.requeue(task);
            return true;
        }
        try {
            Context.inherit(task);
            scheduler.admit(task);
        } catch (Throwable refusal) {
            scheduler.untrack(task);
            Phases.markRefused(task);
            throw refusal;
        }
        return true;
    }

    @Override
    public void run(Task<?> task, Throwable refusal) {
        runBody(task, Context.of(task), refusal);
    }

    /** A task must not go on without its thread locals, so it is cancelled if there is no memory to keep them. */
    @Override
    public Locals keeper(Task<?> task, boolean needed) {
        for (int attempt = 0; needed && !task.isEnding(); attempt++) {
            try {
                return Context.ownOf(task);
            } catch (Throwable failure) {
                if (!Recovery.shouldRetry(failure, attempt)) {
                    task.reportProblem(failure);
                    Cancellation.request(task);
                    break;
                }
            }
        }
        return Context.of(task);
    }

    @Override
    public void queue(Strand strand) {
        Task<?> task = (Task<?>) strand;
        if (task.scheduler == null) {
            Phases.markRefused(task);
            return;
        }
        try {
            schedule(task);
        } catch (Throwable failure) {
            scheduleAgain(task, failure);
        }
    }

    @Override
    public boolean staysPaused(Strand strand, PauseReason reason) {
        return reason.isValid((Task<?>) strand);
    }

    @Override
    public long clockOf(Strand strand) {
        Scheduler scheduler = schedulerOf(strand);
        return scheduler == null ? Timer.now() : scheduler.nanoTime();
    }

    @Override
    public void submit(Strand strand, Timer timer) {
        if (schedulerOf(strand) != null) {
            schedulerOf(strand).scheduleTimer(timer);
        } else if (strand instanceof StandIn) {
            unscheduled().submit(timer);
        } else {
            throw new KilimException("a timed wait needs a task with a scheduler: call start() or setScheduler()");
        }
    }

    @Override
    public Executor executorOf(Strand strand, Executor chosen) {
        Scheduler scheduler = schedulerOf(strand);
        if (scheduler == null && chosen != null) {
            return chosen;
        }
        return (scheduler != null ? scheduler : Scheduler.getDefaultScheduler()).blockingExecutor(chosen);
    }

    @Override
    public void tell(Strand strand, int hook) {
        Task<?> task = (Task<?>) strand;
        Scheduler scheduler = task.scheduler;
        if (scheduler == null) {
            return;
        }
        try {
            if (hook == BEFORE_BLOCKING) {
                scheduler.beforeBlocking(task);
            } else if (hook == UNBLOCKED) {
                scheduler.onUnblocked(task);
            } else if (hook == AFTER_BLOCKING) {
                scheduler.afterBlocking(task);
            } else {
                scheduler.onLockUse(task);
            }
        } catch (Throwable failure) {
            task.reportProblem(failure);
        }
    }

    @Override
    public boolean wouldStarve(Strand one, Strand other) {
        Scheduler scheduler = schedulerOf(one);
        return scheduler != null && scheduler == schedulerOf(other) && !scheduler.canBlock();
    }

    @Override
    public void report(Object source, Throwable problem) {
        Scheduler.logRelay(source instanceof Task ? ((Task<?>) source).scheduler : null, source, problem);
    }

    private static Scheduler schedulerOf(Strand strand) {
        return ((Task<?>) strand).scheduler;
    }

    /** No one owns it, so it is shut down from the start, and its thread ends whenever no timer is pending. */
    private synchronized TimerService unscheduled() {
        if (unscheduled == null) {
            TimerService made = new TimerService(null);
            made.shutdown();
            unscheduled = made;
        }
        return unscheduled;
    }

    /** The worker is null unless it has taken the task from its pool. */
    private static void runSlice(Task<?> task, Worker worker) {
        boolean isPartOfThread = worker == null && task.scheduler != null && task.scheduler.isPartOfThread(task);
        if (!Phases.tryBeginSlice(task)) {
            return;
        }
        if (worker != null) {
            Locals.run(worker, Context.of(task), INSTANCE, task);
        } else if (isPartOfThread) {
            runBody(task, null, null);
        } else {
            Locals.run(Context.of(task), INSTANCE, task);
        }
        if (task.isEnding()) {
            publishEnd(task);
        } else {
            Slices.settle(task);
        }
    }

    private static void runBody(Task<?> task, Context context, Throwable refusal) {
        boolean ended = true;
        try {
            if (refusal != null) {
                throw refusal;
            }
            if (context != null) {
                context.enter();
            }
            ended = execute(task);
        } catch (Throwable thrown) {
            fail(task, thrown);
        }
        if (ended) {
            cleanUp(task);
        }
        if (context != null) {
            context.leave(task);
        }
    }

    /** Returns true if the task has ended. */
    private static boolean execute(Task<?> task) throws Exception {
        if (!Phases.hasStarted(task)) {
            Phases.markStarted(task, !task.isOwnClass() && WAKING.areOverriddenBy(task));
            task.fiber = Fibers.drivenBy(Fibers.TASK, task.fiber != null ? task.fiber : new Fiber(task));
            Cancellation.throwIfPending(task);
            if (!task.isOwnClass() && Bodies.needsPlainCall(task)) {
                Bodies.work(task);
                return true;
            }
        }
        while (!Fibers.drive(task.fiber, task)) {
            if (!Slices.yieldsInPlace(task)) {
                return false;
            }
        }
        return true;
    }

    private static void schedule(Task<?> task) {
        if (Pins.isPinned(task)) {
            task.scheduler.schedule(Pins.workerIndex(task), task);
        } else {
            task.scheduler.schedule(task);
        }
    }

    /** Only a custom scheduler fails. The waker never sees that: the task can be resumed later, or it ends. */
    private static void scheduleAgain(Task<?> task, Throwable first) {
        Throwable failure = first;
        for (int attempt = 0; Recovery.shouldRetry(failure, attempt); attempt++) {
            try {
                schedule(task);
                return;
            } catch (Throwable again) {
                failure = again;
            }
        }
        if (failure instanceof RejectedExecutionException) {
            Phases.markRefused(task);
            task.reportProblem(failure);
        } else if (Phases.tryBeginSlice(task)) {
            fail(task, failure);
            cleanUp(task);
            publishEnd(task);
        }
    }

    private static void fail(Task<?> task, Throwable thrown) {
        Throwable failure = thrown;
        TaskExit exit = null;
        try {
            failure = Carried.behind(thrown);
            exit = TaskExit.find(failure, task);
            if (exit == null) {
                failure = WeavingErrors.explain(failure);
            } else {
                for (Throwable closeFailure : exit.getSuppressed()) {
                    task.reportProblem(closeFailure);
                }
            }
        } catch (Throwable ignored) {
            // The failure stands as it was thrown.
        }
        if (exit != null) {
            return;
        }
        task.setFailure(failure);
        if (task.logsFailure() && !task.wasCancelled()) {
            Ending.reportUnlessAwaited(task, failure);
        }
    }

    private static void cleanUp(Task<?> task) {
        task.markEnding();
        try {
            task.onTaskExit();
        } catch (Throwable failure) {
            task.reportProblem(failure);
        }
        for (int attempt = 0;; attempt++) {
            try {
                Slices.giveUpAll(task);
                TaskScope.abandonAllOf(task);
                return;
            } catch (Throwable failure) {
                if (!Recovery.shouldRetry(failure, attempt)) {
                    task.reportProblem(failure);
                    return;
                }
            }
        }
    }

    private static void publishEnd(Task<?> task) {
        if (task.scheduler != null) {
            task.scheduler.untrack(task);
        }
        Context.drop(task);
        task.beforeEnd();
        Phases.markDone(task);
        task.afterEnd();
        Ending.announce(task);
    }
}
