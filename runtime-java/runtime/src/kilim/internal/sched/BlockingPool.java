package kilim.internal.sched;

import java.util.Deque;
import java.util.LinkedList;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/**
 * Runs calls that block, on a bounded number of threads. Further calls wait in order. Unlike the JDK's pools it makes a
 * thread only if none is idle, still takes calls after a shutdown, and loses neither a call nor a thread to an error.
 *
 * <p>A thread that is in one of the runtime's waits does not count, since it may be waiting for a call that is queued.
 * That is most likely the newest, so the thread that takes its place begins there. When it goes on, the pool has a
 * thread too many until a call ends. The monitor guards all fields.
 */
public final class BlockingPool implements Executor {
    private static final long IDLE_NANOS = TimeUnit.SECONDS.toNanos(60);

    private final int maxThreads = Math.max(1, Integer.getInteger("kilim.Scheduler.maxBlockingThreads", 64));
    /** Linked, as an ArrayDeque that cannot grow loses its elements. */
    private final Deque<Runnable> calls = new LinkedList<>();
    /** Those that count towards the limit. */
    private int threads;
    private int idleThreads;
    private boolean shutdown;

    /** Creates a pool with no threads yet. */
    public BlockingPool() {}

    /** Queues a call, which must not throw. It fails, having queued nothing, only if it has no thread or memory. */
    @Override
    public synchronized void execute(Runnable call) {
        if (calls.size() >= idleThreads) {
            try {
                addThread(false);
            } catch (OutOfMemoryError refusal) {
                if (threads == 0) {
                    throw refusal;
                }
            }
        }
        calls.add(call);
        notify();
    }

    /** Lets each thread end as soon as it has nothing to do. */
    public synchronized void shutdown() {
        shutdown = true;
        notifyAll();
    }

    /** The calling thread is about to wait. Returns its pool, on which to call {@link #endWait}, or null. */
    public static BlockingPool beginWait() {
        Seat seat = Seat.current();
        BlockingPool pool = seat == null ? null : seat.blockingPool;
        if (pool != null) {
            pool.replaceCaller();
        }
        return pool;
    }

    /** The calling thread counts again. */
    public synchronized void endWait() {
        threads++;
    }

    private synchronized void replaceCaller() {
        threads--;
        try {
            if (calls.size() > idleThreads) {
                addThread(true);
            }
        } catch (VirtualMachineError ignored) {
            // The calls stay queued for the threads that there are.
        }
    }

    private void addThread(boolean newestFirst) {
        if (threads < maxThreads) {
            Runnable body = new Runnable() {
                @Override
                public void run() {
                    work(newestFirst);
                }
            };
            Threads.create("weft-blocking", body).start();
            threads++;
        }
    }

    private void work(boolean newestFirst) {
        boolean more = runNext(newestFirst);
        while (more) {
            more = runNext(false); // a method of its own, so that an idle thread keeps no call alive
        }
        Seat.vacate();
    }

    private boolean runNext(boolean newest) {
        Runnable call = take(newest);
        if (call != null) {
            enrol();
            call.run();
        }
        return call != null;
    }

    private void enrol() {
        try {
            Seat.own().blockingPool = this;
        } catch (OutOfMemoryError ignored) {
            // The call needs a seat too, and fails without one.
        }
    }

    private synchronized Runnable take(boolean newest) {
        if (threads > maxThreads && !newest) {
            threads--;
            return null;
        }
        long start = System.nanoTime();
        long left = IDLE_NANOS;
        idleThreads++;
        while (calls.isEmpty() && !shutdown && left > 0) {
            try {
                wait(TimeUnit.NANOSECONDS.toMillis(left) + 1);
            } catch (InterruptedException | OutOfMemoryError ignored) {
                // The interrupt was meant for the last call.
            }
            left = IDLE_NANOS - (System.nanoTime() - start);
        }
        idleThreads--;
        Thread.interrupted();
        if (calls.isEmpty()) {
            threads--;
        }
        return newest ? calls.pollLast() : calls.pollFirst();
    }
}
