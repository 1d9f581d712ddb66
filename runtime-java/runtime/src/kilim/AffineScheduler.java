package kilim;

/** The usual scheduler. A task tends to stay on the worker that woke it, and can be pinned to its thread. */
public class AffineScheduler extends PooledScheduler {
    /** Creates a scheduler with the default number of workers and no limit on its queue. */
    protected AffineScheduler() {
        this(0, 0);
    }

    /**
     * Creates a scheduler.
     *
     * @param numThreads how many tasks can run at once; 0 or less means {@link #defaultNumberThreads}
     * @param queueSize for each worker, how many tasks may wait for their first slice before {@link Task#start()}
     *     refuses more; 0 or less means no limit. Waking a task is never refused.
     */
    public AffineScheduler(int numThreads, int queueSize) {
        super(numThreads, queueSize);
    }
}
