package tasks;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;

import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import kilim.ForkJoinScheduler;
import kilim.Pausable;
import kilim.Scheduler;
import kilim.Task;
import org.junit.Test;
import weft.test.VirtualScheduler;

/** Thread locals and the context class loader belong to the task. */
public class ThreadLocalsTest extends TaskTestBase {
    private final ThreadLocal<Object> plain = new ThreadLocal<>();
    private final ThreadLocal<Object> inheritable = new InheritableThreadLocal<>();

    private static ClassLoader loader() {
        return Thread.currentThread().getContextClassLoader();
    }

    private void set(Object value) {
        plain.set(value);
        inheritable.set(value);
    }

    private Object get() {
        assertSame(plain.get(), inheritable.get());
        return plain.get();
    }

    /** The JDK keeps a buffer for this in a thread local, which two threads must never share. */
    private static void transfer(int value) throws Exception {
        Pipe pipe = Pipe.open();
        try (Pipe.SinkChannel sink = pipe.sink(); Pipe.SourceChannel source = pipe.source()) {
            ByteBuffer read = ByteBuffer.allocate(4);
            sink.write(new ByteBuffer[] {ByteBuffer.wrap(new byte[] {0, 0, 0, (byte) value})});
            source.read(read);
            assertEquals(value, read.getInt(0));
        }
    }

    private void keepsItsOwn(Integer id) throws Pausable, Exception {
        transfer(id);
        Task.yield();
        assertNull(get());
        set(id);
        for (int round = 0; round < 3; round++) {
            Task.sleep(round);
            transfer(id);
            Task.runBlocking(() -> Task.yield());
            assertEquals(id, Task.callBlocking(() -> {
                transfer(id);
                return get();
            }));
            assertEquals(id, get());
        }
        assertNull(Task.spawn(this::get).joinValue());
    }

    private void inCrowd() throws Pausable, Exception {
        List<Task<?>> tasks = new ArrayList<>();
        set("starter");
        for (int i = 0; i < 50; i++) {
            Integer id = i;
            tasks.add(fork(() -> keepsItsOwn(id)));
        }
        for (Task<?> task : tasks) {
            task.joinValue();
        }
        assertEquals("starter", get());
    }

    @Test
    public void theyStartEmptyAndFollowTheirTaskOnEveryScheduler() throws Pausable, Exception {
        for (Scheduler each : Arrays.asList(
                     Scheduler.make(1), new ForkJoinScheduler(3), new SchedulerContractTest.ExecutorScheduler(60))) {
            scheduler = managed(each);
            inCrowd();
        }
        try (VirtualScheduler time = new VirtualScheduler(1)) {
            scheduler = time;
            time.run(() -> assertEquals("starter", get()));
            time.run(this::inCrowd);
        }
    }

    @Test
    public void aTaskThatRunsInsideAnotherHasItsOwn() {
        inTask(() -> {
            set("outer");
            Task<?> inner = new Task.Fork(() -> {
                assertNull(get());
                set("inner");
                Task.pause(task -> true);
                assertEquals("inner", get());
            });
            inner.setScheduler(scheduler).run();
            assertEquals("outer", get());
            inner.resume();
            inner.joinValue();
        });
    }

    @Test
    public void aBlockingCallChangesThemAsTheTaskWouldAndLeavesItsThreadsAlone() throws Exception {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        pool.submit(() -> set("the pool's")).get();
        Executor synchronous = call -> inThread(call).join();
        for (Executor executor : Arrays.asList(pool, synchronous, Runnable::run)) {
            inTask(() -> {
                assertNull(Task.callBlocking(executor, this::get));
                assertThrows(
                        IllegalStateException.class, () -> Task.runBlocking(() -> Task.callBlocking(executor, () -> {
                            set("by a call");
                            throw new IllegalStateException();
                        })));
                assertEquals("by a call", get());
                Task.callBlocking(executor, () -> {
                    plain.remove();
                    return null;
                });
                assertNull(plain.get());
            });
        }
        assertEquals("the pool's", pool.submit(this::get).get());
        pool.shutdown();
    }

    @Test
    public void aThreadsBlockingCallHasItsLocalsButNotItsStandIn() throws Pausable {
        set("thread");
        Task<?> standIn = Task.getCurrentTask();
        assertEquals("thread", Task.callBlocking(() -> Task.runBlocking(() -> {
            Task.sleep(1);
            return Task.getCurrentTask() == standIn ? "the same" : get();
        })));
    }

    @Test
    public void aTaskHasItsStartersLoaderAndIdleThreadsKeepNothing() {
        List<WeakReference<Object>> used = new ArrayList<>();
        inThread(() -> {
            ClassLoader own = new URLClassLoader(new URL[0]);
            used.add(new WeakReference<>(own));
            Thread.currentThread().setContextClassLoader(own);
            inTask(() -> {
                set(own);
                Task.sleep(1);
                assertSame(own, loader());
                assertSame(own, Task.callBlocking(() -> loader()));
                Thread.currentThread().setContextClassLoader(null);
                Task.yield();
                assertNull(spawn(() -> loader()).joinValue());
            });
        }).join();
        assertSame(loader(), result(spawn(() -> loader())));
        assertCollected(used.get(0));
    }
}
