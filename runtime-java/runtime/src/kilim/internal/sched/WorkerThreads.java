package kilim.internal.sched;

import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ThreadFactory;

/** Starts and counts the threads of a {@link WorkerPool}, and remembers a refusal. The pool's monitor guards writes. */
final class WorkerThreads {
    /** How long to leave the system alone after it has refused a thread. */
    static final long RETRY_NANOS = 10_000_000;

    private final ThreadFactory factory;
    private final Set<Worker> all = new HashSet<>();
    private volatile int count;
    private volatile Throwable refusal;
    private long refusedAt;

    WorkerThreads(ThreadFactory factory) {
        this.factory = factory;
    }

    boolean isEmpty() {
        return count == 0;
    }

    /** The workers that have a thread. */
    Worker[] all() {
        return all.toArray(new Worker[0]);
    }

    /** Why the last thread could not be made, or null if it could. */
    Throwable refusal() {
        return refusal;
    }

    /** Whether it is worth trying for one more thread. */
    boolean mayStart() {
        return refusal == null || System.nanoTime() - refusedAt >= RETRY_NANOS;
    }

    /** Starts the thread of a home worker, or given null, of a new spare. Returns the worker, or null if it cannot. */
    Worker start(WorkerPool pool, Worker home) {
        Worker worker = home;
        try {
            worker = home != null ? home : new Worker(pool, null);
            all.add(worker);
            worker.thread = factory.newThread(worker);
            worker.thread.start();
        } catch (Throwable failure) {
            if (worker != null) {
                worker.thread = null;
                all.remove(worker);
            }
            refusal = failure;
            refusedAt = System.nanoTime();
            return null;
        }
        count++;
        refusal = null;
        return worker;
    }

    void ended(Worker worker) {
        worker.thread = null;
        all.remove(worker);
        count--;
    }
}
