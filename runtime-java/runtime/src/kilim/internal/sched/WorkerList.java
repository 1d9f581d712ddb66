package kilim.internal.sched;

/** Workers, linked through themselves so that nothing is allocated. The pool's monitor guards it. */
final class WorkerList {
    Worker first;
    private Worker last;

    void addFirst(Worker worker) {
        link(null, worker, first);
    }

    void addLast(Worker worker) {
        link(last, worker, null);
    }

    /** The worker must be in this list. */
    void remove(Worker worker) {
        join(worker.previous, worker.next);
        worker.previous = null;
        worker.next = null;
    }

    private void link(Worker before, Worker worker, Worker after) {
        join(before, worker);
        join(worker, after);
    }

    private void join(Worker before, Worker after) {
        if (before == null) {
            first = after;
        } else {
            before.next = after;
        }
        if (after == null) {
            last = before;
        } else {
            after.previous = before;
        }
    }
}
