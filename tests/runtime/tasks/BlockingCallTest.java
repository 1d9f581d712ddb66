package tasks;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertTrue;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import kilim.Cell;
import kilim.Mailbox;
import kilim.Pausable;
import kilim.Task;
import org.junit.Test;

/** {@code callBlocking} and {@code await}. */
public class BlockingCallTest extends TaskTestBase {
    private static final int POOL_SIZE = 64;

    private final List<Object> seen = new CopyOnWriteArrayList<>();
    private final Semaphore gate = new Semaphore(0);

    @Test
    public void aCancelledCallIsWaitedForAndItsValueDelivered() {
        Task<?> task = fork(() -> {
            seen.add(Task.callBlocking(() -> {
                gate.acquireUninterruptibly();
                return "item";
            }));
            Task.yield();
            seen.add("went on");
        });
        until(gate::hasQueuedThreads);
        task.requestCancel();
        paused(task);
        gate.release();
        failure(CancellationException.class, task);
        assertEquals(Arrays.asList("item"), seen);
    }

    @Test
    public void aCallThatHasNotStartedIsWithdrawn() {
        List<Runnable> queue = new CopyOnWriteArrayList<>();
        Task<?> task = paused(fork(() -> Task.callBlocking(queue::add, () -> seen.add("ran"))));
        task.requestCancel();
        failure(CancellationException.class, task);
        queue.get(0).run();
        assertTrue(seen.isEmpty());
        failure(RejectedExecutionException.class,
                fork(() -> Task.callBlocking(call -> { throw new RejectedExecutionException(); }, () -> 1)));
        scheduler.idledown();
    }

    @Test
    public void thePoolIsBoundedAndEndsWithItsScheduler() throws Exception {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        List<Task<?>> tasks = new ArrayList<>();
        CountDownLatch release = new CountDownLatch(1);
        for (int i = 0; i < 1000; i++) {
            tasks.add(paused(fork(() -> Task.callBlocking(() -> {
                threads.add(Thread.currentThread());
                release.await();
                return null;
            }))));
        }
        until(() -> threads.size() == POOL_SIZE);
        release.countDown();
        tasks.forEach(TaskTestBase::result);
        assertEquals(POOL_SIZE, threads.size());
        scheduler.shutdown();
        for (Thread thread : threads) {
            thread.join();
        }
    }

    /** Starts a task that makes the call, and cancels it once the call has parked. */
    private Task<?> cancelledIn(Pausable.Fork call) {
        CompletableFuture<Thread> thread = new CompletableFuture<>();
        Task<?> task = fork(() -> Task.callBlocking(() -> {
            thread.complete(Thread.currentThread());
            Task.runBlocking(call);
            return null;
        }));
        until(() -> thread.join().getState() != Thread.State.RUNNABLE);
        task.requestCancel();
        return task;
    }

    @Test
    public void cancellingEndsTheWaitsThatBlock() {
        Cell<String> full = new Cell<>();
        full.putb("a");
        Mailbox<String> empty = new Mailbox<>();
        RuntimeException late = new IllegalStateException();
        Lock held = new kilim.ReentrantLock();
        Lock free = new kilim.ReentrantLock();
        Task<?> holder = paused(fork(() -> {
            held.lock();
            empty.get();
            held.unlock();
            throw late;
        }));
        Pausable.Fork awaitCondition = () -> {
            free.lock();
            try {
                free.newCondition().awaitUninterruptibly();
            } finally {
                free.unlock();
            }
        };
        Pausable.Fork[] waits = {empty::getb,
                ()
                        -> empty.getb(HOUR),
                () -> full.putb("b"), holder::joinb, holder::joinValueb, held::lock, awaitCondition};
        for (Pausable.Fork wait : waits) {
            failure(CancellationException.class, cancelledIn(wait));
        }
        assertEquals(1, full.size());
        empty.putb("end");
        holder.joinb();
        assertEquals("no one is waiting to be given it", Arrays.asList(late), logged);
        assertTrue(held.tryLock());
    }

    @Test
    public void oneCancellationIsMetOnce() {
        Pausable.Fork[] waits = {() -> Thread.sleep(HOUR), () -> Task.sleep(HOUR), () -> new Cell<String>().getb()};
        for (Pausable.Fork wait : waits) {
            seen.clear();
            failure(CancellationException.class, cancelledIn(() -> {
                try {
                    wait.execute();
                } finally {
                    Task.sleep(1);
                    Thread.sleep(1);
                    new Cell<String>().getb(1);
                    seen.add("clean");
                }
            }));
            assertEquals(Arrays.asList("clean"), seen);
        }
    }

    @Test
    public void anInterruptThatIsPutBackCancelsTheNextWait() {
        failure(CancellationException.class, cancelledIn(() -> {
            try {
                Thread.sleep(HOUR);
            } catch (InterruptedException interrupt) {
                Thread.currentThread().interrupt();
            }
            Task.sleep(HOUR);
        }));
    }

    @Test
    public void uncancellableKeepsTheInterruptForAfterwards() {
        Pausable.Fork cleanUp = () -> {
            Task<?> self = Task.getCurrentTask();
            Thread.sleep(20);
            seen.add(self.isCancelRequested());
        };
        Pausable.Fork[] calls = {() -> Task.uncancellable(cleanUp), () -> {until(Thread.currentThread()::isInterrupted);
        Task.uncancellable(cleanUp);
    }
};
for (Pausable.Fork call : calls) {
    failure(CancellationException.class, cancelledIn(() -> {
        call.execute();
        Thread.sleep(HOUR);
    }));
}
assertEquals(Arrays.asList(false, false), seen);
}

@Test
public void callsThatWaitForOtherCallsLeaveRoomForThem() {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    CountDownLatch poolIsFull = new CountDownLatch(POOL_SIZE);
    List<Task<?>> tasks = new ArrayList<>();
    for (int i = 0; i < 3 * POOL_SIZE; i++) {
        tasks.add(fork(() -> Task.callBlocking(() -> {
            threads.add(Thread.currentThread());
            poolIsFull.countDown();
            poolIsFull.await();
            return Task.runBlocking(() -> Task.callBlocking(() -> 1));
        })));
    }
    tasks.forEach(TaskTestBase::result);
    until(() -> threads.stream().filter(Thread::isAlive).count() <= POOL_SIZE);
}

@Test
public void aCallHasNotItsTasksReadLock() {
    ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
    lock.readLock().lock(); // the first reader's count is not in a thread local
    inTask(() -> {
        lock.readLock().lock();
        assertEquals(0, (int) Task.callBlocking(lock::getReadHoldCount));
        assertEquals(1, lock.getReadHoldCount());
        lock.readLock().unlock();
    });
    assertEquals(1, lock.getReadLockCount());
}

private static int query(SQLException failure) throws SQLException {
    throw failure;
}

private static SQLException catchChecked(SQLException failure) throws Pausable {
    try {
        Task.callBlockingChecked(() -> query(failure));
        return null;
    } catch (SQLException caught) {
        return caught;
    }
}

@Test
public void failuresShowTheTasksFrames() throws Exception {
    SQLException checked = new SQLException();
    assertSame(checked, spawn(() -> catchChecked(checked)).joinValueb());
    assertContains(printed(checked), "BlockingCallTest.catchChecked");

    for (Throwable failure : Arrays.asList(new SQLException(), new IllegalStateException())) {
        CompletableFuture<Object> future = new CompletableFuture<>();
        future.completeExceptionally(failure);
        assertContains(printed(failure(RuntimeException.class, spawn(() -> awaitHere(future)))), ".awaitHere");
    }
}

private static Object awaitHere(CompletableFuture<Object> future) throws Pausable {
    return Task.await(future);
}

private static String printed(Throwable failure) {
    StringWriter text = new StringWriter();
    failure.printStackTrace(new PrintWriter(text));
    return text.toString();
}

@Test
public void cancelledAwaitsLetGoOfTheirFuture() {
    CompletableFuture<Object> never = new CompletableFuture<>();
    for (int i = 0; i < 50; i++) {
        Task<?> task = paused(fork(() -> Task.await(never)));
        task.requestCancel();
        failure(CancellationException.class, task);
    }
    assertTrue(never.getNumberOfDependents() <= 1);
    assertFalse(never.isDone());
}
}
