import java.util.concurrent.atomic.LongAdder;
import kilim.PausableSemaphore;
import kilim.Task;

/** Has a million tasks alive at once, on a few threads. Each sleeps, waits at a gate and reports back. */
public final class MillionTasks {
    private static final int TASKS = 1_000_000;

    /** Needs a heap of about 400 MB. */
    public static void main(String[] args) {
        long start = System.nanoTime();
        PausableSemaphore gate = new PausableSemaphore(0);
        LongAdder finished = new LongAdder();
        for (int i = 0; i < TASKS; i++) {
            Task.fork(() -> {
                Task.sleep(100);
                gate.acquire();
                finished.increment();
            });
        }
        Task.idledown();
        System.out.println(TASKS + " tasks are waiting, and " + finished + " have finished");

        gate.release(TASKS);
        Task.idledown();
        System.out.println(finished + " tasks finished in " + (System.nanoTime() - start) / 1_000_000 + " ms");
    }
}
