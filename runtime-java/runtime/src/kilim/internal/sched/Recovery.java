package kilim.internal.sched;

import java.util.Arrays;
import java.util.Collections;
import java.util.concurrent.locks.LockSupport;

/**
 * What lets the runtime outlast a full heap. Its steps allocate before they change anything, or not at all, and what
 * can do neither is tried again. They use no lambdas, since one that first meets a full heap may never link. See {@code
 * StackRoom} for a full stack.
 */
public final class Recovery {
    private static final int ATTEMPTS = 250;
    private static final long RETRY_NANOS = 20_000_000;

    private Recovery() {}

    /**
     * Initialises classes that waking or ending a task uses. That needs heap, stack and perhaps a file descriptor, and
     * a class whose initialisation has failed stays unusable.
     */
    public static void loadClasses(Class<?>... types) {
        for (Class<?> type : types) {
            try {
                Class.forName(type.getName());
            } catch (ClassNotFoundException impossible) {
                throw new AssertionError(impossible);
            }
        }
    }

    /** The same for the JDK's classes behind a stack trace, a sort and an empty loop, which cannot be named. */
    public static void loadHiddenClasses() {
        Thread.currentThread().getStackTrace();
        Arrays.sort(new String[0], String.CASE_INSENSITIVE_ORDER);
        Collections.emptyIterator();
    }

    /** Waits a moment and returns true, if memory or threads have run out and it has not waited five seconds yet. */
    public static boolean shouldRetry(Throwable failure, int attempt) {
        if (!(failure instanceof OutOfMemoryError) || attempt >= ATTEMPTS) {
            return false;
        }
        LockSupport.parkNanos(RETRY_NANOS);
        return true;
    }
}
