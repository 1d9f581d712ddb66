package kilim;

import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import kilim.internal.Spinning;
import kilim.internal.StackRoom;
import kilim.internal.Threads;
import kilim.internal.Worker;
import kilim.timerservice.Timer;

/**
 * What lets the runtime outlast a full heap. Its steps allocate before they change anything, or not at all, and what
 * can do neither is tried again. See {@link StackRoom} for a full stack.
 */
final class Recovery {
    private static final int ATTEMPTS = 250;
    private static final long RETRY_NANOS = 20_000_000;

    private Recovery() {}

    /**
     * Loads what waking and ending a task use. Loading needs heap, stack and perhaps a file descriptor, and a class
     * whose initialisation has failed stays unusable.
     */
    static void loadClasses() {
        Class<?>[] types = {Arrays.class, CancellationException.class, Error.class, LockSupport.class, Math.class,
                NoSuchFieldError.class, OutOfMemoryError.class, RejectedExecutionException.class, System.class,
                Thread.class, Thread.State.class, Throwable.class, TimeUnit.class, Callers.class, Context.class,
                Fiber.class, Futures.class, Segments.class, TaskDump.class, Deadline.class, HeldThread.class,
                JdkLocks.class, Listeners.class, MailboxListeners.class, AbstractMailbox.class, Overrides.class,
                Pauses.class, PlainCalls.class, Receivers.class, WeftProtocol2.class, PausableLock.class,
                Selection.class, Spinning.class, StackRoom.class, TaskExit.class, TaskExtras.class, TaskRunner.class,
                TaskScope.class, Threads.class, Timeout.class, Timer.class, Waiter.class, WeavingErrors.class,
                Worker.class};
        for (Class<?> type : types) {
            try {
                Class.forName(type.getName());
            } catch (ClassNotFoundException impossible) {
                throw new AssertionError(impossible);
            }
        }
    }

    /** Waits a moment and returns true, if memory or threads have run out and it has not waited five seconds yet. */
    static boolean shouldRetry(Throwable failure, int attempt) {
        if (!(failure instanceof OutOfMemoryError) || attempt >= ATTEMPTS) {
            return false;
        }
        LockSupport.parkNanos(RETRY_NANOS);
        return true;
    }
}
