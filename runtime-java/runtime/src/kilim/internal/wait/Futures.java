package kilim.internal.wait;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import kilim.KilimException;
import kilim.Pausable;
import kilim.internal.frames.StackRoom;
import kilim.internal.reflect.Failures;

/** The wait for a future. */
public final class Futures {
    private static final int STRIPES = 16;
    /**
     * The completion of each stage that has been awaited and is not complete. A stage cannot drop a callback, so all
     * who wait for it share one. The stage keeps its completion alive, and these maps keep neither. Each guards itself.
     */
    private static final List<Map<Object, WeakReference<Completion<?>>>> PENDING = new ArrayList<>();

    private static boolean isRehearsed;

    static {
        for (int i = 0; i < STRIPES; i++) {
            PENDING.add(new WeakHashMap<>());
        }
    }

    private Futures() {}

    /** What {@code Task.await} does. It can cancel a stage that it gives up waiting for. */
    public static <T> T await(CompletionStage<T> stage, boolean cancels) throws Pausable {
        Completion<T> completion = completionOf(stage);
        try {
            Waits.await(completion, null, Waits.FOREVER);
        } catch (Throwable cancellation) {
            if (cancels && !(cancellation instanceof KilimException)) {
                cancel(stage);
            }
            throw cancellation;
        }
        Throwable failure = completion.failure;
        if (failure == null) {
            return completion.value;
        }
        boolean wrapped = failure instanceof CompletionException && failure.getCause() != null;
        throw Failures.fromElsewhere(wrapped ? failure.getCause() : failure);
    }

    private static void cancel(CompletionStage<?> stage) {
        try {
            stage.toCompletableFuture().cancel(true);
        } catch (RuntimeException refusal) {
            Strand.host.report(Strands.current(), refusal);
        }
    }

    @SuppressWarnings("unchecked")
    private static <T> Completion<T> completionOf(CompletionStage<T> stage) {
        StackRoom.require();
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
        if (!isRehearsed) {
            rehearse();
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

    /** The JDK links its code for callbacks on first use. If the heap is full then, it drops the callback. */
    private static void rehearse() {
        CompletableFuture<Object> future = new CompletableFuture<>();
        Completion<Object> first = new Completion<>(future, null);
        Completion<Object> second = new Completion<>(future, null);
        future.whenComplete(first);
        future.whenComplete(second);
        future.complete(null);
        isRehearsed = first.complete && second.complete;
    }

    /** The outcome of a stage, and those who wait for it. */
    private static final class Completion<T> extends Gate implements BiConsumer<T, Throwable> {
        final CompletionStage<T> stage;
        /** Publishes the value and the failure. */
        volatile boolean complete;
        T value;
        Throwable failure;
        private final Map<Object, WeakReference<Completion<?>>> pending;

        Completion(CompletionStage<T> stage, Map<Object, WeakReference<Completion<?>>> pending) {
            this.stage = stage;
            this.pending = pending;
        }

        @Override
        public void accept(T result, Throwable thrown) {
            value = result;
            failure = thrown;
            complete = true;
            wakeAll();
            if (pending != null) {
                synchronized (pending) {
                    pending.remove(stage);
                }
            }
        }

        @Override
        protected boolean isOpen() {
            return complete;
        }

        @Override
        protected boolean needsTasks(int depth) {
            return false;
        }

        @Override
        public String toString() {
            return stage.toString();
        }
    }
}
