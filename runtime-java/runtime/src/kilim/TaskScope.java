package kilim;

import java.util.Arrays;
import java.util.Collection;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import kilim.internal.frames.NoResult;
import kilim.internal.frames.StackRoom;
import kilim.internal.reflect.Failures;
import kilim.internal.wait.Cancellation;
import kilim.internal.wait.Extras;
import kilim.internal.wait.Gate;
import kilim.internal.wait.Phases;
import kilim.internal.wait.Slices;
import kilim.internal.wait.Strands;
import kilim.internal.wait.Waiter;
import kilim.internal.wait.Waits;

/**
 * Child tasks that end before the block which started them does.
 *
 * <pre>{@code
 * try (TaskScope scope = new TaskScope()) {
 *     Task<Price> price = scope.spawn(() -> prices.find(item));
 *     Task<Stock> stock = scope.spawn(() -> stocks.find(item));
 *     scope.join();
 *     return new Offer(price.joinValue(), stock.joinValue());
 * }
 * }</pre>
 *
 * <p>The task that creates a scope is its owner, and joins and closes it. Any task or thread may add children, which
 * run on the owner's scheduler. The first failure of a child cancels the scope, as does a cancellation of the owner.
 * That cancels all the children, later ones too. A child that is cancelled by itself has not failed.
 */
public final class TaskScope implements AutoCloseable {
    private final Task<?> owner = (Task<?>) Strands.current();
    private final Scheduler scheduler = owner.scheduler;
    private final Gate ending = new AllEnded();
    /** The owner's next open scope. Written under the monitor of its extras. */
    private volatile TaskScope outer;
    /** The link in the work list of the one thread that has cancelled this scope. */
    private TaskScope nextToCancel;

    // The monitor guards these.
    /** The children that are still to be cancelled if the scope is. */
    private Child<?> children;
    private volatile int unfinished;
    private boolean cancelled;
    private boolean closed;
    private Throwable failure;
    private boolean failureThrown;
    /** Whether a success cancels the scope, in place of a failure. */
    private boolean racing;
    private Child<?> winner;

    /** A task that tells its scope when it ends. */
    static final class Child<T> extends Task.Spawn<T> {
        private final TaskScope scope;
        private boolean linked;
        private Child<?> previous;
        private Child<?> next;

        Child(TaskScope scope, Pausable.Spawn<T> body) {
            super(body);
            this.scope = scope;
        }

        @Override
        boolean logsFailure() {
            return false;
        }

        @Override
        void afterEnd() {
            scope.childEnded(this);
        }
    }

    /** Opens a scope that the calling task owns. */
    public TaskScope() {
        Extras extras = Extras.ownOf(owner);
        synchronized (extras) {
            outer = (TaskScope) extras.scope;
            extras.scope = this;
        }
    }

    /**
     * Runs each body in a task of its own, and returns the result of the first to succeed. The others are cancelled,
     * and have ended when it returns. If all fail, it throws the first failure, with the others suppressed.
     */
    @SafeVarargs
    @SuppressWarnings("varargs")
    public static <T> T firstSuccess(Pausable.Spawn<? extends T>... bodies) throws Pausable, Exception {
        return firstSuccess(Arrays.asList(bodies));
    }

    /** As {@link #firstSuccess(Pausable.Spawn...)}. */
    @SuppressWarnings("unchecked")
    public static <T> T firstSuccess(Collection<? extends Pausable.Spawn<? extends T>> bodies)
            throws Pausable, Exception {
        if (bodies.isEmpty()) {
            throw new IllegalArgumentException("firstSuccess needs at least one body");
        }
        try (TaskScope scope = new TaskScope()) {
            scope.racing = true;
            for (Pausable.Spawn<? extends T> body : bodies) {
                scope.spawn(body);
            }
            scope.join();
            if (scope.winner == null) {
                throw new CancellationException("every body was cancelled");
            }
            return (T) scope.winner.value();
        }
    }

    /**
     * Starts a child whose result is that of {@code body}.
     *
     * @throws IllegalStateException if the scope is closed
     */
    public <T> Task<T> spawn(Pausable.Spawn<T> body) {
        StackRoom.require();
        Child<T> child = new Child<>(this, Objects.requireNonNull(body, "body"));
        child.scheduler = scheduler != null ? scheduler : Scheduler.getDefaultScheduler();
        add(child);
        try {
            TaskRunner.wakeOrStart(child);
        } catch (Throwable refusal) {
            childEnded(child);
            throw refusal;
        }
        return child;
    }

    /** As {@link #spawn}, for a body with no result. */
    public Task<?> fork(Pausable.Fork body) {
        return spawn(new NoResult(body));
    }

    /**
     * Pauses until all the children have ended. More can be started afterwards.
     *
     * @throws Exception the first failure of a child, as it is, with later ones suppressed
     * @throws CancellationException if the owner or the scope has been cancelled
     */
    public void join() throws Pausable, Exception {
        do {
            Waits.await(ending, null, Waits.FOREVER);
        } while (unfinished > 0);
        Throwable first = takeFailure();
        if (first != null) {
            throw Failures.rethrow(first);
        }
        if (cancelled && winner == null) {
            synchronized (Extras.of(owner)) { // whoever is cancelling the owner holds it
                Cancellation.throwIfPending(Strands.current());
            }
            throw new CancellationException("the scope was cancelled");
        }
    }

    /**
     * Cancels the children that have not ended, and pauses until they have, even if the owner is cancelled. A failure
     * that {@link #join()} has not thrown is thrown here, inside a {@code CompletionException} if it is checked.
     */
    @Override
    public void close() throws Pausable {
        while (!tryClose()) {
            cancel();
            Waits.awaitQuietly(ending, Waits.FOREVER);
        }
        leaveOwner();
        Throwable first = failureThrown ? null : takeFailure();
        if (first != null) {
            throw Failures.unchecked(first);
        }
    }

    /** Cancels a task and the scopes that it has open, and so on down. */
    static void cancelWithScopes(Task<?> task) {
        StackRoom.requireToRelease();
        cancelChildren(cancelOwner(task, null));
    }

    /** Cancels the scopes that a task has open, and so on down. */
    static void cancelAllOf(Task<?> task) {
        cancelChildren(markScopesOf(task, null));
    }

    private void cancel() {
        StackRoom.requireToRelease();
        if (markCancelled()) {
            cancelChildren(this);
        }
    }

    /** Works through a list of scopes, and not by recursion, which deep nesting would overflow. */
    private static void cancelChildren(TaskScope first) {
        TaskScope work = first;
        while (work != null) {
            TaskScope scope = work;
            work = scope.nextToCancel;
            scope.nextToCancel = null;
            for (Child<?> child = scope.takeChild(); child != null; child = scope.takeChild()) {
                work = cancelOwner(child, work);
            }
        }
    }

    /** Cancels a task and marks its scopes in one step, which spares a scope that it opens in order to clean up. */
    private static TaskScope cancelOwner(Task<?> task, TaskScope rest) {
        TaskScope work = rest;
        boolean woken;
        if (Extras.of(task) == null) {
            woken = Cancellation.request(task);
        } else {
            synchronized (Extras.of(task)) {
                work = markScopesOf(task, rest);
                woken = Cancellation.request(task);
            }
        }
        if (woken) {
            Slices.requeue(task);
        }
        return work;
    }

    /** Returns the work list, with those of the task's scopes in front that were not cancelled before. */
    private static TaskScope markScopesOf(Task<?> task, TaskScope rest) {
        TaskScope work = rest;
        Extras extras = Extras.of(task);
        for (TaskScope scope = extras == null ? null : (TaskScope) extras.scope; scope != null; scope = scope.outer) {
            if (scope.markCancelled()) {
                scope.nextToCancel = work;
                work = scope;
            }
        }
        return work;
    }

    private synchronized boolean markCancelled() {
        boolean first = !cancelled;
        cancelled = true;
        return first;
    }

    private synchronized void add(Child<?> child) {
        if (closed) {
            throw new IllegalStateException("the scope is closed");
        }
        unfinished++;
        if (cancelled) {
            Cancellation.request(child);
            return;
        }
        child.linked = true;
        child.next = children;
        if (children != null) {
            children.previous = child;
        }
        children = child;
    }

    private synchronized Child<?> takeChild() {
        Child<?> child = children;
        if (child != null) {
            unlink(child);
        }
        return child;
    }

    private void unlink(Child<?> child) {
        if (child.previous == null) {
            children = child.next;
        } else {
            child.previous.next = child.next;
        }
        if (child.next != null) {
            child.next.previous = child.previous;
        }
        child.linked = false;
        child.previous = null;
        child.next = null;
    }

    private void childEnded(Child<?> child) {
        boolean last;
        boolean cancels;
        synchronized (this) {
            if (child.linked) {
                unlink(child);
            }
            cancels = child.hasEnded() && noteOutcome(child) && markCancelled();
            last = --unfinished == 0;
        }
        if (cancels) {
            cancelChildren(this);
        }
        if (last) {
            ending.wakeAll();
        }
    }

    /** Says whether the outcome decides the scope's. */
    private boolean noteOutcome(Child<?> child) {
        Throwable thrown = child.failure();
        if (thrown == null) {
            winner = racing && winner == null ? child : winner;
            return racing;
        }
        if (thrown instanceof CancellationException && Phases.wasCancelRequested(child)) {
            return false;
        }
        if (failure == null) {
            failure = thrown;
        } else if (failure != thrown) {
            try {
                failure.addSuppressed(thrown);
            } catch (OutOfMemoryError ignored) {
                // The first failure still gets out.
            }
        }
        return !racing;
    }

    private synchronized boolean tryClose() {
        closed = unfinished == 0;
        return closed;
    }

    private synchronized Throwable takeFailure() {
        failureThrown = failure != null;
        return winner == null ? failure : null;
    }

    private void leaveOwner() {
        Extras extras = Extras.of(owner);
        synchronized (extras) {
            if (extras.scope == this) {
                extras.scope = outer;
                return;
            }
            for (TaskScope inner = (TaskScope) extras.scope; inner != null; inner = inner.outer) {
                if (inner.outer == this) {
                    inner.outer = outer;
                }
            }
        }
    }

    private final class AllEnded extends Gate {
        @Override
        protected Object enter(Waiter waiter, Object item) {
            if (waiter.strand() != owner && scheduler != null && !isOpen()) {
                throw new IllegalStateException("only " + owner + ", which opened the scope, may wait for it");
            }
            return super.enter(waiter, item);
        }

        @Override
        protected boolean isOpen() {
            return unfinished == 0;
        }

        @Override
        public String toString() {
            return "the end of a scope's children (" + unfinished + " left)";
        }
    }
}
