package tasks;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;
import kilim.Mailbox;
import kilim.Pausable;
import kilim.PausableLock;
import kilim.PausableSemaphore;
import kilim.ReentrantLock;
import kilim.Scheduler;
import kilim.Task;
import org.junit.Test;

public class LockTest extends TaskTestBase {
    private int counter;

    /** Loses updates unless the lock excludes others across a pause. */
    private void countUnder(int tasks, Pausable.Fork lock, Runnable unlock) {
        counter = 0;
        List<Task<?>> started = new ArrayList<>();
        for (int i = 0; i < tasks; i++) {
            started.add(fork(() -> {
                for (int round = 0; round < 20; round++) {
                    lock.execute();
                    int before = counter;
                    Task.sleep(round % 10 == 0 ? 1 : 0);
                    counter = before + 1;
                    unlock.run();
                }
            }));
        }
        started.forEach(TaskTestBase::result);
        assertEquals(20 * tasks, counter);
    }

    @Test
    public void everyLockExcludesAcrossAPause() {
        for (int threads = 1; threads <= 3; threads++) {
            scheduler = managed(Scheduler.make(threads));
            for (ReentrantLock lock : new ReentrantLock[] {new ReentrantLock(), new ReentrantLock(true)}) {
                countUnder(6, lock::lock, lock::unlock);
            }
            PausableLock pausable = new PausableLock();
            countUnder(6, pausable::lock, pausable::unlock);
            PausableSemaphore semaphore = new PausableSemaphore(1);
            countUnder(6, semaphore::acquire, semaphore::release);
            scheduler.idledown();
        }
    }

    @Test
    public void spareThreadsStillRunOneTaskAtATime() {
        scheduler = managed(Scheduler.make(1));
        ReentrantLock[] locks = {new ReentrantLock(), new ReentrantLock(true)};
        AtomicInteger running = new AtomicInteger();
        List<Task<?>> tasks = new ArrayList<>();
        for (int i = 0; i < 8; i++) {
            ReentrantLock lock = locks[i % 2];
            tasks.add(fork(() -> {
                for (int round = 0; round < 20; round++) {
                    lock.lock();
                    assertEquals(1, running.incrementAndGet());
                    LockSupport.parkNanos(50_000);
                    running.decrementAndGet();
                    Task.yield();
                    lock.unlock();
                }
            }));
        }
        tasks.forEach(TaskTestBase::result);
    }

    @Test
    public void pinnedTaskKeepsItsThreadWhileASpareHasTheQueue() {
        scheduler = managed(Scheduler.make(1));
        ReentrantLock lock = new ReentrantLock();
        Mailbox<String> go = new Mailbox<>();
        Task<Boolean> pinned = paused(spawn(() -> {
            Task.getCurrentTask().pinToThread();
            Thread home = Thread.currentThread();
            go.get();
            return home == Thread.currentThread();
        }));
        lock.lock();
        Task<?> waiter = fork(() -> {
            lock.lock();
            lock.unlock();
        });
        inTask(() -> go.put("go"));
        lock.unlock();
        result(waiter);
        assertTrue(result(pinned));
    }

    @Test
    public void waitThatCanNeverEndThrows() {
        scheduler = managed(new SchedulerContractTest.ExecutorScheduler(1));
        ReentrantLock lock = new ReentrantLock();
        paused(fork(() -> {
            lock.lock();
            new Mailbox<>().get();
        }));
        assertContains(failure(IllegalStateException.class, fork(lock::lock)).getMessage(), "PausableLock");
    }

    @Test
    public void taskThatDiesWithALockWakesItsJoinersAndFreesTheLock() {
        ReentrantLock lock = new ReentrantLock();
        failure(IOException.class, fork(() -> {
            lock.preLock();
            lock.lock();
            lock.lock();
            throw new IOException();
        }));
        assertFalse(lock.isLocked());
        assertTrue(logged.get(1) instanceof IllegalMonitorStateException);
    }

    @Test
    public void plainThreadsCanUseTheLock() throws Exception {
        ReentrantLock lock = new ReentrantLock();
        assertThrows(IllegalMonitorStateException.class, lock::unlock);
        lock.lock();
        assertTrue(lock.tryLock());
        assertEquals(2, lock.getHoldCount());
        assertSame(Thread.currentThread(), lock.getOwner());
        failure(IllegalMonitorStateException.class, fork(lock::unlock));
        assertFalse(result(spawn(() -> lock.isHeldByCurrentThread() || lock.tryLock(2, TimeUnit.MILLISECONDS))));
        failure(InterruptedException.class, fork(() -> {
            Thread self = Thread.currentThread();
            fork(self::interrupt);
            lock.lockInterruptibly();
        }));
        lock.unlock();
        lock.unlock();
        assertNull(lock.getOwner());
    }

    @Test
    public void conditionLetsTheSignallerRun() {
        scheduler = managed(Scheduler.make(1));
        ReentrantLock lock = new ReentrantLock();
        Condition counted = lock.newCondition();
        assertThrows(IllegalMonitorStateException.class, counted::signal);
        inTask(() -> {
            lock.lock();
            lock.lock();
            assertFalse(counted.await(1, TimeUnit.MILLISECONDS));
            fork(() -> {
                lock.lock();
                counter++;
                counted.signalAll();
                lock.unlock();
            });
            counted.await();
            assertEquals(1, counter);
            lock.unlock();
            lock.unlock();
        });
    }

    @Test
    public void pausableLockIsReentrantFairAndTimesOut() {
        PausableLock lock = new PausableLock();
        List<Integer> order = new ArrayList<>();
        assertTrue(lock.tryLock());
        assertFalse(result(spawn(() -> lock.tryLock(1, TimeUnit.MILLISECONDS))));
        for (int i = 0; i < 3; i++) {
            int number = i;
            paused(fork(() -> {
                lock.lock();
                lock.lock();
                order.add(number * lock.getHoldCount());
                lock.unlock();
                lock.unlock();
            }));
        }
        lock.unlock();
        scheduler.idledown();
        assertEquals(Arrays.asList(0, 2, 4), order);
    }

    @Test
    public void semaphoreServesInOrderAndPassesOnWhenTheFirstLeaves() {
        PausableSemaphore semaphore = new PausableSemaphore(2);
        Task<?> greedy = paused(fork(() -> semaphore.acquire(3)));
        Task<?> modest = paused(fork(semaphore::acquire));
        assertFalse(semaphore.tryAcquire());
        assertFalse(result(spawn(() -> semaphore.tryAcquire(1, TimeUnit.MILLISECONDS))));
        greedy.requestCancel();
        result(modest);
        assertEquals(1, semaphore.availablePermits());
        assertThrows(IllegalArgumentException.class, () -> semaphore.release(-1));
    }
}
