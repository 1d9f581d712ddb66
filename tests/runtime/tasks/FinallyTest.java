package tasks;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertTrue;

import java.io.Closeable;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeoutException;
import kilim.Pausable;
import kilim.Task;
import kilim.TaskScope;
import org.junit.Test;

/** A wait that is cut short does not hide the exception that a {@code finally} or a rollback was going to throw. */
public class FinallyTest extends TaskTestBase {
    private final List<String> steps = new ArrayList<>();
    private boolean pauses;
    private CancellationException cancellation;

    @Test
    public void aTimeoutGivesWayToTheException() {
        Task<?> task = fork(() -> Task.withTimeout(50, () -> {
            try {
                throw new IOException("first");
            } finally {
                Task.sleep(HOUR);
            }
        }));
        Throwable[] suppressed = failure(IOException.class, task).getSuppressed();
        assertEquals(1, suppressed.length);
        assertEquals(TimeoutException.class, suppressed[0].getClass());
    }

    @Test
    public void aTimeoutInTheNormalCopyIsOnlyATimeout() {
        Task<?> task = fork(() -> Task.withTimeout(50, () -> {
            try {
                steps.add("body");
            } finally {
                Task.sleep(HOUR);
            }
        }));
        assertEquals(0, failure(TimeoutException.class, task).getCause().getSuppressed().length);
    }

    @Test
    public void theHandlersAroundItRunAsBefore() {
        expect("[first] [caught 7, outer]", () -> {
            long number = 7 + steps.size();
            try {
                try {
                    fail("first");
                } finally {
                    cancel();
                }
            } catch (IOException wrong) {
                steps.add("wrong");
            } catch (IllegalStateException caught) {
                steps.add("caught " + number);
            } finally {
                pause();
                steps.add("outer");
            }
        });
    }

    @Test
    public void aCallThatCannotPauseCountsToo() {
        expect("[first] []", () -> {
            try {
                fail("first");
            } finally {
                pause();
                cancelAtOnce();
            }
        });
    }

    @Test
    public void soDoesABlockWithOnlyPlainCalls() {
        expect("[first] []", () -> {
            try {
                pause();
                fail("first");
            } finally {
                cancelInPlainCall();
            }
        });
        expect("[first] []", () -> {
            try {
                fail("first");
            } catch (IOException first) {
                cancelInPlainCall();
                throw first;
            }
            pause();
        });
    }

    @Test
    @SuppressWarnings("try")
    public void aPlainResourceKeepsItsFirstExceptionByItself() {
        expect("[] [first]", () -> {
            try (Closeable resource = this::cancelInPlainCall) {
                pause();
                fail("first");
            }
        });
    }

    @Test
    public void aCallOfAPlainFormCountsToo() {
        Pausable.Fork target = this::cancel;
        Pausable.Fork proxy = (Pausable.Fork) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Pausable.Fork.class}, (self, method, arguments) -> {
                    steps.add("parameters: " + method.getParameterCount());
                    try {
                        return method.invoke(target, arguments);
                    } catch (InvocationTargetException failure) {
                        throw failure.getCause();
                    }
                });
        expect("[first] [parameters: 0]", () -> {
            try {
                fail("first");
            } finally {
                proxy.execute();
            }
        });
    }

    @Test
    public void aThrowInATightLoopCountsToo() {
        expect("[first] []", () -> {
            CancellationException[] due = {null, cancellation};
            try {
                fail("first");
            } finally {
                for (int i = 0; i < due.length; i++) {
                    if (i == 1) {
                        pause();
                    }
                    if (due[i] != null) {
                        throw due[i];
                    }
                }
            }
        });
    }

    @Test
    public void callsThatShareTheirSavingCodeAreToldApart() {
        for (int i = 0; i < 9; i++) {
            int cancelled = i;
            expect(i >= 3 && i < 6 ? "[first] [outer]" : "[] [outer]", () -> manyCalls(cancelled));
        }
    }

    @Test
    public void theInnermostBlockComesFirst() {
        expect("[second, first] []", () -> {
            try {
                fail("first");
            } finally {
                try {
                    try {
                        fail("second");
                    } finally {
                        cancel();
                    }
                } catch (IOException second) {
                    steps.add("wrong");
                }
            }
        });
    }

    @Test
    public void anExceptionThatAnotherHasReplacedStaysLost() {
        expect("[second] []", () -> {
            try {
                fail("first");
            } finally {
                try {
                    fail("second");
                } finally {
                    cancel();
                }
            }
        });
    }

    @Test
    public void itMayLeaveThroughAnInnerFinally() {
        expect("[first] [inner]", () -> {
            try {
                fail("first");
            } finally {
                try {
                    cancel();
                } finally {
                    pause();
                    steps.add("inner");
                }
            }
        });
    }

    @Test
    @SuppressWarnings("try")
    public void itMayLeaveThroughAResource() {
        expect("[first] [closed]", () -> {
            try {
                fail("first");
            } finally {
                try (AutoCloseable resource = () -> steps.add("closed")) {
                    cancel();
                }
            }
        });
    }

    @Test
    public void itMayBeCaughtAndThrownAgain() {
        expect("[first] [caught]", () -> {
            try {
                fail("first");
            } finally {
                try {
                    cancel();
                } catch (RuntimeException caught) {
                    pause();
                    steps.add("caught");
                    throw caught;
                }
            }
        });
    }

    @Test
    public void nothingIsDisplacedIfTheBlockCatchesIt() {
        expect("[] [inner, caught, first]", () -> {
            try {
                fail("first");
            } finally {
                try {
                    try {
                        cancel();
                    } finally {
                        steps.add("inner");
                    }
                } catch (CancellationException caught) {
                    steps.add("caught");
                }
            }
        });
    }

    @Test
    public void norIfItCatchesItAndThrowsAnother() {
        expect("[] [another]", () -> {
            try {
                fail("first");
            } finally {
                try {
                    cancel();
                } catch (Exception caught) {
                    throw new IOException("another");
                }
            }
        });
    }

    @Test
    public void norIfItCatchesASubclass() {
        expect("[] [caught, first]", () -> {
            cancellation = new Stopped();
            try {
                fail("first");
            } finally {
                try {
                    cancel();
                } catch (Stopped caught) {
                    steps.add("caught");
                }
            }
        });
    }

    @Test
    public void anotherKindOfExceptionReplacesItAsBefore() {
        Task<?> task = fork(() -> {
            try {
                fail("first");
            } finally {
                Task.yield();
                fail("second");
            }
        });
        IOException failure = failure(IOException.class, task);
        assertEquals("second", failure.getMessage());
        assertEquals(0, failure.getSuppressed().length);
    }

    @Test
    @SuppressWarnings("try")
    public void aResourceKeepsItsFirstExceptionByItself() {
        expect("[] [first]", () -> {
            try (Resource resource = new Resource()) {
                fail("first");
            } catch (IOException first) {
                assertEquals(Arrays.asList(cancellation), Arrays.asList(first.getSuppressed()));
                throw first;
            }
        });
    }

    @Test
    public void aChildsFailureKeepsTheException() {
        expectOfChild("[root cause] []", () -> {
            try {
                throw new IllegalStateException("root cause");
            } finally {
                Task.sleep(HOUR);
            }
        });
    }

    @Test
    public void aChildsFailurePassesHandlersForOtherClasses() {
        expectOfChild("[first] [inner]", () -> {
            try {
                fail("first");
            } finally {
                try {
                    Task.sleep(HOUR);
                } catch (IllegalStateException wrong) {
                    steps.add("wrong");
                } finally {
                    steps.add("inner");
                }
            }
        });
    }

    @Test
    public void aChildsFailureThatTheBlockCatchesDisplacesNothing() {
        expectOfChild("[] [caught, first]", () -> {
            try {
                fail("first");
            } finally {
                try {
                    Task.sleep(HOUR);
                } catch (ArithmeticException caught) {
                    steps.add("caught");
                }
            }
        });
    }

    @Test
    public void aChildsFailureDisplacesOnlyInTheBlocksThatItLeaves() {
        expectOfChild("[second] [caught, first]", () -> {
            try {
                fail("first");
            } finally {
                try {
                    try {
                        fail("second");
                    } finally {
                        Task.sleep(HOUR);
                    }
                } catch (ArithmeticException caught) {
                    steps.add("caught");
                }
            }
        });
    }

    @Test
    public void aChildsFailureMayBeCaughtAndThrownAgain() {
        expectOfChild("[first] [caught]", () -> {
            try {
                fail("first");
            } finally {
                try {
                    Task.sleep(HOUR);
                } catch (ArithmeticException caught) {
                    Task.yield();
                    steps.add("caught");
                    throw caught;
                } catch (RuntimeException wrong) {
                    steps.add("wrong");
                }
            }
        });
    }

    @Test
    public void aChildsFailureInARollbackKeepsTheException() {
        expectOfChild("[first] []", () -> {
            try {
                fail("first");
            } catch (IOException first) {
                Task.sleep(HOUR);
                throw first;
            }
        });
    }

    @Test
    public void aTimeoutInARollbackGivesWayToTheException() {
        Task<?> task = fork(() -> Task.withTimeout(50, () -> {
            try {
                fail("first");
            } catch (IOException first) {
                Task.sleep(HOUR);
                throw first;
            }
        }));
        Throwable[] suppressed = failure(IOException.class, task).getSuppressed();
        assertEquals(1, suppressed.length);
        assertEquals(TimeoutException.class, suppressed[0].getClass());
    }

    @Test
    public void aRollbackMayCatchSeveralClassesAndThrowInSeveralPlaces() {
        expect("[first] [outer]", () -> {
            try {
                fail("first");
            } catch (IOException | ArithmeticException first) {
                if (!steps.isEmpty()) {
                    pause();
                    throw first;
                }
                cancel();
                throw first;
            } finally {
                steps.add("outer");
            }
        });
    }

    @Test
    public void aRollbackMayHaveHandlersOfItsOwn() {
        expect("[first] [inner]", () -> {
            try {
                fail("first");
            } catch (Throwable first) {
                try {
                    cancel();
                } catch (ArithmeticException wrong) {
                    steps.add("wrong");
                } finally {
                    pause();
                    steps.add("inner");
                }
                throw first;
            }
        });
    }

    @Test
    public void aRollbackThatCatchesItDisplacesNothing() {
        expect("[] [caught, first]", () -> {
            try {
                fail("first");
            } catch (IOException first) {
                try {
                    cancel();
                } catch (RuntimeException caught) {
                    steps.add("caught");
                }
                throw first;
            }
        });
    }

    @Test
    public void aHandlerThatMayGoOnIsLeftAlone() {
        expect("[] []", () -> {
            try {
                fail("first");
            } catch (IOException first) {
                cancel();
                if (steps.isEmpty()) {
                    throw first;
                }
            }
        });
    }

    @Test
    public void soIsOneThatMayThrowAnother() {
        expect("[] []", () -> {
            try {
                fail("first");
            } catch (IOException first) {
                cancel();
                if (steps.isEmpty()) {
                    throw first;
                }
                throw new IOException("another");
            }
        });
    }

    @Test
    public void soIsOneThatMayChangeItsLocal() {
        expect("[] []", () -> {
            try {
                fail("first");
            } catch (IOException first) {
                cancel();
                if (steps.isEmpty()) {
                    throw first;
                }
                first = new IOException("another");
                throw first;
            }
        });
    }

    @Test
    public void soIsOneWhoseOwnHandlerMayReturn() {
        expect("[] []", () -> {
            try {
                fail("first");
            } catch (IOException first) {
                try {
                    cancel();
                } catch (ArithmeticException wrong) {
                    return;
                }
                throw first;
            }
        });
    }

    /** Runs the body in the owner of a scope whose child fails, and compares what that displaced, and the steps. */
    private void expectOfChild(String expected, Pausable.Fork body) {
        ArithmeticException childsFailure = new ArithmeticException();
        inTask(() -> {
            try (TaskScope scope = new TaskScope()) {
                scope.fork(() -> {
                    Task.sleep(20);
                    throw childsFailure;
                });
                try {
                    body.execute();
                } catch (ArithmeticException thrown) {
                    assertSame(childsFailure, thrown);
                } catch (IOException thrown) {
                    steps.add(thrown.getMessage());
                }
            }
        });
        List<String> displaced = new ArrayList<>();
        for (Throwable suppressed : childsFailure.getSuppressed()) {
            displaced.add(suppressed.getMessage());
        }
        assertEquals(expected, displaced + " " + steps);
    }

    /** Runs the body without pauses and with them, and compares what the cancellation displaced, and the steps. */
    private void expect(String expected, Pausable.Fork body) {
        for (boolean each : new boolean[] {false, true}) {
            pauses = each;
            cancellation = new CancellationException();
            steps.clear();
            inTask(() -> {
                try {
                    body.execute();
                } catch (CancellationException thrown) {
                    assertSame(cancellation, thrown);
                } catch (IOException thrown) {
                    steps.add(thrown.getMessage());
                }
            });
            List<String> displaced = new ArrayList<>();
            for (Throwable suppressed : cancellation.getSuppressed()) {
                assertTrue(suppressed instanceof IOException);
                displaced.add(suppressed.getMessage());
            }
            assertEquals("with pauses: " + pauses, expected, displaced + " " + steps);
        }
    }

    private void manyCalls(int cancelled) throws Pausable, IOException {
        try {
            try {
                cancelIf(cancelled == 0);
                cancelIf(cancelled == 1);
                cancelIf(cancelled == 2);
                if (cancelled < 6) {
                    fail("first");
                }
            } finally {
                cancelIf(cancelled == 3);
                cancelIf(cancelled == 4);
                cancelIf(cancelled == 5);
            }
            cancelIf(cancelled == 6);
            cancelIf(cancelled == 7);
            cancelIf(cancelled == 8);
        } finally {
            steps.add(cancelled < 0 ? "wrong" : "outer");
        }
    }

    private static void fail(String message) throws IOException {
        throw new IOException(message);
    }

    private void pause() throws Pausable {
        if (pauses) {
            Task.yield();
        }
    }

    private void cancel() throws Pausable {
        cancelIf(true);
    }

    private void cancelIf(boolean cancels) throws Pausable {
        pause();
        if (cancels) {
            cancelAtOnce();
        }
    }

    private void cancelInPlainCall() {
        Task.runBlocking(this::cancel);
    }

    private void cancelAtOnce() {
        throw cancellation;
    }

    private static final class Stopped extends CancellationException { private static final long serialVersionUID = 1; }

    private final class Resource implements AutoCloseable {
        @Override
        public void close() throws Pausable {
            cancel();
        }
    }
}
