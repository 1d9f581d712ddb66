package tasks;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import kilim.Continuation;
import kilim.Generator;
import kilim.KilimException;
import kilim.Pausable;
import kilim.Scheduler;
import kilim.Task;
import kilim.nio.NioSelectorScheduler;
import org.junit.AfterClass;
import org.junit.BeforeClass;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
import tasks.WaitKind.Nature;
import weft.test.VirtualScheduler;

/**
 * Every wait, from every place, ended in every way. Each waits without spinning, or is refused by name. The scheduler
 * has one worker, and a task on it ends the wait, so each must also let other tasks run.
 */
@RunWith(Parameterized.class)
public class WaitContractTest extends TaskTestBase {
    private static final int DEADLINE_MILLIS = 15;
    private static final int WATCH_MILLIS = 10;
    private static NioSelectorScheduler nio;

    enum Place {
        TASK,
        PLAIN_CALL_IN_TASK,
        PLAIN_CALL_ON_THREAD,
        PLAIN_CALL_IN_BLOCKING_CALL,
        GENERATOR_IN_TASK,
        GENERATOR_ON_THREAD,
        CONTINUATION,
        VIRTUAL_TIME
    }

    enum End { NORMALLY, BY_CANCELLATION, BY_DEADLINE }

    private final WaitKind kind;
    private final Place place;
    private final End end;
    /** What the wait threw, or null. */
    private final CompletableFuture<Exception> outcome = new CompletableFuture<>();
    private WaitKind.Pair pair;
    private volatile Task<?> waiter;
    /** The task whose blocking call waits, or null. */
    private Task<?> caller;
    private volatile Thread thread;

    public WaitContractTest(WaitKind kind, Place place, End end) {
        this.kind = kind;
        this.place = place;
        this.end = end;
    }

    @Parameterized.Parameters(name = "{0} in {1} ends {2}")
    public static List<Object[]> cells() {
        List<Object[]> all = new ArrayList<>();
        for (WaitKind kind : WaitKind.values()) {
            for (Place place : Place.values()) {
                for (End end : End.values()) {
                    all.add(new Object[] {kind, place, end});
                }
            }
        }
        return all;
    }

    @BeforeClass
    public static void openSelector() throws IOException {
        nio = new NioSelectorScheduler();
    }

    @AfterClass
    public static void closeSelector() {
        nio.shutdown();
    }

    @Test
    public void cell() throws Pausable, Exception {
        if (place == Place.VIRTUAL_TIME) {
            underVirtualTime();
        } else {
            scheduler = managed(Scheduler.make(1));
            pair = kind.prepare(scheduler, nio);
            if (place == Place.CONTINUATION) {
                inContinuation();
            } else {
                inRealTime();
            }
        }
        assertEquals(Collections.emptyList(), logged);
    }

    private void inRealTime() throws Pausable, Exception {
        start();
        until(() -> thread != null || outcome.isDone());
        if (end == End.BY_DEADLINE && kind.nature != Nature.BLOCKS) {
            outcome.get();
        } else {
            assertQuietlyWaiting();
        }
        if (end == End.BY_DEADLINE) {
            until(() -> outcome.isDone() || waiter.isCancelRequested());
        }
        finish();
    }

    private void underVirtualTime() throws Exception {
        try (VirtualScheduler time = new VirtualScheduler(kind.ordinal())) {
            time.setPatience(Duration.ofMillis(kind == WaitKind.BLOCKING_CALL ? 20 : 30_000));
            scheduler = time;
            time.run(() -> {
                pair = kind.prepare(time, nio);
                Task<?> task = fork(this::waitAndReport);
                Task.sleep(DEADLINE_MILLIS - 1);
                assertFalse(outcome.isDone());
                Task.sleep(2);
                time.setPatience(Duration.ofSeconds(30));
                finish();
                task.join();
            });
        }
    }

    /** It has no cancellation but {@code close()}, and can have no deadline. */
    private void inContinuation() throws Pausable, Exception {
        Continuation script = new Continuation() {
            @Override
            public void execute() throws Pausable, Exception {
                thread = Thread.currentThread();
                waitAsAsked();
            }
        };
        boolean refused = end == End.BY_DEADLINE || kind.nature == Nature.NEEDS_TASK;
        CompletableFuture<Void> firstRun = inThread(() -> {
            assertEquals(refused || kind.nature == Nature.BLOCKS, script.run());
            outcome.complete(script.ex());
        });
        if (refused) {
            firstRun.get();
            assertEquals(KilimException.class, script.ex().getClass());
            assertContains(script.ex().getMessage(), "needs a task, and this code runs in a Continuation");
            return;
        }
        if (kind.nature == Nature.BLOCKS) {
            until(() -> thread != null);
            assertQuietlyWaiting();
            inTask(pair.release);
            firstRun.get();
        } else {
            firstRun.get();
            assertFalse(script.run());
            if (end == End.BY_CANCELLATION) {
                script.close();
                assertEquals(0, script.pausedStack().length);
            } else {
                inTask(pair.release);
                scheduler.idledown();
                assertTrue(script.run());
            }
        }
        assertNull(script.ex());
    }

    private void start() {
        Runnable plainCall = () -> Task.runBlocking(this::waitAndReport);
        Generator<String> generator = new Generator<String>() {
            @Override
            public void execute() throws Pausable {
                waitAndReport();
            }
        };
        switch (place) {
        case TASK:
            fork(this::waitAndReport);
            break;
        case PLAIN_CALL_IN_TASK:
            fork(plainCall::run);
            break;
        case PLAIN_CALL_ON_THREAD:
            inThread(plainCall);
            break;
        case PLAIN_CALL_IN_BLOCKING_CALL:
            caller = fork(() -> Task.callBlocking(() -> {
                plainCall.run();
                return null;
            }));
            break;
        case GENERATOR_IN_TASK:
            fork(() -> generator.hasNext());
            break;
        default:
            inThread(generator::hasNext);
        }
    }

    private void waitAndReport() throws Pausable {
        try {
            waiter = Task.getCurrentTask();
            waitAsAsked();
            outcome.complete(null);
        } catch (Exception thrown) {
            outcome.complete(thrown);
        } catch (Error wrong) {
            outcome.completeExceptionally(wrong);
        }
    }

    private void waitAsAsked() throws Pausable, Exception {
        Pausable.Fork body = () -> {
            thread = Thread.currentThread();
            pair.await.execute();
            if (kind.nature == Nature.BLOCKS && place != Place.CONTINUATION) {
                Task.yield();
            }
        };
        if (end == End.BY_DEADLINE) {
            Task.withTimeout(DEADLINE_MILLIS, body);
        } else {
            body.execute();
        }
    }

    private void finish() throws Pausable, Exception {
        if (end == End.BY_CANCELLATION) {
            fork((caller != null ? caller : waiter)::requestCancel).joinValue();
            until(waiter::isCancelRequested);
            if (caller != null && (kind == WaitKind.KILIM_CONDITION || kind == WaitKind.JDK_CONDITION)) {
                // The thread of a blocking call is interrupted too, and of the waits that block only these heed that.
                assertEquals(InterruptedException.class, Task.await(outcome).getClass());
                return;
            }
            if (caller != null && kind == WaitKind.KILIM_LOCK) {
                assertEquals(CancellationException.class, Task.await(outcome).getClass());
                fork(pair.release).joinValue();
                return;
            }
        }
        if (end == End.NORMALLY || kind.nature == Nature.BLOCKS) {
            assertFalse(outcome.isDone());
            fork(pair.release).joinValue();
        }
        Exception thrown = Task.await(outcome);
        Class<?>[] expected = {null, CancellationException.class, TimeoutException.class};
        assertEquals(String.valueOf(thrown), expected[end.ordinal()], thrown == null ? null : thrown.getClass());
        if (end != End.NORMALLY && kind.nature != Nature.BLOCKS) {
            fork(pair.release).joinValue();
        }
    }

    /** A thread that spins uses its processor in every period, where one that waits soon has a period without. */
    private void assertQuietlyWaiting() throws InterruptedException {
        long used = Long.MAX_VALUE;
        while (kind != WaitKind.YIELD && used > TimeUnit.MILLISECONDS.toNanos(WATCH_MILLIS) / 10) {
            long before = cpuTime();
            Thread.sleep(WATCH_MILLIS);
            used = thread.getState() == Thread.State.RUNNABLE && kind != WaitKind.SOCKET ? used : cpuTime() - before;
        }
        assertFalse(outcome.isDone());
    }

    @SuppressWarnings("deprecation") // its successor needs Java 19
    private long cpuTime() {
        return ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId());
    }
}
