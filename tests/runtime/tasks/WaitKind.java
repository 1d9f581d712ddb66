package tasks;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.concurrent.locks.StampedLock;
import kilim.Cell;
import kilim.EventSubscriber;
import kilim.Mailbox;
import kilim.Pausable;
import kilim.PausableLock;
import kilim.PausableSemaphore;
import kilim.Scheduler;
import kilim.Task;
import kilim.TaskScope;
import kilim.nio.EndPoint;
import kilim.nio.NioSelectorScheduler;

/** Each way to wait, for {@link WaitContractTest}. */
enum WaitKind {
    SLEEP(Nature.NEEDS_TASK),
    YIELD(Nature.POLLS),
    GET(Nature.POLLS),
    PUT(Nature.POLLS),
    TIMED_GET(Nature.NEEDS_TASK),
    OVERRIDDEN_GET(Nature.POLLS),
    SELECT(Nature.POLLS),
    JOIN(Nature.POLLS),
    SCOPE(Nature.NEEDS_TASK),
    FUTURE(Nature.NEEDS_TASK),
    BLOCKING_CALL(Nature.NEEDS_TASK),
    SOCKET(Nature.NEEDS_TASK),
    OWN_WAIT(Nature.POLLS),
    OWN_TIMED_WAIT(Nature.NEEDS_TASK),
    PAUSABLE_LOCK(Nature.NEEDS_TASK),
    SEMAPHORE(Nature.NEEDS_TASK),
    KILIM_LOCK(Nature.BLOCKS),
    KILIM_CONDITION(Nature.BLOCKS),
    JDK_LOCK(Nature.BLOCKS),
    JDK_READ_LOCK(Nature.BLOCKS),
    JDK_CONDITION(Nature.BLOCKS),
    STAMPED_LOCK(Nature.BLOCKS);

    enum Nature {
        /** In a continuation it pauses, and looks again at each run. */
        POLLS,
        /** In a continuation it is refused. */
        NEEDS_TASK,
        /** It is not pausable, so it blocks the thread anywhere, and a cancellation is for the next wait. */
        BLOCKS
    }

    /** One wait, and what ends it. That is called once, in a task. */
    static final class Pair {
        final Pausable.Fork await;
        final Pausable.Fork release;

        Pair(Pausable.Fork await, Pausable.Fork release) {
            this.await = await;
            this.release = release;
        }
    }

    final Nature nature;

    WaitKind(Nature nature) {
        this.nature = nature;
    }

    Pair prepare(Scheduler scheduler, NioSelectorScheduler nio) throws Pausable, Exception {
        Mailbox<String> mailbox = this != OVERRIDDEN_GET ? new Mailbox<>() : new Mailbox<String>() {
            @Override
            public String get(EventSubscriber listener) {
                return super.get(listener);
            }
        };
        Pausable.Fork send = () -> mailbox.put("a");
        AtomicBoolean open = new AtomicBoolean();
        switch (this) {
        case SLEEP:
        case YIELD:
            return new Pair(() -> poll(open), () -> open.set(true));
        case GET:
        case OVERRIDDEN_GET:
            return new Pair(() -> assertEquals("a", mailbox.get()), send);
        case PUT:
            Cell<String> cell = new Cell<>();
            cell.putnb("a");
            return new Pair(() -> cell.put("b"), () -> cell.get());
        case TIMED_GET:
            return new Pair(() -> assertEquals("a", mailbox.get(TaskTestBase.HOUR)), send);
        case SELECT:
            return new Pair(() -> assertEquals(1, Mailbox.select(new Mailbox<>(), mailbox)), send);
        case JOIN:
            Task<String> other = new Task.Spawn<>(() -> mailbox.get()).setScheduler(scheduler).start();
            return new Pair(() -> assertEquals("a", other.joinValue()), send);
        case SCOPE:
            return new Pair(() -> assertEquals("a", TaskScope.<String>firstSuccess(() -> mailbox.get())), send);
        case FUTURE:
            CompletableFuture<String> future = new CompletableFuture<>();
            return new Pair(() -> assertEquals("a", Task.await(future)), () -> future.complete("a"));
        case BLOCKING_CALL:
            CountDownLatch latch = new CountDownLatch(1);
            return new Pair(
                    () -> assertTrue(Task.callBlocking(() -> latch.await(1, TimeUnit.HOURS))), latch::countDown);
        case SOCKET:
            return socket(nio);
        case OWN_WAIT:
        case OWN_TIMED_WAIT:
            return ownWait(open);
        case KILIM_CONDITION:
        case JDK_CONDITION:
            return condition(this == JDK_CONDITION ? new ReentrantLock() : new kilim.ReentrantLock(), open);
        default:
            return lock(scheduler);
        }
    }

    private void poll(AtomicBoolean open) throws Pausable {
        while (!open.get()) {
            if (this == SLEEP) {
                Task.sleep(2);
            } else {
                Task.yield();
            }
        }
    }

    private static Pair socket(NioSelectorScheduler nio) throws Exception {
        Pipe pipe = Pipe.open();
        EndPoint in = new EndPoint(nio, pipe.source());
        return new Pair(
                ()
                        -> {
                    try {
                        assertEquals(3, in.read(ByteBuffer.allocate(8)));
                    } finally {
                        in.close();
                    }
                },
                () -> {
                    try (Pipe.SinkChannel sink = pipe.sink()) {
                        assertTrue(!pipe.source().isOpen() || sink.write(ByteBuffer.allocate(3)) == 3);
                    }
                });
    }

    private Pair ownWait(AtomicBoolean open) {
        AtomicReference<Task<?>> waiter = new AtomicReference<>();
        return new Pair(
                ()
                        -> {
                    waiter.set(Task.getCurrentTask());
                    while (!open.get()) {
                        if (this == OWN_WAIT) {
                            Task.pause(task -> !open.get());
                        } else {
                            assertTrue(Task.pause(task -> !open.get(), TimeUnit.HOURS.toNanos(1)));
                        }
                    }
                },
                () -> {
                    open.set(true);
                    waiter.get().resume();
                });
    }

    private static Pair condition(Lock lock, AtomicBoolean open) {
        Condition opened = lock.newCondition();
        return new Pair(
                ()
                        -> {
                    lock.lock();
                    while (!open.get()) {
                        opened.await();
                    }
                    lock.unlock();
                },
                () -> {
                    lock.lock();
                    open.set(true);
                    opened.signal();
                    lock.unlock();
                });
    }

    private Pair lock(Scheduler scheduler) throws Pausable {
        switch (this) {
        case PAUSABLE_LOCK:
            PausableLock pausable = new PausableLock();
            return held(scheduler, pausable::lock, pausable::unlock);
        case SEMAPHORE:
            PausableSemaphore semaphore = new PausableSemaphore(1);
            return held(scheduler, semaphore::acquire, semaphore::release);
        case JDK_READ_LOCK:
            ReentrantReadWriteLock both = new ReentrantReadWriteLock();
            return new Pair(() -> {
                both.readLock().lock();
                both.readLock().unlock();
            }, held(scheduler, () -> both.writeLock().lock(), () -> both.writeLock().unlock()).release);
        case STAMPED_LOCK:
            StampedLock stamped = new StampedLock();
            return held(scheduler, () -> stamped.writeLock(), () -> stamped.tryUnlockWrite());
        default:
            Lock lock = this == JDK_LOCK ? new ReentrantLock() : new kilim.ReentrantLock();
            return held(scheduler, () -> lock.lock(), () -> lock.unlock());
        }
    }

    /** Another task holds the lock over a pause, until it is told to let go. */
    private static Pair held(Scheduler scheduler, Pausable.Fork lock, Pausable.Fork unlock) throws Pausable {
        Cell<String> taken = new Cell<>();
        Cell<String> letGo = new Cell<>();
        Task<?> holder = new Task.Fork(() -> {
            lock.execute();
            taken.put("taken");
            letGo.get();
            unlock.execute();
        });
        holder.setScheduler(scheduler).start();
        taken.get();
        return new Pair(() -> {
            lock.execute();
            unlock.execute();
        }, () -> letGo.put("let go"));
    }
}
