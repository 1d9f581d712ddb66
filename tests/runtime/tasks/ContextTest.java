package tasks;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Consumer;
import java.util.function.Supplier;
import kilim.Pausable;
import kilim.Scheduler;
import kilim.Task;
import kilim.TaskLocal;
import kilim.TaskScope;
import org.junit.BeforeClass;
import org.junit.Test;

public class ContextTest extends TaskTestBase {
    private static final ThreadLocal<Object> CARRIED = new ThreadLocal<>();

    private final TaskLocal<Object> local = new TaskLocal<>();

    @BeforeClass
    public static void carry() {
        Scheduler.addContext(CARRIED::get, CARRIED::set);
    }

    @Test
    public void aTaskLocalFollowsItsTask() {
        followsItsTask(local::get, local::set, false);
    }

    @Test
    public void aCarriedValueFollowsItsTask() {
        followsItsTask(CARRIED::get, CARRIED::set, true);
    }

    private void followsItsTask(Supplier<Object> get, Consumer<Object> set, boolean callsChangeIt) {
        List<Task<?>> tasks = new ArrayList<>();
        for (int i = 0; i < 100; i++) {
            Integer id = i;
            set.accept("starter " + i);
            tasks.add(fork(() -> {
                assertEquals("starter " + id, get.get());
                set.accept(id);
                keepsItsValue(id, get, set);
                for (Executor executor : Arrays.<Executor>asList(ForkJoinPool.commonPool(), Runnable::run)) {
                    set.accept(id);
                    assertEquals(id, Task.callBlocking(executor, () -> replace(get, set)));
                    assertEquals(callsChangeIt ? "changed" : id, get.get());
                }
            }));
        }
        set.accept(null);
        tasks.forEach(TaskTestBase::result);
        for (int i = 0; i < 10; i++) {
            assertNull(result(spawn(get::get)));
            assertNull(result(spawn(() -> Task.callBlocking(() -> {
                Object found = get.get();
                set.accept("left by a call");
                return found;
            }))));
        }
    }

    private static void keepsItsValue(Object id, Supplier<Object> get, Consumer<Object> set)
            throws Pausable, Exception {
        Task.sleep(1);
        assertEquals(id, get.get());
        Task.runBlocking(() -> Task.sleep(1));
        assertEquals(id, get.get());
        assertEquals(id, TaskScope.firstSuccess(() -> replace(get, set)));
        assertEquals(id, Task.callBlocking(() -> Task.runBlocking(() -> get.get())));
        assertEquals(id, get.get());
    }

    private static Object replace(Supplier<Object> get, Consumer<Object> set) {
        Object inherited = get.get();
        set.accept("changed");
        return inherited;
    }

    @Test
    public void aContextCanBeRemoved() {
        ThreadLocal<String> user = new ThreadLocal<>();
        Supplier<String> capture = user::get;
        user.set("guest");
        Scheduler.addContext(capture, user::set);
        assertEquals("guest", result(spawn(user::get)));
        assertTrue(Scheduler.removeContext(capture));
        assertNull(result(spawn(user::get)));
        assertFalse(Scheduler.removeContext(capture));
    }

    @Test
    public void variablesAreIndependentAndCanBeRemoved() {
        TaskLocal<String> other = new TaskLocal<>();
        local.set("a");
        other.set("b");
        inTask(() -> {
            local.remove();
            Task.yield();
            assertNull(local.get());
            assertEquals("b", other.get());
        });
        assertEquals("a", local.get());
        inThread(() -> assertNull(local.get())).join();
    }

    @Test
    public void aTaskThatHasEndedKeepsNoValue() {
        Task<WeakReference<Object>> task = spawn(() -> {
            local.set(new Object());
            CARRIED.set(local.get());
            Task.callBlocking(() -> null);
            return new WeakReference<>(local.get());
        });
        assertCollected(result(task));
        assertNull(task.getName());
    }
}
