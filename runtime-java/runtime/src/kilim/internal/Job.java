package kilim.internal;

/** What a {@link WorkerPool} queues and runs. It is in at most one queue at a time. */
public abstract class Job implements Runnable {
    /** The link of a {@link RunQueue} that could not grow. That queue's lock guards it. */
    Job nextSpilled;
    /** Whether it waits for its first slice. Written before it is queued. */
    boolean fresh;
    /** Whether a thread that is no worker woke it last. Written before it is queued, and by the worker that runs it. */
    boolean wokenFromOutside;

    /** Creates a job that is in no queue. */
    protected Job() {}

    /** Whether {@link Worker#linger} may pay for a job. It is static so that it takes no name from a user's task. */
    public static boolean expectsOutsider(Job job) {
        return job.wokenFromOutside;
    }
}
