package kilim.internal.wait;

import kilim.internal.sched.Worker;

/** Keeps a task on its thread. Only the task pins itself, and whoever queues it reads the pin. */
public final class Pins {
    private Pins() {}

    /** Pins it, or counts one more pin. */
    public static void pin(Strand task) {
        Extras extras = task.ownExtras();
        if (extras.pins++ == 0) {
            extras.pinnedWorker = Worker.current();
            extras.pinnedThread = Thread.currentThread();
            if (extras.pinnedWorker != null) {
                extras.pinnedWorker.countPin(1);
            }
        }
    }

    /** Undoes one pin. */
    public static void unpin(Strand task) {
        Extras extras = task.extras;
        if (isPinned(task) && --extras.pins == 0) {
            if (extras.pinnedWorker != null) {
                extras.pinnedWorker.countPin(-1);
            }
            extras.pinnedThread = null;
            extras.pinnedWorker = null;
        }
    }

    /** Whether it has any pin. */
    public static boolean isPinned(Strand task) {
        Extras extras = task.extras;
        return extras != null && extras.pins > 0;
    }

    /** The worker that it is pinned to, or null. */
    public static Worker workerOf(Strand task) {
        return isPinned(task) ? task.extras.pinnedWorker : null;
    }

    /** Notes the worker that is running it. */
    public static void ranOn(Strand task, Worker worker) {
        task.workerIndex = (short) worker.processorIndex();
    }

    /** The index of the worker that last ran it. */
    public static int workerIndex(Strand task) {
        return task.workerIndex;
    }
}
