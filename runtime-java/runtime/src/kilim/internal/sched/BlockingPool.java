package kilim.internal.sched;

import java.util.LinkedList;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/**
 * Runs calls that block, on a bounded number of threads. Further calls wait in order. Unlike the JDK's pools it makes a
 * thread only if none is idle, still takes calls after a shutdown, and loses neither a call nor a thread to an error.
 * The monitor guards all fields.
 */
public final class BlockingPool implements Executor {
    private static final long IDLE_NANOS = TimeUnit.SECONDS.toNanos(60);

    private final int maxThreads = Math.max(1, Integer.getInteger("kilim.Scheduler.maxBlockingThreads", 64));
    /** Linked, as an ArrayDeque that cannot grow loses its elements. */
    private final Queue<Runnable> calls = new LinkedList<>();
    private int threads;
    private int idleThreads;
    private boolean shutdown;

    /** Creates a pool with no threads yet. */
    public BlockingPool() {}

    /** Queues a call, which must not throw. It fails, having queued nothing, only if it has no thread or memory. */
    @Override
    public synchronized void execute(Runnable call) {
        if (calls.size() >= idleThreads && threads < maxThreads) {
            try {
                Threads.create("weft-blocking", this::work).start();
                threads++;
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

    private void work() {
        boolean more = true;
        while (more) {
            more = runNext(); // a method of its own, so that an idle thread keeps no call alive
        }
        Seat.vacate();
    }

    private boolean runNext() {
        Runnable call = take();
        if (call != null) {
            call.run();
        }
        return call != null;
    }

    private synchronized Runnable take() {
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
        return calls.poll();
    }
}
