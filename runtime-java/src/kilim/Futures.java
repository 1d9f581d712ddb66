package kilim;

import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.function.BiConsumer;

/** Joins tasks to {@code java.util.concurrent}: futures in both directions, and blocking calls. */
final class Futures {
    private Futures() {}

    static <T> T await(CompletionStage<T> stage) throws Pausable {
        Outcome<T> outcome = new Outcome<>(Waiter.required("Task.await"), stage);
        try {
            stage.whenComplete(outcome);
            while (!outcome.complete) {
                Pauses.await(outcome);
            }
        } finally {
            outcome.waiter = null; // a stage that never completes must not keep the task alive
        }
        return outcome.get();
    }

    static <T> T callBlocking(Executor executor, Callable<T> call) throws Pausable {
        Outcome<T> outcome = new Outcome<>(Waiter.required("Task.callBlocking"), "a blocking call");
        FutureTask<T> job = new FutureTask<T>(call) {
            @Override
            protected void done() {
                try {
                    outcome.accept(get(), null);
                } catch (ExecutionException failure) {
                    outcome.accept(null, failure.getCause());
                } catch (InterruptedException | RuntimeException failure) {
                    outcome.accept(null, failure);
                }
            }
        };
        executor.execute(job);
        try {
            while (!outcome.complete) {
                // A timer that never fires makes every scheduler's idledown() wait for the call.
                Task.pause(outcome, Waiter.FOREVER - 1);
            }
        } finally {
            job.cancel(true);
        }
        return outcome.get();
    }

    static Executor blockingThreads() {
        return BlockingThreads.POOL;
    }

    @SuppressWarnings("unchecked")
    static <T> CompletableFuture<T> of(Task<T> task) {
        CompletableFuture<T> future = new CompletableFuture<T>() {
            @Override
            public boolean cancel(boolean mayInterruptIfRunning) {
                if (!isDone()) {
                    task.requestCancel();
                }
                return super.cancel(mayInterruptIfRunning);
            }
        };
        task.whenEnded((publisher, event) -> {
            if (task.resultKind == Task.FAILURE) {
                future.completeExceptionally((Throwable) task.exitResult);
            } else {
                future.complete(task.resultKind == Task.VALUE ? (T) task.exitResult : null);
            }
        });
        return future;
    }

    /** A result on its way from another thread. */
    private static final class Outcome<T> implements BiConsumer<T, Throwable>, PauseReason {
        volatile Waiter waiter;
        /** Publishes the value and the failure. */
        volatile boolean complete;
        private final Object source;
        private T value;
        private Throwable failure;

        Outcome(Waiter waiter, Object source) {
            this.waiter = waiter;
            this.source = source;
        }

        @Override
        public void accept(T result, Throwable thrown) {
            value = result;
            failure = thrown;
            complete = true;
            Waiter waiting = waiter;
            if (waiting != null) {
                waiting.wake();
            }
        }

        T get() {
            if (failure == null) {
                return value;
            }
            boolean wrapped = failure instanceof CompletionException && failure.getCause() != null;
            Throwable cause = wrapped ? failure.getCause() : failure;
            if (cause instanceof Error) {
                throw(Error) cause;
            }
            throw cause instanceof RuntimeException ? (RuntimeException) cause : new CompletionException(cause);
        }

        @Override
        @SuppressWarnings("rawtypes")
        public boolean isValid(Task task) {
            return !complete;
        }

        @Override
        public String toString() {
            return source.toString();
        }
    }

    /** Made on first use. */
    private static final class BlockingThreads {
        static final Executor POOL = Executors.newCachedThreadPool(body -> {
            Thread thread = new Thread(body, "weft-blocking");
            thread.setDaemon(true);
            return thread;
        });
    }
}
