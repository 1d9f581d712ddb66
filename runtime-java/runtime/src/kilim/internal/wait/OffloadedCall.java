package kilim.internal.wait;

import java.io.InterruptedIOException;
import java.net.SocketTimeoutException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileLockInterruptionException;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import kilim.Pausable;
import kilim.internal.reflect.Failures;
import kilim.internal.sched.Job;
import kilim.internal.sched.Locals;
import kilim.internal.sched.Seat;

/**
 * One call of {@code Task.callBlocking}, which runs on another thread while its strand waits. The strand never goes on
 * before the call has returned or is sure not to start. The monitor guards the fields until the call is over.
 *
 * <p>The call starts with the strand's thread locals, and the strand then takes on what it has changed. They are
 * copied, since the strand may still use its own, in the executor or in a hook.
 *
 * @param <T> the result's type
 */
public final class OffloadedCall<T> extends Wait implements Runnable, Locals.Body<Callable<T>> {
    private static final int MAX_WRAPPINGS = 16;

    private final Executor chosen;
    private final Context context = Context.forCall();
    private final Map<ThreadLocal<?>, Object> localsBefore = Locals.snapshot();
    private Map<ThreadLocal<?>, Object> localsAfter = localsBefore;
    /** Who waits within the call. */
    private final StandIn standIn = new StandIn(true);
    private Waiter waiter;
    /** Null once it has started or been withdrawn. */
    private Callable<T> call;
    private boolean submitted;
    /** What the strand is to throw once the call is over, or null. */
    private Throwable kill;
    private Thread thread;
    /** Whether it was withdrawn or interrupted. */
    private boolean stopped;
    private boolean over;
    private boolean returned;
    private T value;
    private Throwable failure;

    private OffloadedCall(Executor chosen, Callable<T> call) {
        this.chosen = chosen;
        this.call = call;
    }

    /**
     * Returns the call's value, even if the strand has been cancelled meanwhile.
     *
     * @param chosen null for the scheduler's own
     * @param wrap whether a checked failure is wrapped
     */
    public static <T> T call(Executor chosen, Callable<T> call, boolean wrap) throws Pausable {
        OffloadedCall<T> job = new OffloadedCall<>(chosen, call);
        Waits.awaitQuietly(job, Waits.ALMOST_FOREVER);
        return job.outcome(wrap);
    }

    @Override
    public void run() {
        Callable<T> started = start();
        if (started == null) {
            return;
        }
        try {
            Locals.run(context, this, started);
        } catch (Throwable thrown) {
            failure = failure != null ? failure : thrown;
        }
        synchronized (this) {
            thread = null;
            over = true;
        }
        if (stopped) {
            Thread.interrupted(); // it is not for the executor's next job
        }
        waiter.wake();
    }

    @Override
    public void run(Callable<T> started, Throwable refusal) {
        try {
            if (refusal != null) {
                throw refusal;
            }
            Locals.change(Collections.emptyMap(), localsBefore);
            Job outer = Seat.swapStandIn(standIn);
            try {
                value = context.call(started, waiter.strand());
                returned = true;
            } finally {
                Seat.swapStandIn(outer);
                localsAfter = Locals.snapshot();
            }
        } catch (Throwable thrown) {
            failure = thrown;
        }
    }

    @Override
    public Locals keeper(Callable<T> started, boolean needed) {
        return null;
    }

    @Override
    protected Object enter(Waiter caller, Object item) {
        Cancellation.throwIfPending(caller.strand());
        caller.strand().checkKill();
        waiter = caller;
        return null;
    }

    /** The first look starts the call, since nothing can fail after that. */
    @Override
    protected boolean isOver(Waiter caller) {
        Strand strand = caller.strand();
        try {
            if (!submitted) {
                submitted = true;
                Strand.host.executorOf(strand, chosen).execute(this);
            } else if (kill == null) {
                strand.checkKill();
            }
        } catch (Throwable thrown) {
            kill = thrown; // an executor that fails may have queued the call all the same
        }
        return isOver(kill != null || Cancellation.isPending(strand));
    }

    @Override
    protected Object leave(Waiter caller) {
        return DONE;
    }

    @Override
    protected boolean needsTasks(int depth) {
        return false;
    }

    @Override
    public String toString() {
        return thread == null && !over ? "a blocking call, which has no thread yet" : "a blocking call";
    }

    private synchronized Callable<T> start() {
        Callable<T> started = call;
        call = null;
        thread = started == null ? thread : Thread.currentThread();
        return started;
    }

    private synchronized boolean isOver(boolean stop) {
        if (stop && !over && !stopped) {
            stopped = true;
            call = null;
            if (thread == null) {
                over = true;
            } else {
                standIn.stop(thread);
            }
        }
        return over;
    }

    /** A value, or a failure that came first, leaves the cancellation for the strand's next wait. */
    private T outcome(boolean wrap) {
        Locals.change(localsBefore, localsAfter);
        if (kill != null) {
            throw Failures.rethrow(kill);
        }
        if (returned) {
            return value;
        }
        if (stopped) {
            try {
                Cancellation.throwIfPending(waiter.strand());
            } catch (Throwable cancellation) {
                if (failure != null && failure != cancellation) {
                    passFailureTo(cancellation);
                }
                throw cancellation;
            }
        }
        throw wrap ? Failures.fromElsewhere(failure) : Failures.rethrow(Failures.withTaskFrames(failure));
    }

    /** A failure that only says that the call was stopped is the cancellation's cause. It carries any other. */
    private void passFailureTo(Throwable cancellation) {
        Throwable stop = failure;
        for (int i = 0; stop != null && !meansStopped(stop); i++) {
            stop = i < MAX_WRAPPINGS ? stop.getCause() : null;
        }
        if (stop == null) {
            Carried.add(cancellation, failure);
            return;
        }
        boolean isBare = true;
        for (Throwable each = failure; each != null; each = each == stop ? null : each.getCause()) {
            for (Throwable suppressed : each.getSuppressed()) {
                isBare &= !Carried.add(cancellation, suppressed);
            }
        }
        if (isBare && cancellation != waiter.strand().ownExtras().childsFailure) {
            cancellation.initCause(failure);
        }
    }

    private static boolean meansStopped(Throwable thrown) {
        return thrown instanceof InterruptedException || thrown instanceof CancellationException
                || thrown instanceof ClosedByInterruptException || thrown instanceof FileLockInterruptionException
                || thrown instanceof InterruptedIOException && !(thrown instanceof SocketTimeoutException);
    }
}
