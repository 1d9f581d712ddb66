package frameworks;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static weft.test.PausableAssertions.assertFails;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import kilim.Mailbox;
import kilim.Pausable;
import kilim.Scheduler;
import kilim.Task;
import kilim.TaskScope;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import weft.test.VirtualScheduler;

class VirtualSchedulerTest {
    private static final long HOUR = 3_600_000;

    private final VirtualScheduler time = new VirtualScheduler(7);
    private final List<String> log = new ArrayList<>();

    @AfterEach
    void close() {
        time.close();
    }

    @Test
    void timersFireInOrderOnOneThreadAndTakeNoTime() throws Exception {
        Set<Thread> threads = new HashSet<>();
        time.run(() -> {
            for (int hours : new int[] {3, 1, 2}) {
                Task.fork(() -> {
                    Task.sleep(hours * HOUR);
                    threads.add(Thread.currentThread());
                    log.add(time.clock().instant().toString());
                });
            }
            assertEquals(null, new Mailbox<String>().get(HOUR + HOUR / 2));
            log.add("main");
            Task.idledown();
        });
        assertEquals(List.of("1970-01-01T01:00:00Z", "main", "1970-01-01T02:00:00Z", "1970-01-01T03:00:00Z"), log);
        assertEquals(1, threads.size());
        assertNotSame(time, Scheduler.getDefaultScheduler());
    }

    @Test
    void aDeadlineIsExact() throws Exception {
        assertThrows(TimeoutException.class, () -> time.run(() -> Task.withTimeout(HOUR, () -> Task.sleep(HOUR + 1))));
        time.run(() -> Task.withTimeout(HOUR, () -> Task.sleep(HOUR - 1)));
        time.idledown();
        assertEquals(2 * HOUR - 1, time.millis());
    }

    /** Uses every way of waiting that involves another thread. */
    private static String trace(long seed) throws Exception {
        StringBuilder trace = new StringBuilder();
        try (VirtualScheduler seeded = new VirtualScheduler(seed)) {
            Lock lock = new ReentrantLock();
            seeded.run(() -> {
                try (TaskScope scope = new TaskScope()) {
                    for (char name = 'a'; name < 'e'; name++) {
                        String own = String.valueOf(name);
                        scope.fork(() -> step(own, lock, trace));
                    }
                    scope.join();
                }
            });
            assertEquals(5 + 4 * 10, seeded.millis());
        }
        return trace.toString();
    }

    private static void step(String name, Lock lock, StringBuilder trace) throws Pausable {
        Task.yield();
        Task.callBlocking(() -> trace.append(name));
        Task.callBlocking(ForkJoinPool.commonPool(), () -> trace.append(name));
        Task.runBlocking(() -> Task.sleep(5));
        lock.lock();
        try {
            Task.sleep(10);
            trace.append(name);
        } finally {
            lock.unlock();
        }
        Task.yield();
        trace.append(name);
    }

    @Test
    void theSeedAloneDecidesTheOrder() throws Exception {
        Set<String> traces = new HashSet<>();
        for (long seed = 1; seed <= 10; seed++) {
            String trace = trace(seed);
            assertEquals(trace, trace(seed), "seed " + seed);
            traces.add(trace);
        }
        assertTrue(traces.size() > 5, traces.toString());
    }

    /** Each task takes the lock again straight after releasing it, which races with those that wait. */
    private static String lockTrace(long seed, Lock lock, Lock shared) throws Exception {
        StringBuilder trace = new StringBuilder();
        try (VirtualScheduler seeded = new VirtualScheduler(seed)) {
            seeded.run(() -> {
                for (char name : "abcd".toCharArray()) {
                    Task.fork(() -> {
                        for (int i = 0; i < 4; i++) {
                            Lock chosen = name < 'c' ? shared : lock;
                            chosen.lock();
                            trace.append(name);
                            Task.yield();
                            chosen.unlock();
                        }
                    });
                }
                Task.idledown();
            });
        }
        return trace.toString();
    }

    @Test
    void theSeedDecidesWhoGetsALock() throws Exception {
        ReentrantReadWriteLock both = new ReentrantReadWriteLock();
        for (Lock lock : List.of(new ReentrantLock(), new kilim.ReentrantLock(), both.writeLock())) {
            Lock shared = lock == both.writeLock() ? both.readLock() : lock;
            for (long seed = 1; seed <= 5; seed++) {
                String trace = lockTrace(seed, lock, shared);
                assertEquals(16, trace.length());
                for (int again = 0; again < 5; again++) {
                    assertEquals(trace, lockTrace(seed, lock, shared), lock + ", seed " + seed);
                }
            }
        }
    }

    @Test
    void aFailureThatNobodyJoinsFailsTheRun() throws Exception {
        IOException bug = new IOException("a bug");
        time.setLogger(null);
        Pausable.Spawn<Task<?>> crash = () -> {
            Task<?> task = Task.fork(() -> { throw bug; });
            Task.sleep(1);
            return task;
        };
        assertSame(bug, assertThrows(AssertionError.class, () -> time.run(crash)).getCause());
        time.run(() -> assertFails(IOException.class, crash.execute()::joinValue));
        assertSame(bug, assertThrows(AssertionError.class, () -> time.run(() -> {
            Task<?> late = Task.fork(() -> {
                Task.sleep(10);
                Task.errorExit(bug);
            });
            assertFails(TimeoutException.class, () -> Task.withTimeout(1, () -> late.joinValue()));
            Task.sleep(20);
        })).getCause());

        time.run(() -> {
            Task.fork(() -> {
                try {
                    Task.sleep(HOUR);
                } catch (CancellationException cancelled) {
                    throw bug;
                }
            });
            Task.sleep(1);
        });
        assertSame(bug, assertThrows(AssertionError.class, time::close).getCause());
    }

    @Test
    void aTaskThatPollsLetsTheClockMoveAndOneThatComputesDoesNot() throws Exception {
        Pausable.Fork poll = () -> {
            while (log.isEmpty()) {
                Task.yield();
            }
        };
        assertThrows(TimeoutException.class, () -> time.run(() -> Task.withTimeout(HOUR, poll)));
        time.run(() -> {
            Task.withTimeout(1, () -> {
                for (int i = 0; i < 500; i++) {
                    Task.yield();
                }
            });
            Task<?> poller = Task.fork(poll);
            Task.fork(() -> Task.sleep(2 * HOUR));
            for (int i = 0; i < 1000; i++) {
                Task.sleep(1);
            }
            log.add("done");
            poller.join();
        });
        assertEquals(HOUR + 1000, time.millis());
    }

    @Test
    void aFailureIsThrownAsItIsAndNamesTheSeed() {
        IOException failure = new IOException();
        assertSame(failure, assertThrows(IOException.class, () -> time.run(() -> { throw failure; })));
        assertTrue(failure.getSuppressed()[0].getMessage().endsWith("-Dweft.test.seed=7"));
    }

    @Test
    void assertFailsTakesOnlyTheNamedFailure() throws Pausable {
        Pausable.Fork slow = () -> Task.withTimeout(1, () -> Task.sleep(HOUR));
        assertEquals(TimeoutException.class, assertFails(Exception.class, slow).getClass());
        assertFails(AssertionError.class, () -> assertFails(IOException.class, slow));
        assertThrows(AssertionError.class, () -> time.run(() -> assertFails(Throwable.class, () -> Task.sleep(1))));
    }

    @Test
    void anAssertionInAnotherTaskFailsTheRun() {
        Pausable.Fork body = () -> Task.fork(() -> assertEquals("wanted", "got")).join();
        assertTrue(assertThrows(AssertionError.class, () -> time.run(body)).getMessage().contains("wanted"));
    }

    private void starve(Mailbox<String> box) throws Pausable {
        try {
            box.get();
        } finally {
            log.add("finally");
        }
    }

    @Test
    void aDeadlockFailsWithTheDump() {
        time.setPatience(Duration.ofMillis(10));
        Pausable.Fork body = () -> Task.fork(() -> starve(new Mailbox<>())).join();
        String message = assertThrows(AssertionError.class, () -> time.run(body)).getMessage();
        assertTrue(message.startsWith("deadlock") && message.contains("VirtualSchedulerTest.starve"), message);
        time.close();
        assertEquals(List.of("finally"), log);
    }

    @Test
    void aRunThatNeverEndsFailsAtTheLimit() {
        time.setTimeLimit(Duration.ofMillis(100));
        List<Pausable.Fork> bodies = List.of(() -> new CountDownLatch(1).await(), () -> {
            Task.fork(() -> {
                    while (time.millis() >= 0) {
                        Task.sleep(1);
                    }
                }).join();
        });
        for (Pausable.Fork body : bodies) {
            String message = assertThrows(AssertionError.class, () -> time.run(body)).getMessage();
            assertTrue(message.contains("more than 100 ms"), message);
            assertFalse(Thread.interrupted());
        }
        time.setTimeLimit(Duration.ofMinutes(1));
    }

    @Test
    void otherThreadsAreWaitedFor() throws Exception {
        time.setPatience(Duration.ofMinutes(1));
        time.run(() -> {
            Task.withTimeout(1, () -> Task.callBlocking(() -> new CountDownLatch(1).await(30, TimeUnit.MILLISECONDS)));
            assertEquals(1, Task.await(new CompletableFuture<>().completeOnTimeout(1, 30, TimeUnit.MILLISECONDS)));
        });
        assertEquals(0, time.millis());

        time.setPatience(Duration.ofMillis(200));
        Pausable.Spawn<Boolean> stuck = () -> Task.callBlocking(() -> new CountDownLatch(1).await(1, TimeUnit.DAYS));
        assertThrows(TimeoutException.class, () -> time.run(() -> Task.withTimeout(HOUR, stuck)));
    }

    @Test
    void theBodyMayUseTheFormsThatBlock() throws Exception {
        Mailbox<String> box = new Mailbox<>();
        time.run(() -> {
            Task<?> sender = Task.fork(() -> {
                Task.sleep(HOUR);
                box.put("late");
                Task.sleep(HOUR);
            });
            assertEquals("late", box.getb());
            sender.joinb();
        });
        assertEquals(2 * HOUR, time.millis());
    }

    @Test
    void tasksOutliveARunAndEndAtTheClose() throws Exception {
        time.run(() -> {
            Task.fork(() -> Task.runBlocking(() -> starve(new Mailbox<>())));
            Task.sleep(1);
        });
        time.run(() -> Task.sleep(1));
        assertEquals(List.of(), log);
        time.close();
        assertEquals(List.of("finally"), log);
    }
}
