package tasks;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import kilim.AffineScheduler;
import kilim.Mailbox;
import kilim.Pausable;
import kilim.Scheduler;
import kilim.Task;
import org.junit.After;
import org.junit.Test;

/** Crowds, bursts and busy neighbours. */
public class LimitsTest extends TaskTestBase {
    private static final String SPARES = "kilim.Scheduler.maxSpareThreads";
    private static final String STALL = "kilim.Scheduler.stallMillis";

    @After
    public void clearProperties() {
        System.clearProperty(SPARES);
        System.clearProperty(STALL);
    }

    @Test
    public void tasksThatAllNeedAThreadAtOnceGetOneThoughTimersRun() {
        System.setProperty(SPARES, "2");
        System.setProperty(STALL, "50");
        scheduler = managed(Scheduler.make(1));
        Pausable.Fork beat = () -> {
            while (true) {
                Task.sleep(1);
            }
        };
        Task<?>[] hearts = {fork(beat), fork(() -> Task.runBlocking(beat))};
        Mailbox<String> mailbox = new Mailbox<>();
        waitForTheLast(mailbox).forEach(TaskTestBase::result);
        for (Task<?> heart : hearts) {
            heart.requestCancel();
        }
    }

    @Test
    public void aServerInTheMiddleOfTheQueueRunsThoughItsCallersWaitInAChain() {
        System.setProperty(SPARES, "2");
        System.setProperty(STALL, "50");
        scheduler = managed(Scheduler.make(1));
        Mailbox<String> mailbox = new Mailbox<>();
        Task<String> first = spawn(() -> Task.runBlocking(() -> mailbox.get()));
        List<Task<?>> tasks = new ArrayList<>();
        for (int i = 0; i < 30; i++) {
            tasks.add(fork(i == 15 ? () -> mailbox.put("a") : () -> Task.runBlocking(() -> first.join())));
        }
        tasks.forEach(TaskTestBase::result);
    }

    @Test
    public void whenNoThreadCanBeHadAHeldWaitIsGivenUp() {
        System.setProperty(STALL, "50");
        AtomicInteger threads = new AtomicInteger();
        scheduler = managed(new AffineScheduler(1, 0) {
            @Override
            public Thread newThread(Runnable worker) {
                if (threads.incrementAndGet() > 3) {
                    throw new OutOfMemoryError("no thread");
                }
                return super.newThread(worker);
            }
        });
        Mailbox<String> mailbox = new Mailbox<>();
        int refused = 0;
        for (Task<String> task : waitForTheLast(mailbox)) {
            if (!"a".equals(((Task<?>) task).joinb().result)) {
                assertContains(failure(RejectedExecutionException.class, task).getMessage(), "no spare thread");
                refused++;
            }
        }
        assertTrue(refused > 0);
        assertEquals("a wait that was given up took nothing", refused, mailbox.size());
    }

    /** Starts ten tasks, which hold their threads until all have run. */
    private List<Task<String>> waitForTheLast(Mailbox<String> mailbox) {
        List<Task<String>> held = new ArrayList<>();
        AtomicInteger arrived = new AtomicInteger();
        for (int i = 0; i < 10; i++) {
            held.add(spawn(() -> {
                for (int left = arrived.incrementAndGet() == 10 ? 10 : 0; left > 0; left--) {
                    mailbox.put("a");
                }
                return Task.runBlocking(() -> mailbox.get());
            }));
        }
        return held;
    }

    @Test
    public void tasksPastTheLimitOnSparesWaitTheirTurn() {
        System.setProperty(SPARES, "2");
        scheduler = managed(Scheduler.make(1));
        List<Task<?>> tasks = new ArrayList<>();
        for (int i = 0; i < 30; i++) {
            tasks.add(fork(() -> Task.runBlocking(() -> Task.sleep(1))));
        }
        tasks.forEach(TaskTestBase::result);
    }

    @Test
    public void aMessageWakesFewOfManySelectorsAndOneThatStaysWakesAll() {
        AtomicInteger slices = new AtomicInteger();
        scheduler = managed(Scheduler.make(1));
        Mailbox<String> shared = new Mailbox<>();
        List<Task<?>> tasks = new ArrayList<>();
        for (int i = 0; i < 1000; i++) {
            tasks.add(new Task.Fork(() -> {
                                  Mailbox.select(new Mailbox<>(), shared);
                                  if ("job".equals(shared.peek(0))) {
                                      shared.getnb();
                                  }
                              }) {
                @Override
                public void run() {
                    slices.incrementAndGet();
                    super.run();
                }
            }.setScheduler(scheduler)
                              .start());
        }
        scheduler.idledown();
        slices.set(0);
        shared.putb("job");
        scheduler.idledown();
        assertTrue(slices + " slices", slices.get() < 10);
        shared.putb("stop");
        tasks.forEach(TaskTestBase::result);
    }

    @Test
    public void aTaskDoesNotStarveBehindABusyWorker() {
        AtomicBoolean ran = new AtomicBoolean();
        fork(() -> {
            while (!ran.get()) {
                Task.yield();
            }
        });
        inTask(() -> {
            fork(() -> ran.set(true));
            until(ran::get);
        });
    }

    @Test
    public void norWhileTheOtherWorkerOnlyAnswersAThread() {
        AtomicBoolean ran = new AtomicBoolean();
        Mailbox<String> questions = new Mailbox<>();
        Mailbox<String> answers = new Mailbox<>();
        fork(() -> {
            while (true) {
                answers.put(questions.get());
            }
        });
        for (int i = 0; !ran.get(); i++) {
            questions.putb("a");
            assertEquals("a", answers.getb());
            if (i == 1000) {
                fork(() -> {
                    fork(() -> ran.set(true));
                    until(ran::get);
                });
            }
        }
    }

    @Test
    public void anEmptiedMailboxGivesBackABurst() {
        Mailbox<String> mailbox = new Mailbox<>();
        int burst = 4_000_000;
        long before = liveBytes();
        for (int i = 0; i < burst; i++) {
            mailbox.putnb("a");
        }
        for (int i = 0; i < burst; i++) {
            mailbox.getnb();
        }
        // If C2 has compiled the loop, JDK 8 needs a second collection to free the array.
        System.gc();
        assertTrue(liveBytes() - before < burst);
        assertEquals(0, mailbox.size());
    }

    private static long liveBytes() {
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
