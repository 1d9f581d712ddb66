package tasks;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotSame;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import kilim.AffineScheduler;
import kilim.ForkJoinScheduler;
import kilim.Mailbox;
import kilim.Scheduler;
import kilim.Task;
import org.junit.Test;

/** What only the built-in schedulers promise. */
public class WorkersTest extends TaskTestBase {
    private final List<Thread> threads = new CopyOnWriteArrayList<>();

    private Scheduler recordingThreads(int count) {
        return managed(new AffineScheduler(count, 0) {
            @Override
            public Thread newThread(Runnable worker) {
                Thread thread = super.newThread(worker);
                threads.add(thread);
                return thread;
            }
        });
    }

    private void chatter() {
        Mailbox<String> mailbox = new Mailbox<>(1, 1);
        fork(() -> {
            for (int i = 0; i < 1000; i++) {
                mailbox.put("a");
            }
        });
        inTask(() -> {
            for (int i = 0; i < 1000; i++) {
                mailbox.get();
            }
        });
    }

    @Test
    public void idleWorkersSleepWithNoTimeoutAndEndOnShutdown() throws Exception {
        scheduler = recordingThreads(4);
        chatter();
        assertFalse(threads.isEmpty());
        until(() -> threads.stream().allMatch(thread -> thread.getState() == Thread.State.WAITING));
        scheduler.shutdown();
        for (Thread thread : threads) {
            thread.join();
        }
    }

    @Test
    public void refusedTaskCanBeStartedAgainAndWakeUpsAreNeverRefused() {
        scheduler = managed(new AffineScheduler(1, 1));
        Mailbox<String> mailbox = new Mailbox<>();
        Task<String> waiting = paused(spawn(mailbox::get));
        CountDownLatch release = blockWorker();
        fork(Task::yield);
        Task<Integer> refused = new Task.Spawn<>(() -> 7).setScheduler(scheduler);
        assertThrows(RejectedExecutionException.class, refused::start);
        assertFalse(refused.getState());
        mailbox.putb("a");
        release.countDown();
        scheduler.idledown();
        assertEquals("a", waiting.exitResult);
        assertEquals(7, (int) result(refused.start()));
    }

    @Test
    public void pinnedTaskStaysOnItsThread() {
        scheduler = managed(Scheduler.make(4));
        List<Task<?>> tasks = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            tasks.add(fork(() -> {
                Task<?> self = Task.getCurrentTask();
                self.pinToThread();
                self.pinToThread();
                self.unpinFromThread();
                Thread home = Thread.currentThread();
                for (int pause = 0; pause < 20; pause++) {
                    Task.sleep(pause % 2);
                    assertSame(home, Thread.currentThread());
                }
            }));
        }
        tasks.forEach(TaskTestBase::result);
    }

    @Test
    public void taskMovesToASchedulerThatCanPin() {
        Scheduler pinnable = scheduler;
        Scheduler.setDefaultPinnable(pinnable);
        scheduler = managed(new ForkJoinScheduler(1));
        inTask(() -> {
            Task<?> self = Task.getCurrentTask();
            assertThrows(AssertionError.class, self::pinToThread);
            Thread before = Thread.currentThread();
            self.prePin();
            self.pinToThread();
            assertSame(pinnable, self.getScheduler());
            assertNotSame(before, Thread.currentThread());
        });
    }

    @Test
    public void taskCannotWaitForItsOwnSchedulerToBeIdle() {
        failure(IllegalStateException.class, fork(scheduler::idledown));
    }

    @Test
    public void interruptDoesNotLeakToTheNextTask() {
        scheduler = managed(Scheduler.make(1));
        CountDownLatch release = blockWorker();
        fork(() -> Thread.currentThread().interrupt());
        Task<Boolean> next = spawn(Thread::interrupted);
        release.countDown();
        assertFalse(result(next));
    }

    @Test
    public void idleWorkerServesAnEventSourceAndStillTakesWork() {
        Task<?> nothing = new Task.Fork(() -> {});
        BlockingQueue<Task<?>> events = new LinkedBlockingQueue<>();
        Semaphore right = new Semaphore(1);
        scheduler = managed(Scheduler.make(1));
        scheduler.addEventSource(new Scheduler.EventSource() {
            @Override
            public boolean acquire() {
                return right.tryAcquire();
            }

            @Override
            public void awaitEvents(long nanos) {
                try {
                    Task<?> ready = events.poll(nanos, TimeUnit.NANOSECONDS);
                    if (ready != null) {
                        ready.resume();
                    }
                } catch (InterruptedException failure) {
                    throw new AssertionError(failure);
                } finally {
                    right.release();
                }
            }

            @Override
            public void wakeup() {
                events.add(nothing);
            }
        });
        for (int i = 0; i < 100; i++) {
            Task<?> waiting = paused(fork(() -> Task.pause(task -> true)));
            events.add(waiting);
            assertEquals("OK", result(waiting));
        }
    }

    public static void main(String[] args) {
        System.setProperty(args[0], Scheduler.getDefaultScheduler().getClass().getSimpleName()
                                            + Scheduler.getDefaultScheduler().numThreads());
    }

    @Test
    public void forkJoinLauncherSetsTheDefault() throws Exception {
        ForkJoinScheduler.main(new String[] {"3", getClass().getName(), "launched"});
        managed(Scheduler.getDefaultScheduler());
        assertEquals("ForkJoinScheduler3", System.clearProperty("launched"));
    }
}
