package kilim;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import kilim.internal.StackRoom;

/** Joins tasks to futures, in both directions. */
final class Futures {
    private static final int STRIPES = 16;
    /** A future that failed once can be awaited for ever after, and its exception must not grow for ever. */
    private static final int MAX_TRACES = 8;
    /**
     * The completion of each stage that has been awaited and is not complete. A stage cannot drop a callback, so all
     * who wait for it share one. The stage keeps its completion alive, and these maps keep neither. Each guards itself.
     */
    private static final List<Map<Object, WeakReference<Completion<?>>>> PENDING = new ArrayList<>();

    static {
        for (int i = 0; i < STRIPES; i++) {
            PENDING.add(new WeakHashMap<>());
        }
    }

    private Futures() {}

    static <T> T await(CompletionStage<T> stage) throws Pausable {
        Waiter waiter = Waiter.required("Task.await");
        StackRoom.require();
        Completion<T> completion = completionOf(stage);
        if (completion.addWaiter(waiter)) {
            try {
                while (!completion.complete) {
                    Pauses.await(completion);
                }
            } finally {
                StackRoom.requireToRelease();
                completion.removeWaiter(waiter);
            }
        }
        Throwable failure = completion.failure;
        if (failure == null) {
            return completion.value;
        }
        boolean wrapped = failure instanceof CompletionException && failure.getCause() != null;
        throw fromElsewhere(wrapped ? failure.getCause() : failure);
    }

    /** As {@link #unchecked}, for a failure on another thread, which gains the frames of the task that gets it. */
    static RuntimeException fromElsewhere(Throwable failure) {
        if (failure instanceof RuntimeException || failure instanceof Error) {
            addTaskFrames(failure);
        }
        return unchecked(failure);
    }

    /** Throws an error, and returns an unchecked exception as it is and a checked one wrapped. */
    static RuntimeException unchecked(Throwable failure) {
        if (failure instanceof Error) {
            throw(Error) failure;
        }
        return failure instanceof RuntimeException ? (RuntimeException) failure : new CompletionException(failure);
    }

    static void addTaskFrames(Throwable failure) {
        try {
            if (failure.getSuppressed().length < MAX_TRACES) {
                failure.addSuppressed(new WaitedHere());
            }
        } catch (VirtualMachineError ignored) {
            // The failure matters more than its trace.
        }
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
            if (task.failure() != null) {
                future.completeExceptionally(task.failure());
            } else {
                future.complete((T) task.value());
            }
        });
        return future;
    }

    @SuppressWarnings("unchecked")
    private static <T> Completion<T> completionOf(CompletionStage<T> stage) {
        // Another kind of stage may not say whether it is done.
        boolean done = stage.getClass() == CompletableFuture.class && ((CompletableFuture<T>) stage).isDone();
        Map<Object, WeakReference<Completion<?>>> pending =
                done ? null : PENDING.get(System.identityHashCode(stage) & STRIPES - 1);
        if (pending != null) {
            synchronized (pending) {
                WeakReference<Completion<?>> reference = pending.get(stage);
                Completion<?> known = reference == null ? null : reference.get();
                if (known != null && known.stage == stage) {
                    return (Completion<T>) known;
                }
            }
        }
        Completion<T> made = new Completion<>(stage, pending);
        stage.whenComplete(made);
        if (pending != null) {
            synchronized (pending) {
                if (!made.complete) {
                    pending.put(stage, new WeakReference<>(made));
                }
            }
        }
        return made;
    }

    /** The frames of a task that was given a failure from another thread. */
    private static final class WaitedHere extends Throwable {
        private static final long serialVersionUID = 1L;

        WaitedHere() {
            super("a task waited for it here");
        }
    }

    /** The outcome of a stage, and those who wait for it. The monitor guards the list. */
    private static final class Completion<T> implements BiConsumer<T, Throwable>, PauseReason {
        final CompletionStage<T> stage;
        /** Publishes the value and the failure. */
        volatile boolean complete;
        T value;
        Throwable failure;
        private final Map<Object, WeakReference<Completion<?>>> pending;
        private Listeners waiters;

        Completion(CompletionStage<T> stage, Map<Object, WeakReference<Completion<?>>> pending) {
            this.stage = stage;
            this.pending = pending;
        }

        @Override
        public void accept(T result, Throwable thrown) {
            value = result;
            failure = thrown;
            complete = true;
            StackRoom.requireToRelease();
            for (EventSubscriber waiter = nextWaiter(); waiter != null; waiter = nextWaiter()) {
                waiter.onEvent(null, null);
            }
            if (pending != null) {
                synchronized (pending) {
                    pending.remove(stage);
                }
            }
        }

        synchronized boolean addWaiter(Waiter waiter) {
            if (complete) {
                return false;
            }
            waiters = Listeners.add(waiters, waiter);
            return true;
        }

        synchronized void removeWaiter(Waiter waiter) {
            Listeners.remove(waiters, waiter);
        }

        @Override
        @SuppressWarnings("rawtypes")
        public boolean isValid(Task task) {
            return !complete;
        }

        @Override
        public String toString() {
            return stage.toString();
        }

        private synchronized EventSubscriber nextWaiter() {
            return Listeners.poll(waiters);
        }
    }
}
