package kilim.internal.sched;

/** What a {@link WorkerPool} queues and runs. It is in at most one queue at a time. */
public abstract class Job implements Runnable {
    /** The link of the {@link Backlog}, or of a {@link RunQueue} that could not grow. That queue's lock guards it. */
    Job nextSpilled;
    /** Whether it waits for its first slice. Written before it is queued. */
    boolean fresh;
    /** Whether a thread that is no worker woke it last. Written before it is queued, and by the worker that runs it. */
    boolean wokenFromOutside;
    /** See {@link Backlog}. Written before it is queued. */
    byte standing;
    /** Whether it holds a lock, for which others may hold their threads. */
    boolean urgent;

    /** Creates a job that is in no queue. */
    protected Job() {}
}
