package tasks;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.Arrays;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import kilim.Fiber;
import kilim.Generator;
import kilim.Mailbox;
import kilim.Pausable;
import kilim.Scheduler;
import kilim.Task;
import org.junit.Test;
import weft.test.VirtualScheduler;

/** Who may yield, and whose waits a deadline in a generator covers. */
public class GeneratorRulesTest extends TaskTestBase {
    private static final class Script extends Generator<Object> implements Cloneable {
        private final Pausable.Fork1<Script> body;

        Script(Pausable.Fork1<Script> body) {
            this.body = body;
        }

        @Override
        public void execute() throws Pausable {
            try {
                body.execute(this);
            } catch (TimeoutException late) {
                this.yield("late");
            } catch (RuntimeException failure) {
                throw failure;
            } catch (Exception failure) {
                throw new AssertionError(failure);
            }
        }

        @Override
        public Object clone() throws CloneNotSupportedException {
            return super.clone();
        }
    }

    private static Script counting() {
        return new Script(self -> {
            self.yield(1);
            self.yield(2);
        });
    }

    private static void assertNotRunning(Throwable refusal) {
        assertEquals(IllegalStateException.class, refusal.getClass());
        assertContains(refusal.getMessage(), "not the generator that is running");
    }

    @Test
    public void onlyTheGeneratorThatIsRunningMayYield() {
        Script other = counting();
        assertNotRunning(failure(Throwable.class, fork(() -> other.yield(9))));
        assertNotRunning(assertThrows(Throwable.class, new Script(self -> other.yield(9))::hasNext));
        assertNotRunning(assertThrows(Throwable.class, new Script(self -> other.yieldAll(counting()))::hasNext));
        assertNotRunning(assertThrows(
                Throwable.class, new Script(outer -> new Script(inner -> outer.yield(9)).hasNext())::hasNext));
        assertNotRunning(assertThrows(
                Throwable.class, new Script(outer -> outer.yieldAll(new Script(inner -> outer.yield(9))))::hasNext));
        assertEquals(Arrays.asList(1, 2), other.stream().collect(Collectors.toList()));
    }

    @Test
    public void oneThatAnotherIsYieldingAllOfRefusesResetUntilThatHasEnded() {
        Script inner = counting();
        Script outer = new Script(self -> self.yieldAll(new Script(middle -> middle.yieldAll(inner))));
        assertEquals(1, outer.next());
        assertThrows(IllegalStateException.class, inner::reset);
        assertEquals(2, outer.next());
        outer.reset();
        assertFalse(inner.hasNext());
        inner.reset();
        assertEquals(Arrays.asList(1, 2), outer.stream().collect(Collectors.toList()));
    }

    @Test
    public void aDeadlineCoversTheGeneratorsWaitsAndNotItsConsumers() throws Exception {
        for (boolean inSegment : new boolean[] {false, true}) {
            Script script = new Script(self -> Task.withTimeout(100, () -> {
                if (inSegment) {
                    self.yieldAll(Arrays.asList(1, 2));
                } else {
                    self.yield(1);
                    self.yield(2);
                }
                new Mailbox<>().get();
            }));
            try (VirtualScheduler time = new VirtualScheduler(1)) {
                time.run(() -> {
                    assertEquals(1, script.next());
                    Task.sleep(inSegment ? 30 : 200);
                    assertEquals(2, Task.spawn(() -> script.next()).joinValue());
                    Task.sleep(1);
                    assertFalse(Task.getCurrentTask().isCancelRequested());
                    assertEquals("late", script.next());
                    assertEquals(inSegment ? 100 : 201, time.millis());
                    Task.sleep(1);
                });
            }
        }
    }

    @Test
    public void theConsumersDeadlinePassesThroughTheGenerators() throws Exception {
        Script script = new Script(self -> Task.withTimeout(HOUR, () -> {
            self.yield(1);
            new Mailbox<>().get();
        }));
        assertEquals(1, script.next());
        assertContains(assertThrows(CloneNotSupportedException.class, script::clone).getMessage(), "withTimeout");
        failure(TimeoutException.class, fork(() -> Task.withTimeout(1, () -> script.next())));
    }

    @Test
    public void aTimeoutThatCutsItsClosingShortIsATimeout() {
        Script script = new Script(self -> {
            try {
                self.yield(1);
            } finally {
                Task.sleep(HOUR);
            }
        });
        assertEquals(1, script.next());
        failure(TimeoutException.class, fork(() -> Task.withTimeout(5, () -> script.close())));
    }

    @Test
    public void oneThatIsLeftWithinADeadlineKeepsNoTimer() {
        inTask(() -> new Script(self -> Task.withTimeout(HOUR, () -> self.yield(1))).next());
        scheduler.idledown();
    }

    @Test
    public void oneThatPollsWithFiberYieldLetsOtherTasksRun() {
        scheduler = managed(Scheduler.make(1));
        AtomicBoolean ready = new AtomicBoolean();
        Task<Boolean> consumer = spawn(() -> new Script(self -> {
            while (!ready.get()) {
                Fiber.yield();
            }
            self.yield(1);
        }).hasNext());
        inTask(() -> ready.set(true));
        assertTrue(result(consumer));
    }
}
