package kilim;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import kilim.internal.frames.NoResult;
import kilim.internal.frames.StackRoom;
import kilim.internal.reflect.Failures;
import kilim.internal.wait.Cancellation;
import kilim.internal.wait.Extras;
import kilim.internal.wait.Scope;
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
 *
 * <p>The owner's current or next wait, whatever that is, throws the first failure as it is. So does {@link
 * Task#joinValue()} of a child that was cancelled for it.
 */
public final class TaskScope implements AutoCloseable {
    private final Link link = new Link();
    private final Task<?> owner = link.owner();
    private final Scheduler scheduler = owner.scheduler;
    /** The link in the work list of the one thread that has cancelled this scope. */
    private TaskScope nextToCancel;

    // The monitor guards these.
    /** The children that are still to be cancelled if the scope is. */
    private Child<?> children;
    private volatile int unfinished;
    private volatile boolean cancelled;
    private boolean closed;
    private boolean abandoned;
    private volatile Throwable failure;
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
        void beforeEnd() {
            scope.noteOutcome(this);
        }

        @Override
        Throwable failureForJoiner() {
            return failure() == null ? null : scope.failureOf(this);
        }

        @Override
        void afterEnd() {
            scope.childEnded(this);
        }
    }

    /** Opens a scope that the calling task owns. */
    public TaskScope() {
        link.open();
    }

    /**
     * Runs each body in a task of its own, and returns the result of the first to succeed. The others are cancelled,
     * and have ended when it returns. Any other result that is {@code AutoCloseable} is closed. If all fail, it throws
     * the first failure, with the others suppressed.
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
        List<Task<?>> racers = new ArrayList<>(bodies.size());
        Object result = null;
        try (TaskScope scope = new TaskScope()) {
            scope.racing = true;
            for (Pausable.Spawn<? extends T> body : bodies) {
                racers.add(scope.spawn(body));
            }
            scope.join();
            if (scope.winner == null) {
                throw new CancellationException("every body was cancelled");
            }
            result = scope.winner.value();
            return (T) result;
        } finally {
            closeLosers(racers, result);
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
        link.attend(true);
        try {
            do {
                Waits.await(link, null, Waits.FOREVER);
            } while (unfinished > 0);
            if (failure != null && winner == null) {
                link.markThrown();
                throw Failures.rethrow(failure);
            }
        } finally {
            link.attend(false);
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
     * that the owner has not been thrown is thrown here, inside a {@code CompletionException} if it is checked.
     */
    @Override
    public void close() throws Pausable {
        while (!tryClose()) {
            link.attend(true);
            cancel();
            Waits.awaitQuietly(link, Waits.FOREVER);
        }
        link.close();
        if (failure != null && winner == null && link.markThrown()) {
            throw Failures.unchecked(failure);
        }
    }

    /** Cancels a task and the scopes that it has open, and so on down. */
    static void cancelWithScopes(Task<?> task) {
        StackRoom.requireToRelease();
        cancelChildren(cancelOwner(task, null));
    }

    /** Cancels the scopes that a task which is ending has left open, and so on down. */
    static void abandonAllOf(Task<?> task) {
        cancelChildren(markScopesOf(task, null, true));
        for (Scope open = Scope.innermost(task); open != null; open = open.outer()) {
            ((Link) open).scope().abandon();
        }
    }

    /** A failure to close is only logged, since the race has its result. */
    private static void closeLosers(List<Task<?>> racers, Object result) throws Pausable, Exception {
        Set<Object> closed = null;
        for (Task<?> racer : racers) {
            Object value = racer.value();
            if (value instanceof AutoCloseable && value != result) {
                closed = closed != null ? closed : Collections.newSetFromMap(new IdentityHashMap<>());
                try {
                    if (closed.add(value)) {
                        Task.uncancellable(() -> ((AutoCloseable) value).close());
                    }
                } catch (Exception failure) {
                    racer.reportProblem(failure);
                }
            }
        }
    }

    /** No one is left to throw a failure to, so it is logged. */
    private void abandon() {
        Throwable first;
        synchronized (this) {
            abandoned = true;
            first = racing ? null : failure;
        }
        if (first != null && link.markThrown()) {
            owner.reportProblem(first);
        }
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
                work = markScopesOf(task, rest, false);
                woken = Cancellation.request(task);
            }
        }
        if (woken) {
            Slices.requeue(task);
        }
        return work;
    }

    /** Returns the work list, with those of the task's scopes in front that were not cancelled before. */
    private static TaskScope markScopesOf(Task<?> task, TaskScope rest, boolean evenIfShielded) {
        TaskScope work = rest;
        for (Scope open = Scope.innermost(task); open != null; open = open.outer()) {
            TaskScope scope = ((Link) open).scope();
            if ((evenIfShielded || !open.isShielded()) && scope.markCancelled()) {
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
        synchronized (this) {
            if (child.linked) {
                unlink(child);
            }
            last = --unfinished == 0;
        }
        if (last) {
            link.wakeAll();
        }
    }

    /** The owner hears of a failure first, since cancelling the others may end its wait in some other way. */
    private void noteOutcome(Child<?> child) {
        Throwable thrown = child.failure();
        if (thrown == null ? !racing : child.wasCancelled()) {
            return;
        }
        boolean isFirstFailure = record(child, thrown) && !racing;
        if (isFirstFailure && abandoned) {
            child.reportProblem(thrown);
        } else if (isFirstFailure && !cancelled) { // after a cancellation, the owner is cleaning up
            link.fail(thrown);
        }
        if (isFirstFailure || thrown == null) {
            cancel();
        }
    }

    /** Says whether it is the first failure. */
    private synchronized boolean record(Child<?> child, Throwable thrown) {
        if (child.linked) {
            unlink(child);
        }
        if (thrown == null) {
            winner = winner == null ? child : winner;
        } else if (failure == null) {
            failure = thrown;
            return true;
        } else if (failure != thrown) {
            try {
                failure.addSuppressed(thrown);
            } catch (OutOfMemoryError ignored) {
                // The first failure still gets out.
            }
        }
        return false;
    }

    /** What the joiner of a child that has failed or been cancelled is thrown. */
    private Throwable failureOf(Child<?> child) {
        Throwable first = racing ? null : failure;
        Throwable thrown = first != null && child.wasCancelled() ? first : child.failure();
        if (thrown == first && Strands.current() == owner) {
            link.markThrown();
        }
        return thrown;
    }

    private synchronized boolean tryClose() {
        closed = unfinished == 0;
        return closed;
    }

    private final class Link extends Scope {
        TaskScope scope() {
            return TaskScope.this;
        }

        Task<?> owner() {
            return (Task<?>) owner;
        }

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
        protected boolean needsTasks(int depth) {
            List<Child<?>> left = new ArrayList<>();
            synchronized (TaskScope.this) {
                for (Child<?> child = children; child != null; child = child.next) {
                    left.add(child);
                }
            }
            return left.stream().anyMatch(child -> needsTasks(child, depth));
        }

        @Override
        public String toString() {
            return "the end of a scope's children (" + unfinished + " left)";
        }
    }
}
