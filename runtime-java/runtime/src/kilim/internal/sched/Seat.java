package kilim.internal.sched;

import java.lang.ref.WeakReference;
import kilim.internal.reflect.WeakTable;

/** What a thread is running. Only that thread touches it. It is no thread local, since those belong to the job. */
public final class Seat {
    private static final WeakTable<Thread, Seat> SEATS = new WeakTable<>();
    /** Spreads the threads' numbers, which come in runs. */
    private static final long SPREAD = 0x9e3779b97f4a7c15L;

    /** Null unless the thread is a pool's. */
    Worker worker;
    /** Null unless the thread is one for blocking calls. */
    BlockingPool blockingPool;
    /** A job that no pool has given the thread, or that runs inside another; or null. */
    private Job guest;
    /** Whether a job other than the worker's has its {@link Locals} on the thread. */
    boolean isLending;
    final NativeCaches caches = new NativeCaches();
    /** How often in a row the thread's spinning has failed. */
    private final int[] spinFailures = new int[1];
    /** The job that stands in for the thread while it runs none. Weak, as it may come to refer to the thread. */
    private WeakReference<Job> standIn;

    private Seat() {}

    /** Initialises the class, which may be needed first on a full stack or heap. */
    public static void prepare() {}

    /** The innermost job of the calling thread, or null. */
    public static Job runningJob() {
        Seat seat = current();
        return seat == null ? null : seat.guest != null || seat.worker == null ? seat.guest : seat.worker.runningJob();
    }

    /** The calling thread's stand-in, or null. */
    public static Job standIn() {
        Seat seat = current();
        return seat == null || seat.standIn == null ? null : seat.standIn.get();
    }

    /** Replaces it, and returns the one before. */
    public static Job swapStandIn(Job job) {
        Job before = standIn();
        own().standIn = job == null ? null : new WeakReference<>(job);
        return before;
    }

    /** Sets the job that the calling thread runs for someone other than its pool, and returns the one before. */
    public static Job swapGuest(Job job) {
        Seat seat = own();
        Job outer = seat.guest;
        seat.guest = job;
        return outer;
    }

    /** The calling thread's count for {@link Spinning}. */
    public static int[] spinFailures() {
        return own().spinFailures;
    }

    /** One of the runtime's threads is about to end. */
    static void vacate() {
        Seat seat = current();
        if (seat != null) {
            seat.worker = null;
            seat.blockingPool = null;
            seat.caches.leaveWith(Thread.currentThread());
        }
    }

    static Seat current() {
        Thread thread = Thread.currentThread();
        return SEATS.find(thread, hash(thread));
    }

    /** The calling thread's seat, which is made if need be. */
    static Seat own() {
        Seat seat = current();
        return seat != null ? seat : SEATS.add(Thread.currentThread(), hash(Thread.currentThread()), new Seat());
    }

    /** An identity hash would be slow while anyone joins the thread. */
    @SuppressWarnings("deprecation") // its successor needs Java 19
    private static int hash(Thread thread) {
        return (int) (thread.getId() * SPREAD >>> Integer.SIZE);
    }
}
