package tasks;

import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;

import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import kilim.ExitMsg;
import kilim.Pausable;
import kilim.Scheduler;
import kilim.Task;
import org.junit.After;
import org.junit.Rule;
import org.junit.rules.Timeout;

/** Gives each test a scheduler, a time limit and ways to wait for a state rather than for a time. */
public abstract class TaskTestBase {
    /** A timeout that never expires in a test. */
    static final int HOUR = 3_600_000;

    @Rule public final Timeout limit = Timeout.seconds(60);

    final List<Object> logged = new CopyOnWriteArrayList<>();
    private final List<Scheduler> schedulers = new CopyOnWriteArrayList<>();
    Scheduler scheduler = managed(Scheduler.make(2));

    @After
    public void shutDown() {
        schedulers.forEach(Scheduler::shutdown);
    }

    final <S extends Scheduler> S managed(S made) {
        made.setLogger((source, problem) -> logged.add(problem));
        schedulers.add(made);
        return made;
    }

    final <T> Task<T> spawn(Pausable.Spawn<T> body) {
        return new Task.Spawn<>(body).setScheduler(scheduler).start();
    }

    final Task<?> fork(Pausable.Fork body) {
        return new Task.Fork(body).setScheduler(scheduler).start();
    }

    /** Runs the body in a task, and fails if that does. */
    final void inTask(Pausable.Fork body) {
        result(fork(body));
    }

    static <T> T result(Task<T> task) {
        ExitMsg<T> exit = task.joinb();
        if (task.exitResult instanceof Throwable) {
            throw new AssertionError("the task failed", (Throwable) task.exitResult);
        }
        return exit.result;
    }

    static <E extends Throwable> E failure(Class<E> type, Task<?> task) {
        task.joinb();
        assertTrue("the result is " + task.exitResult, type.isInstance(task.exitResult));
        return type.cast(task.exitResult);
    }

    /** Returns the task once it has paused. */
    static <T extends Task<?>> T paused(T task) {
        until(() -> task.getPauseReason() != null);
        assertFalse("it ended with " + task.exitResult, task.isDone());
        return task;
    }

    static void until(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            assertFalse("timed out", Thread.currentThread().isInterrupted());
            LockSupport.parkNanos(200_000);
        }
    }

    /** Runs the body on a new thread. */
    static CompletableFuture<Void> inThread(Runnable body) {
        return CompletableFuture.runAsync(body, job -> {
            Thread thread = new Thread(job);
            thread.setDaemon(true);
            thread.start();
        });
    }

    /** Blocks a worker until the latch that it returns is counted down. */
    final CountDownLatch blockWorker() {
        CountDownLatch blocked = new CountDownLatch(1);
        CountDownLatch release = new CountDownLatch(1);
        fork(() -> {
            blocked.countDown();
            release.await();
        });
        until(() -> blocked.getCount() == 0);
        return release;
    }

    static void assertCollected(WeakReference<?> reference) {
        for (int i = 0; i < 100 && reference.get() != null; i++) {
            System.gc();
            LockSupport.parkNanos(10_000_000);
        }
        assertNull(reference.get());
    }

    static void assertContains(String text, String part) {
        assertTrue(text, text.contains(part));
    }
}
