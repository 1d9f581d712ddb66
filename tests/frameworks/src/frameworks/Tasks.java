package frameworks;

import java.util.ArrayList;
import java.util.List;
import kilim.Pausable;
import kilim.Scheduler;
import kilim.Task;

/** Runs bodies as ordinary tasks on one worker, where a pause unwinds the stack unless something prevents it. */
final class Tasks {
    private static final Scheduler ONE_WORKER = Scheduler.make(1);

    static {
        ONE_WORKER.setLogger(null);
    }

    interface Numbered {
        void run(int number) throws Pausable, Exception;
    }

    private Tasks() {}

    static <T> T call(Pausable.Spawn<T> body) throws Exception {
        return new Task.Spawn<>(body).setScheduler(ONE_WORKER).start().joinValueb();
    }

    static void run(Pausable.Fork body) throws Exception {
        together(1, number -> body.execute());
    }

    static void together(int count, Numbered body) throws Exception {
        together(ONE_WORKER, count, body);
    }

    static void together(Scheduler scheduler, int count, Numbered body) throws Exception {
        List<Task<?>> tasks = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int number = i;
            tasks.add(new Task.Fork(() -> body.run(number)).setScheduler(scheduler).start());
        }
        for (Task<?> task : tasks) {
            task.joinValueb();
        }
    }
}
