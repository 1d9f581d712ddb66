package kilim.internal.sched;

/**
 * Counts the threads that jobs hold while they wait, and keeps the jobs that must not hold one more. The pool's monitor
 * guards it.
 *
 * <p>At the limit, the pool must still run whatever the held jobs are waiting for. That is nearly always the holder of
 * a lock, or a job of another <em>rank</em>: one that they started, or one that had begun before they did. So the
 * holder of a lock always runs, and past the limit each rank may hold a few threads. The rank that holds fewest goes
 * first.
 */
public final class Backlog {
    private static final int GENERATIONS = 8;
    /** The rank of the holders of locks. It follows one for each generation, fresh and not, and counts no threads. */
    private static final int URGENT = 2 * GENERATIONS;
    private static final int RESERVE_SHARE = 64;
    /** After this many jobs that held no thread, the ranks take turns for once, in case those are polling. */
    private static final int TURN_INTERVAL = 16;

    final int limit = Math.max(1, Integer.getInteger("kilim.Scheduler.maxSpareThreads", 1024));
    /** Whether every job must come through here. Workers read it without the monitor. */
    volatile boolean crowded;
    /** Whether {@link #take} has a job. The same. */
    volatile boolean ready;
    int totalHeld;
    long holds;

    private final int reserve = Math.max(1, limit / RESERVE_SHARE);
    private final Job[] first = new Job[URGENT + 1];
    private final Job[] last = new Job[URGENT + 1];
    private final int[] held = new int[URGENT + 1];
    private int size;
    private int picks;
    private int turn;
    /** When there was last progress, or the first job came. */
    private long movedAt;

    Backlog() {}

    /** Says whether a job holds a lock. The job itself calls it, or whoever hands it a lock. */
    public static void setUrgent(Job job, boolean urgent) {
        job.urgent = urgent;
    }

    boolean isEmpty() {
        return size == 0;
    }

    /** For how long jobs have been kept back with no progress. */
    long stalledNanos() {
        return size == 0 || totalHeld < limit ? 0 : System.nanoTime() - movedAt;
    }

    /** A job begins to hold its thread. Returns what to pass to {@link #letGo}. */
    int hold(Job job) {
        int rank = rankOf(job);
        held[rank]++;
        totalHeld++;
        holds++;
        picks = 0;
        update();
        return rank;
    }

    void letGo(int rank, boolean isProgress) {
        held[rank]--;
        totalHeld--;
        if (isProgress) {
            noteProgress();
        }
        update();
    }

    /** A thread has been let go of, or will be whether or not other jobs run. */
    void noteProgress() {
        movedAt = size > 0 ? System.nanoTime() : movedAt;
    }

    void add(Job job) {
        int rank = job.urgent ? URGENT : rankOf(job);
        if (first[rank] == null) {
            first[rank] = job;
        } else {
            last[rank].nextSpilled = job;
        }
        last[rank] = job;
        movedAt = size++ == 0 ? System.nanoTime() : movedAt;
        crowded = true;
        ready |= admits(rank);
    }

    /** Removes and returns a job that may run, or returns null. */
    Job take() {
        boolean byTurn = ++picks % TURN_INTERVAL == 0;
        int rank = choose(byTurn);
        if (rank < 0) {
            return null;
        }
        turn = byTurn ? rank + 1 : turn;
        Job job = first[rank];
        first[rank] = job.nextSpilled;
        last[rank] = first[rank] == null ? null : last[rank];
        job.nextSpilled = null;
        size--;
        update();
        return job;
    }

    private int choose(boolean byTurn) {
        int best = -1;
        for (int i = 0; i <= URGENT; i++) {
            int rank = (turn + i) % (URGENT + 1);
            if (first[rank] != null && admits(rank) && (best < 0 || !byTurn && held[rank] < held[best])) {
                best = rank;
            }
        }
        return best;
    }

    private boolean admits(int rank) {
        return totalHeld < limit || held[rank] < reserve;
    }

    private void update() {
        if (crowded || totalHeld >= limit) {
            crowded = size > 0 || totalHeld >= limit;
            ready = size > 0 && choose(true) >= 0;
        }
    }

    private static int rankOf(Job job) {
        return 2 * (job.generation & GENERATIONS - 1) + (job.fresh ? 0 : 1);
    }
}
