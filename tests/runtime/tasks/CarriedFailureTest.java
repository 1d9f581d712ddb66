package tasks;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertSame;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeoutException;
import kilim.Mailbox;
import kilim.Pausable;
import kilim.Task;
import kilim.TaskScope;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/** However a cancellation comes to carry an exception, a task, a scope and a deadline fail with that, once. */
@RunWith(Parameterized.class)
public class CarriedFailureTest extends TaskTestBase {
    enum Way {
        FINALLY,
        TWO_CANCELLATIONS,
        RESOURCE,
        INNER_SCOPE,
        LATE_IN_CALL,
        FINALLY_IN_CALL,
        RESOURCE_IN_CALL,
        EXIT
    }

    private final Way way;
    private final RuntimeException real = new IllegalStateException("real");
    /** It gets a message when the body is ready to be cancelled. */
    private final Mailbox<String> ready = new Mailbox<>();

    public CarriedFailureTest(Way way) {
        this.way = way;
    }

    @Parameterized.Parameters(name = "{0}")
    public static Object[] ways() {
        return Way.values();
    }

    @Test
    public void aTaskFailsWithIt() {
        Task<?> task = fork(this::body);
        ready.getb();
        task.requestCancel();
        assertSame(real, failure(Throwable.class, task));
        assertSuppressed(real);
        assertEquals(way == Way.EXIT ? Collections.emptyList() : Arrays.asList(real), logged);
    }

    @Test
    public void aScopeKeepsThatOfAChild() {
        assertKeptBy(scope -> scope.fork(this::body));
    }

    @Test
    public void aChildsFailureKeepsThatOfTheOwner() {
        assertKeptBy(scope -> body());
    }

    /** The time is doubled until the body has got far enough within it. */
    @Test
    public void aDeadlineThrowsIt() {
        Task<?> task = null;
        for (long millis = 20; !ready.hasMessage(); millis *= 2) {
            long limit = millis;
            task = fork(() -> Task.withTimeout(limit, this::body));
            task.joinb();
        }
        assertSame(real, task.exitResult);
        assertSuppressed(real, way == Way.EXIT ? new Class<?>[] {} : new Class<?>[] {TimeoutException.class});
        for (Throwable timeout : real.getSuppressed()) {
            assertSuppressed(timeout);
            assertNull(timeout.getCause());
        }
    }

    private void assertKeptBy(Pausable.Fork1<TaskScope> work) {
        RuntimeException other = new ArithmeticException();
        assertSame(other, failure(Throwable.class, fork(() -> {
            try (TaskScope scope = new TaskScope()) {
                scope.fork(() -> {
                    ready.get();
                    throw other;
                });
                work.execute(scope);
                scope.join();
            }
        })));
        assertEquals(Arrays.asList(real), Arrays.asList(other.getSuppressed()));
    }

    private static void assertSuppressed(Throwable thrown, Class<?>... expected) {
        List<Class<?>> found = new ArrayList<>();
        for (Throwable suppressed : thrown.getSuppressed()) {
            found.add(suppressed.getClass());
        }
        assertEquals(Arrays.asList(expected), found);
    }

    @SuppressWarnings("try")
    private void body() throws Pausable, Exception {
        switch (way) {
        case FINALLY:
            failAndCleanUp();
            break;
        case TWO_CANCELLATIONS:
            try {
                CancellationException earlier = new CancellationException();
                earlier.addSuppressed(real);
                throw earlier;
            } finally {
                awaitCancellation();
            }
        case RESOURCE:
            try (AutoCloseable resource = this::fail) {
                awaitCancellation();
            }
            break;
        case INNER_SCOPE:
            try (TaskScope inner = new TaskScope()) {
                inner.fork(this::failAndCleanUp);
                inner.join();
            }
            break;
        case LATE_IN_CALL:
            Task.callBlocking(() -> {
                try {
                    return awaitInterrupt();
                } catch (InterruptedException interrupt) {
                    throw real;
                }
            });
            break;
        case FINALLY_IN_CALL:
            Task.callBlocking(() -> {
                Task.runBlocking(this::failAndCleanUp);
                return null;
            });
            break;
        case RESOURCE_IN_CALL:
            Task.callBlocking(() -> {
                try (AutoCloseable resource = this::fail) {
                    return awaitInterrupt();
                }
            });
            break;
        default:
            try {
                Task.errorExit(real);
            } finally {
                awaitCancellation();
            }
        }
    }

    private void fail() {
        throw real;
    }

    private void failAndCleanUp() throws Pausable {
        try {
            fail();
        } finally {
            awaitCancellation();
        }
    }

    private void awaitCancellation() throws Pausable {
        ready.putnb("ready");
        new Mailbox<String>().get();
    }

    private Object awaitInterrupt() throws InterruptedException {
        ready.putnb("ready");
        new CountDownLatch(1).await();
        return null;
    }
}
