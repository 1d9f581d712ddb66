package kilim.internal.sched;

/**
 * Counts the threads that jobs hold while they wait, and keeps the jobs that must not hold one more. The pool's monitor
 * guards it.
 *
 * <p>At the limit, the pool must still run whatever the held jobs are waiting for. That is nearly always the holder of
 * a lock, or a job of another <em>rank</em>: one that they started, one that has got further than they have, or one
 * that keeps running without holding a thread, as a server does. So the holder of a lock always runs, and past the
 * limit each rank may hold a few threads. The rank that holds fewest goes first. For the other times, the limit
 * stretches while nothing moves. Only running a job shows whether it would hold a thread, so no wait is given up.
 *
 * <p>A job's {@code standing} has its turn in two bits and its generation in the next two. Both wrap around. The top
 * four count its turns since it last held a thread, as far as they can.
 */
public final class Backlog {
    /** Ranks tell this many generations apart, and as many turns in each. A power of two. */
    private static final int STEPS = 4;
    /** One turn without holding a thread. */
    private static final int STREAK = STEPS * STEPS;
    private static final int LONG_STREAK = 15 * STREAK;
    /** The rank of the holders of locks. It follows the others, and counts no threads. */
    private static final int URGENT = 2 * STREAK;
    private static final int RESERVE_SHARE = 64;
    private static final int STRETCHES_IN_A_STALL = 10;
    /** After this many jobs that held no thread, the ranks take turns for once, in case those are polling. */
    private static final int TURN_INTERVAL = 16;

    final int limit = Math.max(1, Integer.getInteger("kilim.Scheduler.maxSpareThreads", 1024));
    /** Whether every job must come through here. Workers read it without the monitor. */
    volatile boolean crowded;
    /** Whether {@link #take} has a job. The same. */
    volatile boolean ready;
    int totalHeld;
    /** How many of those are known to wait for what a job that is kept back might do. */
    int needy;
    long holds;

    private final int reserve = Math.max(1, limit / RESERVE_SHARE);
    private final Job[] first = new Job[URGENT + 1];
    private final Job[] last = new Job[URGENT + 1];
    private final int[] held = new int[URGENT + 1];
    private int size;
    private int picks;
    private int turn;
    /** When there was last progress: a job that the limit kept back was taken, or the slack changed. */
    private long movedAt;
    /** How far the limit has stretched. */
    private int slack;
    /** How far it stretched last. */
    private int stride;

    Backlog() {}

    /** Says whether a job holds a lock. The job itself calls it, or whoever hands it a lock. */
    public static void setUrgent(Job job, boolean urgent) {
        job.urgent = urgent;
    }

    /** The standing of a job that one of this standing starts. */
    static byte ofChild(int standing) {
        return (byte) (standing + STEPS & STREAK - STEPS);
    }

    /** The standing of a job that is queued again. */
    static byte afterTurn(int standing) {
        int streak = (standing & LONG_STREAK) == LONG_STREAK ? 0 : STREAK;
        return (byte) ((standing & -STEPS | standing + 1 & STEPS - 1) + streak);
    }

    private static int rankOf(Job job) {
        return (job.standing & STREAK - 1) + ((job.standing & LONG_STREAK) == LONG_STREAK ? STREAK : 0);
    }

    boolean isEmpty() {
        return size == 0;
    }

    /** A job begins to hold its thread. Returns what to pass to {@link #letGo}. */
    int hold(Job job) {
        int rank = rankOf(job);
        job.standing &= STREAK - 1;
        held[rank]++;
        totalHeld++;
        holds++;
        picks = 0;
        update();
        return rank;
    }

    /** That alone is no progress, since one job may let go and hold again for ever. */
    void letGo(int rank) {
        held[rank]--;
        totalHeld--;
        if (slack > 0 && totalHeld < limit + slack) {
            slack--;
            movedAt = System.nanoTime();
        }
        update();
    }

    /**
     * Lets more jobs hold threads if there has been no progress for a while: a few at first, and twice as many each
     * time. It takes them from each end in turn, as the one that is waited for is often the last to have come. Past
     * twice the limit it goes on only once in each stall, and only if most of the held jobs are {@link #needy}.
     *
     * @return false if jobs are kept back although twice the limit is held
     */
    boolean stretch(long stallNanos) {
        long waited = System.nanoTime() - movedAt;
        if (size == 0 || totalHeld < limit + slack || waited < stallNanos / STRETCHES_IN_A_STALL) {
            return true;
        }
        boolean isFar = totalHeld >= 2 * limit;
        if (isFar && (waited < stallNanos || 2 * needy <= totalHeld)) {
            return false;
        }
        movedAt += waited;
        stride = slack == 0 ? reserve : Math.min(limit, 2 * stride);
        slack = isFar ? totalHeld : Math.min(limit, totalHeld - limit + stride);
        for (int rank = 0; rank < URGENT; rank++) {
            Job rest = first[rank];
            last[rank] = rest;
            for (first[rank] = null; rest != null;) {
                Job job = rest;
                rest = job.nextSpilled;
                job.nextSpilled = first[rank];
                first[rank] = job;
            }
        }
        update();
        return true;
    }

    void add(Job job) {
        int rank = job.urgent ? URGENT : rankOf(job);
        if (first[rank] == null) {
            first[rank] = job;
        } else {
            last[rank].nextSpilled = job;
        }
        last[rank] = job;
        if (size++ == 0) {
            movedAt = System.nanoTime();
        }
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
        movedAt = held[rank] >= reserve ? System.nanoTime() : movedAt;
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
        return totalHeld < limit + slack || held[rank] < reserve;
    }

    private void update() {
        if (crowded || totalHeld >= limit) {
            crowded = size > 0 || totalHeld >= limit;
            slack = crowded ? slack : 0;
            ready = size > 0 && choose(true) >= 0;
        }
    }
}
