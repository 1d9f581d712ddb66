package tasks;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertTrue;
import static weft.test.PausableAssertions.assertFails;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeoutException;
import kilim.Mailbox;
import kilim.Pausable;
import kilim.Task;
import kilim.TaskScope;
import org.junit.Test;

/** A failure reaches whoever can act on it, once. */
public class FailureRoutingTest extends TaskTestBase {
    private final IOException broken = new IOException("broken");
    private final Mailbox<String> mailbox = new Mailbox<>();
    private final List<Object> seen = new CopyOnWriteArrayList<>();

    private Object breakSoon() throws Pausable, IOException {
        Task.sleep(2);
        throw broken;
    }

    @Test
    public void aChildsFailureEndsAnyWaitOfItsOwner() {
        List<Pausable.Fork> waits = Arrays.asList(mailbox::get,
                ()
                        -> Task.sleep(HOUR),
                ()
                        -> Task.pause(task -> true),
                ()
                        -> Task.await(new CompletableFuture<>()),
                ()
                        -> Task.runBlocking(() -> Task.await(new CompletableFuture<>())),
                ()
                        -> Task.withTimeout(HOUR, () -> mailbox.get()),
                () -> TaskScope.firstSuccess(() -> mailbox.get()), () -> Task.callBlocking(() -> {
                    new CountDownLatch(1).await();
                    return null;
                }));
        for (Pausable.Fork wait : waits) {
            Throwable thrown = failure(Throwable.class, fork(() -> {
                try (TaskScope scope = new TaskScope()) {
                    scope.spawn(this::breakSoon);
                    wait.execute();
                }
            }));
            assertSame(broken, thrown.getCause() != null ? thrown.getCause() : thrown);
        }
    }

    @Test
    public void theOwnerGetsItOnceFromWhicheverChildItJoins() {
        for (int round = 0; round < 200; round++) {
            int joined = round % 2;
            inTask(() -> {
                RuntimeException bug = new IllegalStateException();
                try (TaskScope scope = new TaskScope()) {
                    Task<?>[] children = {scope.fork(() -> mailbox.get()), scope.fork(() -> { throw bug; })};
                    assertSame(bug, assertFails(Throwable.class, children[joined] ::joinValue));
                    assertSame(bug, assertFails(Throwable.class, children[0] ::joinValue));
                    Task.yield();
                }
                Task.yield();
            });
        }
        assertEquals(Collections.emptyList(), logged);
    }

    @Test
    public void oneInAScopeThatWasLeftOpenIsLogged() {
        inTask(() -> {
            new TaskScope().fork(() -> {
                try {
                    mailbox.put("started");
                    Task.sleep(HOUR);
                } catch (CancellationException cancelled) {
                    throw broken;
                }
            });
            mailbox.get();
        });
        until(() -> logged.contains(broken));
    }

    @Test
    public void nothingCutsAnUncancellableBodyAndAllOfItComesAfterwards() {
        Pausable.Fork cleanUp = () -> Task.uncancellable(() -> {
            Task.sleep(10);
            assertFalse(Task.getCurrentTask().isCancelRequested());
            assertFails(TimeoutException.class, () -> Task.withTimeout(1, () -> mailbox.get()));
            assertEquals(1, (int) TaskScope.firstSuccess(() -> {
                Task.sleep(1);
                return 1;
            }));
            Task.callBlocking(() -> {
                Thread.sleep(1);
                return seen.add("clean");
            });
        });
        Pausable.Fork thenWait = () -> {
            cleanUp.execute();
            mailbox.get();
        };
        inTask(() -> {
            Task.getCurrentTask().requestCancel();
            assertFails(CancellationException.class, thenWait);
        });
        failure(TimeoutException.class, fork(() -> Task.withTimeout(1, thenWait)));
        assertSame(broken, failure(IOException.class, fork(() -> {
            try (TaskScope scope = new TaskScope()) {
                scope.spawn(this::breakSoon);
                thenWait.execute();
            }
        })));
        Task<?> cancelledWithin = paused(fork(() -> {
            Task.uncancellable(() -> seen.add(TaskScope.<String>firstSuccess(() -> mailbox.get())));
            Task.yield();
        }));
        cancelledWithin.requestCancel();
        mailbox.putb("kept");
        failure(CancellationException.class, cancelledWithin);
        assertEquals(Arrays.asList("clean", "clean", "clean", "kept"), seen);
    }

    private void failAndCleanUp() throws Pausable, IOException {
        try {
            throw broken;
        } finally {
            mailbox.put("cleaning up");
            Task.sleep(HOUR);
        }
    }

    @Test
    public void aChildThatIsCancelledOnItsWayOutHasStillFailed() {
        Throwable thrown = failure(CompletionException.class, fork(() -> Task.withTimeout(20, () -> {
            try (TaskScope scope = new TaskScope()) {
                scope.fork(this::failAndCleanUp);
                Task.uncancellable(() -> mailbox.get());
                scope.join();
            }
        })));
        assertSame(broken, thrown.getCause());
        assertEquals(TimeoutException.class, thrown.getSuppressed()[0].getClass());

        logged.clear();
        Task<?> task = fork(this::failAndCleanUp);
        CompletableFuture<?> future = task.toCompletableFuture();
        mailbox.getb();
        future.cancel(true);
        assertSame(broken, failure(IOException.class, task));
        assertEquals(Arrays.asList(broken), logged);
    }

    @Test
    public void aChildThatFailsAfterACancellationLeavesTheOwnersCleanUpAlone() {
        Task<?> owner = fork(() -> {
            try (TaskScope scope = new TaskScope()) {
                Task<?> child = scope.fork(() -> {
                    mailbox.put("started");
                    assertFails(CancellationException.class, () -> Task.sleep(HOUR));
                    throw broken;
                });
                try {
                    Task.sleep(HOUR);
                } finally {
                    child.join();
                    Task.yield();
                    seen.add("clean");
                }
            }
        });
        mailbox.getb();
        paused(owner).requestCancel();
        assertSame(broken, failure(CompletionException.class, owner).getCause());
        assertEquals(Arrays.asList("clean"), seen);
    }

    @Test
    public void aTimeoutDoesNotClaimAnotherCancellation() {
        CancellationException foreign = new CancellationException();
        assertSame(foreign, failure(CancellationException.class, fork(() -> Task.withTimeout(1, () -> {
            Task<?> self = Task.getCurrentTask();
            until(self::isCancelRequested);
            throw foreign;
        }))));
    }

    @Test
    public void awaitOrCancelCancelsItsStageAndAwaitDoesNot() {
        CompletableFuture<String> stage = new CompletableFuture<>();
        failure(TimeoutException.class, fork(() -> Task.withTimeout(1, () -> Task.await(stage))));
        assertFalse(stage.isCancelled());
        failure(TimeoutException.class, fork(() -> Task.withTimeout(1, () -> Task.awaitOrCancel(stage))));
        assertTrue(stage.isCancelled());
        assertEquals("a", result(spawn(() -> Task.awaitOrCancel(CompletableFuture.completedFuture("a")))));
    }

    @Test
    public void firstSuccessClosesEveryResultThatItDoesNotReturn() {
        List<Pausable.Spawn<AutoCloseable>> bodies = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            Integer number = i;
            bodies.add(() -> {
                mailbox.put("started");
                Task.uncancellable(() -> {
                    while (mailbox.size() < 3) {
                        Task.sleep(1);
                    }
                });
                return () -> {
                    seen.add(number);
                    throw broken;
                };
            });
        }
        AutoCloseable winner = result(spawn(() -> TaskScope.firstSuccess(bodies)));
        assertEquals(Arrays.asList(broken, broken), logged);
        failure(IOException.class, fork(winner::close));
        assertEquals(3, seen.stream().distinct().count());
    }

    @Test
    public void aFailureIsLoggedUnlessSomeoneIsWaitingToBeGivenIt() {
        Pausable.Spawn<Object> body = () -> {
            mailbox.get();
            throw broken;
        };
        Task<Object> byFuture = spawn(body);
        CompletableFuture<Object> future = byFuture.toCompletableFuture();
        Task<Object> byJoin = spawn(body);
        Task<?> joiner = paused(fork(() -> assertFails(IOException.class, byJoin::joinValue)));
        mailbox.putb("fail");
        mailbox.putb("fail");
        result(joiner);
        until(future::isCompletedExceptionally);
        assertEquals(Collections.emptyList(), logged);

        Task<Object> givenUp = spawn(body);
        inTask(() -> assertFails(TimeoutException.class, () -> Task.withTimeout(1, () -> givenUp.joinValue())));
        mailbox.putb("fail");
        givenUp.joinb();
        assertEquals(Arrays.asList(broken), logged);
    }
}
