package tasks;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.lang.ref.WeakReference;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import kilim.Continuation;
import kilim.Fiber;
import kilim.Generator;
import kilim.Mailbox;
import kilim.Pausable;
import kilim.Scheduler;
import kilim.Task;
import org.junit.Before;
import org.junit.Test;

/** A lock excludes wherever it was taken, and the runtime neither unlocks nor keeps one that is not the task's. */
public class HeldLocksTest extends TaskTestBase {
    private final Mailbox<String> mailbox = new Mailbox<>();
    private final AtomicInteger inside = new AtomicInteger();

    /** It has nothing pausable. */
    private static final class Helpers {
        static void acquire(Lock lock) {
            lock.lock();
        }

        static void release(Lock lock) {
            lock.unlock();
        }
    }

    @Before
    public void useOneWorker() {
        scheduler = managed(Scheduler.make(1));
    }

    private void pauseAlone() throws Pausable {
        assertEquals(1, inside.incrementAndGet());
        Task.sleep(1);
        inside.decrementAndGet();
    }

    private void inCrowd(int size, Pausable.Fork body) {
        List<Task<?>> tasks = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            tasks.add(fork(body));
        }
        tasks.forEach(TaskTestBase::result);
        assertTrue(logged.toString(), logged.stream().allMatch(line -> line.toString().contains("threads are held")));
    }

    /** The weaver sees nothing of this call. */
    private static void unlockUnseen(Lock lock) throws Exception {
        Lock.class.getMethod("unlock").invoke(lock);
    }

    /** A lock with no owner, which anyone may release. */
    private static Lock ownerless(Semaphore permit) {
        return (Lock) Proxy.newProxyInstance(
                Lock.class.getClassLoader(), new Class<?>[] {Lock.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("lock")) {
                        permit.acquireUninterruptibly();
                    } else {
                        permit.release();
                    }
                    return null;
                });
    }

    @Test
    public void oneThatAGeneratorTookExcludes() {
        Lock lock = new ReentrantLock();
        inCrowd(4, () -> {
            for (String row : new Generator<String>() {
                     @Override
                     public void execute() throws Pausable {
                         lock.lock();
                         this.yield("row");
                         lock.unlock();
                     }
                 }) {
                pauseAlone();
            }
        });
    }

    @Test
    public void oneThatAContinuationTookExcludes() {
        Lock lock = new ReentrantLock();
        inCrowd(4, () -> {
            Continuation script = new Continuation() {
                @Override
                public void execute() throws Pausable {
                    lock.lock();
                    Fiber.yield();
                    lock.unlock();
                }
            };
            while (!script.runOrThrow()) {
                pauseAlone();
            }
        });
    }

    @Test
    public void oneThatAPlainMethodOrAMethodReferenceTookExcludes() {
        Lock lock = new ReentrantLock();
        Runnable reference = lock::lock;
        for (Runnable take : Arrays.asList(() -> Helpers.acquire(lock), reference)) {
            inCrowd(4, () -> {
                take.run();
                pauseAlone();
                Helpers.release(lock);
            });
        }
    }

    @Test
    public void aUsersLockMayBeBuiltOnAnother() {
        for (Lock inner : Arrays.asList(new ReentrantLock(), new kilim.ReentrantLock())) {
            Lock outer = (Lock) Proxy.newProxyInstance(Lock.class.getClassLoader(), new Class<?>[] {Lock.class},
                    (proxy, method, arguments) -> method.invoke(inner));
            inCrowd(4, () -> {
                outer.lock();
                pauseAlone();
                outer.unlock();
            });
            scheduler.idledown();
        }
    }

    @Test
    public void oneThatCannotSayWhoHoldsItIsNeverUnlocked() {
        Semaphore permit = new Semaphore(1);
        Lock lock = ownerless(permit);
        Task<?> task = paused(fork(() -> {
            lock.lock();
            unlockUnseen(lock);
            mailbox.get();
        }));
        assertTrue(permit.tryAcquire());
        mailbox.putb("end");
        result(task);
        assertEquals(0, permit.availablePermits());
        assertContains(logged.get(0).toString(), "left as it is");
    }

    @Test
    public void whatTheThreadHeldBeforeTheTaskStaysHeld() {
        ReentrantLock lock = new ReentrantLock();
        lock.lock();
        new Task.Fork(() -> lock.lock()).setScheduler(scheduler).run();
        assertEquals(1, lock.getHoldCount());
    }

    @Test
    public void noneIsKeptOnceItIsReleased() {
        List<WeakReference<Lock>> released = new ArrayList<>();
        Task<?> task = paused(fork(() -> {
            Lock kept = new ReentrantLock();
            takeAndRelease(new ReentrantLock(), kept, false, released);
            takeAndRelease(new ReentrantReadWriteLock().readLock(), kept, false, released);
            takeAndRelease(new ReentrantReadWriteLock().readLock(), kept, true, released);
            takeAndRelease(ownerless(new Semaphore(1)), kept, true, released);
            mailbox.get();
            for (int i = 0; i < released.size(); i++) {
                kept.unlock();
            }
            mailbox.get();
        }));
        released.forEach(TaskTestBase::assertCollected);
        assertContains(task.dump(), "holds its thread");
        mailbox.putb("unlock");
        scheduler.idledown();
        assertFalse(task.dump(), task.dump().contains("holds"));
    }

    private static void takeAndRelease(Lock lock, Lock later, boolean seen, List<WeakReference<Lock>> released)
            throws Exception {
        lock.lock();
        later.lock();
        if (seen) {
            Helpers.release(lock);
        } else {
            unlockUnseen(lock);
        }
        released.add(new WeakReference<>(lock));
    }

    @Test
    public void tenThousandTasksQueueForAKilimLock() {
        for (boolean fair : new boolean[] {false, true}) {
            scheduler = managed(Scheduler.make(fair ? 1 : 2));
            Lock lock = new kilim.ReentrantLock(fair);
            inCrowd(10_000, () -> {
                Task.yield();
                lock.lock();
                assertEquals(1, inside.incrementAndGet());
                Task.yield();
                inside.decrementAndGet();
                lock.unlock();
            });
        }
    }

    @Test
    public void aPinnedTaskThatPollsLetsTheOthersRun() {
        for (int round = 0; round < 20; round++) {
            AtomicInteger steps = new AtomicInteger();
            Task<?> pinned = fork(() -> {
                Task.getCurrentTask().pinToThread();
                for (steps.set(1); steps.get() < 100;) {
                    Task.yield();
                }
            });
            until(() -> steps.get() > 0);
            inTask(() -> {
                while (steps.incrementAndGet() < 100) {
                    Task.yield();
                }
            });
            result(pinned);
        }
    }

    @Test
    public void aPinnedTaskGoesOnWhileAnotherHoldsAThread() {
        for (boolean bothPinned : new boolean[] {false, true}) {
            Lock lock = new kilim.ReentrantLock();
            Mailbox<String> answer = new Mailbox<>();
            Task<?> pinned = paused(fork(() -> {
                Task.getCurrentTask().pinToThread();
                Thread home = Thread.currentThread();
                lock.lock();
                mailbox.get();
                answer.put("answer");
                Task.sleep(1);
                lock.unlock();
                assertEquals(home, Thread.currentThread());
            }));
            inTask(() -> {
                if (bothPinned) {
                    Task.getCurrentTask().pinToThread();
                }
                mailbox.put("question");
                Task.runBlocking(() -> answer.get());
                lock.lock();
                lock.unlock();
            });
            result(pinned);
        }
    }
}
