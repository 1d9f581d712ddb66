package tasks;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import kilim.AffineScheduler;
import kilim.Mailbox;
import kilim.Pausable;
import kilim.Scheduler;
import kilim.Task;
import kilim.TaskScope;
import org.junit.After;
import org.junit.Test;

/** No task can stall the others, and past the limit on threads they wait their turn. */
public class BlockedWorkerTest extends TaskTestBase {
    private static final String SPARES = "kilim.Scheduler.maxSpareThreads";
    private static final String STALL = "kilim.Scheduler.stallMillis";
    private static final CountDownLatch INITIALISED = new CountDownLatch(1);

    private final Set<Thread> threads = ConcurrentHashMap.newKeySet();

    private static final class SlowToInitialise {
        static final boolean READY = await();

        static boolean await() {
            until(() -> INITIALISED.getCount() == 0);
            return true;
        }
    }

    @After
    public void clearProperties() {
        System.clearProperty(SPARES);
        System.clearProperty(STALL);
    }

    private void countThreads(int workers) {
        scheduler = managed(new AffineScheduler(workers, 0) {
            @Override
            public Thread newThread(Runnable worker) {
                Thread thread = super.newThread(worker);
                threads.add(thread);
                return thread;
            }
        });
    }

    private List<Task<?>> forkMany(int count, Pausable.Fork body) {
        List<Task<?>> tasks = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            tasks.add(fork(body));
        }
        return tasks;
    }

    private void assertOthersRun(Pausable.Fork block, Pausable.Fork release) {
        AtomicInteger blocked = new AtomicInteger();
        List<Task<?>> tasks = forkMany(6, () -> {
            blocked.incrementAndGet();
            block.execute();
        });
        until(() -> blocked.get() == tasks.size());
        inTask(release);
        tasks.forEach(TaskTestBase::result);
    }

    private static Pausable.Fork proxied(Pausable.Fork target) {
        return (Pausable.Fork) Proxy.newProxyInstance(Task.class.getClassLoader(), new Class<?>[] {Pausable.Fork.class},
                (proxy, method, arguments) -> method.invoke(target));
    }

    private synchronized void waitWithMonitor(Mailbox<String> mailbox) {
        Task.runBlocking(() -> mailbox.untilHasMessage());
    }

    private static void fanOut(Pausable.Fork child) throws Pausable, Exception {
        try (TaskScope scope = new TaskScope()) {
            scope.fork(child);
            scope.fork(child);
            scope.join();
        }
    }

    @Test
    public void aWorkerIsReplacedHoweverItBlocksAndRetiresAfterwards() throws Exception {
        countThreads(2);
        CountDownLatch latch = new CountDownLatch(1);
        assertOthersRun(latch::await, latch::countDown);

        Mailbox<String> mailbox = new Mailbox<>();
        assertOthersRun(() -> waitWithMonitor(mailbox), () -> mailbox.put("go"));

        List<Pipe> pipes = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            pipes.add(Pipe.open());
        }
        AtomicInteger next = new AtomicInteger();
        Pausable.Fork read = () -> {
            try (Pipe.SourceChannel source = pipes.get(next.getAndIncrement()).source()) {
                assertEquals(-1, source.read(ByteBuffer.allocate(1)));
            }
        };
        assertOthersRun(read, () -> {
            for (Pipe pipe : pipes) {
                pipe.sink().close();
            }
        });

        assertOthersRun(() -> assertTrue(SlowToInitialise.READY), INITIALISED::countDown);
        scheduler.idledown();
        until(() -> threads.stream().filter(Thread::isAlive).count() <= 2);
        assertEquals(0, logged.size());
    }

    @Test
    public void whatAnEvictedWorkerStartsOrWakesStillRuns() {
        forkMany(8, () -> {
            for (int round = 0; round < 5; round++) {
                Mailbox<String> answer = new Mailbox<>();
                fork(() -> answer.put("a"));
                Thread.sleep(round * 5);
                assertEquals("a", answer.getb());
            }
        }).forEach(TaskTestBase::result);
    }

    @Test
    public void aBlockingFormCountsAsAWaitForQueuedTasks() {
        System.setProperty(SPARES, "2");
        System.setProperty(STALL, "50");
        countThreads(2);
        Mailbox<String> mailbox = new Mailbox<>();
        List<Task<?>> tasks = forkMany(15, () -> mailbox.getb());
        tasks.addAll(forkMany(30, () -> {
            mailbox.put("a");
            mailbox.put("b");
        }));
        tasks.addAll(forkMany(15, () -> mailbox.getb()));
        tasks.forEach(TaskTestBase::result);
    }

    @Test
    public void oneWorkerStaysAloneAndLogsTheStallOnce() {
        scheduler = managed(Scheduler.make(1));
        for (int round = 0; round < 2; round++) {
            CountDownLatch release = blockWorker();
            Task<?> queued = fork(() -> {});
            until(() -> !logged.isEmpty());
            Task.runBlocking(() -> Task.sleep(200));
            assertFalse(queued.isDone());
            release.countDown();
            result(queued);
        }
        assertEquals(1, logged.size());
        assertContains(logged.get(0).toString().replace("app//", ""),
                "one worker, and a task blocks at tasks.TaskTestBase.lambda$blockWorker");
    }

    @Test
    public void callsThatFanOutQueuePastTheLimit() {
        System.setProperty(SPARES, "8");
        System.setProperty(STALL, "40");
        countThreads(2);
        CompletableFuture<String> slow = new CompletableFuture<>();
        Pausable.Fork leaf = () -> Task.await(slow);
        Pausable.Fork byMessage = () -> {
            Mailbox<String> answer = new Mailbox<>();
            fork(() -> answer.put("a"));
            answer.get();
        };
        List<Task<?>> tasks = forkMany(100, proxied(() -> fanOut(leaf)));
        Task.runBlocking(() -> Task.sleep(300));
        slow.complete("late");
        tasks.addAll(forkMany(100, proxied(() -> fanOut(proxied(() -> fanOut(leaf))))));
        tasks.forEach(TaskTestBase::result);
        assertTrue(threads.size() + " threads", threads.size() < 40);

        System.clearProperty(STALL);
        countThreads(2);
        forkMany(100, proxied(byMessage)).forEach(TaskTestBase::result);
    }

    @Test
    public void whoeverTheBlockedWaitForGetsAThread() {
        System.setProperty(SPARES, "16");
        System.setProperty(STALL, "200");
        countThreads(2);
        Semaphore permits = new Semaphore(2);
        forkMany(60, () -> {
            for (int round = 0; round < 5; round++) {
                Task.yield();
                permits.acquire();
                Task.sleep(1);
                permits.release();
            }
        }).forEach(TaskTestBase::result);

        CompletableFuture<String> last = new CompletableFuture<>();
        List<Task<?>> tasks = forkMany(100, proxied(() -> Task.await(last)));
        inTask(() -> last.complete("queued last"));
        tasks.forEach(TaskTestBase::result);
    }

    @Test
    public void aServerRunsForMoreCallersThanTheLimit() {
        System.setProperty(SPARES, "8");
        System.setProperty(STALL, "600000");
        countThreads(2);
        Mailbox<Mailbox<String>> requests = new Mailbox<>();
        Pausable.Fork ask = () -> {
            Mailbox<String> answer = new Mailbox<>();
            requests.put(answer);
            assertEquals("a", answer.get());
        };
        Task<?> server = fork(() -> {
            for (int served = 0; served < 120; served++) {
                Mailbox<String> answer = requests.get();
                Task.sleep(1);
                answer.put("a");
            }
        });
        for (int i = 0; i < 20; i++) {
            Task.runBlocking(ask);
        }
        forkMany(100, proxied(ask)).forEach(TaskTestBase::result);
        result(server);
    }

    @Test
    public void aStallAtTheLimitIsLogged() {
        System.setProperty(SPARES, "2");
        System.setProperty(STALL, "50");
        countThreads(2);
        CompletableFuture<String> late = new CompletableFuture<>();
        List<Task<?>> tasks = forkMany(20, proxied(() -> Task.await(late)));
        until(() -> !logged.isEmpty());
        late.complete("late");
        tasks.forEach(TaskTestBase::result);
        assertEquals(1, logged.size());
        assertContains(logged.get(0).toString().replaceFirst("since [4-6] ", "since twice as many "),
                "twice as many threads are held, against a limit of 2 (" + SPARES);
    }

    @Test
    public void eachPlaceThatHoldsManyThreadsIsLoggedOnce() {
        CompletableFuture<String> go = new CompletableFuture<>();
        List<Task<?>> tasks = forkMany(90, proxied(() -> Task.await(go)));
        tasks.addAll(forkMany(60, () -> Task.runBlocking(() -> Task.await(go))));
        tasks.addAll(forkMany(4, () -> go.get()));
        until(() -> logged.size() == 3);
        go.complete("go");
        tasks.forEach(TaskTestBase::result);
        assertEquals(3, logged.size());
        String all = logged.toString().replace("app//", "");
        assertContains(
                all, "more than 100 threads are held, and a task pauses beneath tasks.BlockedWorkerTest.lambda$pro");
        assertContains(all, "weave that class");
        assertContains(all, "Task.runBlocking, beneath tasks.BlockedWorkerTest.lambda$eachPlace");
        assertContains(all, "Task.callBlocking");
    }
}
