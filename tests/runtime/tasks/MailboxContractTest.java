package tasks;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import kilim.AbstractMailbox;
import kilim.Cell;
import kilim.EventSubscriber;
import kilim.Mailbox;
import kilim.MailboxMPSC;
import kilim.MailboxSPSC;
import kilim.Pausable;
import kilim.Scheduler;
import kilim.Task;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/** What every mailbox promises. */
@RunWith(Parameterized.class)
public class MailboxContractTest extends TaskTestBase {
    @Parameterized.Parameter(0) public String kind;
    @Parameterized.Parameter(1) public Supplier<AbstractMailbox<Integer>> factory;
    @Parameterized.Parameter(2) public int capacity;
    @Parameterized.Parameter(3) public boolean manyProducers;
    @Parameterized.Parameter(4) public boolean manyConsumers;

    @Parameterized.Parameters(name = "{0}")
    public static List<Object[]> kinds() {
        return Arrays.asList(row("Mailbox", () -> new Mailbox<>(0, 3), 3, true, true),
                row("Cell", Cell::new, 1, true, true), row("MPSC", () -> new MailboxMPSC<>(3), 4, true, false),
                row("SPSC", () -> new MailboxSPSC<>(5), 8, false, false));
    }

    private static Object[] row(String name, Supplier<AbstractMailbox<Integer>> factory, int capacity,
            boolean manyProducers, boolean manyConsumers) {
        return new Object[] {name, factory, capacity, manyProducers, manyConsumers};
    }

    /** Holds 0 to capacity - 1. */
    private AbstractMailbox<Integer> full() {
        AbstractMailbox<Integer> mailbox = factory.get();
        for (int i = 0; i < capacity; i++) {
            assertTrue(mailbox.putnb(i));
        }
        return mailbox;
    }

    private static void expectOnlyUpTo(int end, AbstractMailbox<Integer> mailbox) {
        for (int i = 0; i < end; i++) {
            assertEquals(i, (int) mailbox.getb());
        }
        assertNull(mailbox.getnb());
    }

    @Test
    public void isFirstInFirstOutUpToItsCapacity() {
        AbstractMailbox<Integer> mailbox = full();
        assertFalse(mailbox.hasSpace());
        assertFalse(mailbox.putnb(-1));
        expectOnlyUpTo(capacity, mailbox);
        assertFalse(mailbox.hasMessage());
    }

    @Test
    public void refusesNull() {
        assertThrows(NullPointerException.class, () -> factory.get().putnb(null));
        assertThrows(NullPointerException.class, () -> full().putb(null));
        failure(NullPointerException.class, fork(() -> full().put(null)));
    }

    @Test
    public void keepsOrderFromThreadToTaskToTaskToThread() {
        AbstractMailbox<Integer> first = factory.get();
        AbstractMailbox<Integer> second = factory.get();
        AbstractMailbox<Integer> third = factory.get();
        int count = 3000;
        inThread(() -> {
            for (int i = 0; i < count; i++) {
                first.putb(i);
            }
        });
        fork(() -> relay(first, second, count));
        fork(() -> relay(second, third, count));
        expectOnlyUpTo(count, third);
    }

    private static void relay(AbstractMailbox<Integer> in, AbstractMailbox<Integer> out, int count) throws Pausable {
        for (int i = 0; i < count; i++) {
            out.put(in.get());
        }
    }

    @Test
    public void timeoutsLeaveNothingBehind() {
        AbstractMailbox<Integer> empty = factory.get();
        AbstractMailbox<Integer> full = full();
        assertNull(empty.getb(2));
        assertFalse(full.putb(-1, 2));
        inTask(() -> {
            assertNull(empty.get(0));
            assertNull(empty.get(-1));
            assertFalse(full.put(-1, 0));
            long start = System.nanoTime();
            assertNull(empty.get(5));
            assertFalse(full.put(-1, 5));
            assertTrue(System.nanoTime() - start >= 10_000_000);
        });
        Task<Integer> consumer = paused(spawn(() -> empty.get(HOUR)));
        assertNull(empty.getnb());
        empty.putb(7);
        assertEquals(7, (int) result(consumer));
        expectOnlyUpTo(capacity, full);
        scheduler.idledown();
    }

    @Test
    public void messageThatCameInTimeBeatsTheTimeout() throws Exception {
        scheduler = managed(Scheduler.make(1));
        AbstractMailbox<Integer> mailbox = factory.get();
        CountDownLatch release = blockWorker();
        Task<Integer> consumer = spawn(() -> mailbox.get(1));
        fork(() -> {
            mailbox.put(7);
            Thread.sleep(20);
        });
        release.countDown();
        assertEquals(7, (int) result(consumer));
    }

    @Test
    public void secondConsumerWaitsItsTurnOrFailsLoudly() {
        AbstractMailbox<Integer> mailbox = factory.get();
        Task<Integer> first = paused(spawn(mailbox::get));
        Task<Integer> second = spawn(mailbox::get);
        if (manyConsumers) {
            paused(second);
        } else {
            assertContains(failure(IllegalStateException.class, second).getMessage(), "one consumer");
        }
        mailbox.putb(1);
        mailbox.putb(2);
        assertEquals(1, (int) result(first));
        assertEquals(2, (int) (manyConsumers ? result(second) : mailbox.getnb()));
    }

    @Test
    public void secondProducerWaitsItsTurnOrFailsLoudly() {
        AbstractMailbox<Integer> mailbox = full();
        Task<Boolean> first = paused(spawn(() -> mailbox.put(capacity, HOUR)));
        Task<?> second = fork(() -> mailbox.put(capacity + 1));
        if (manyProducers) {
            paused(second);
        } else {
            assertContains(failure(IllegalStateException.class, second).getMessage(), "one producer");
        }
        expectOnlyUpTo(capacity + (manyProducers ? 2 : 1), mailbox);
        assertTrue(result(first));
    }

    @Test
    public void blockedThreadsAllStoreTheirMessages() {
        AbstractMailbox<Integer> mailbox = factory.get();
        int[] expected = new int[manyProducers ? 4 : 1];
        for (int producer = 0; producer < expected.length; producer++) {
            int base = producer * 1000;
            inThread(() -> {
                for (int i = 0; i < 500; i++) {
                    mailbox.putb(base + i);
                }
            });
        }
        for (int i = 0; i < 500 * expected.length; i++) {
            int message = mailbox.getb();
            assertEquals(expected[message / 1000]++, message % 1000);
        }
    }

    @Test
    public void interruptDoesNotEndABlockingWaitAndIsKept() {
        AbstractMailbox<Integer> mailbox = factory.get();
        fork(() -> {
            Task.sleep(10);
            mailbox.put(7);
        });
        Thread.currentThread().interrupt();
        assertEquals(7, (int) mailbox.getb());
        assertTrue(Thread.interrupted());
    }

    @Test
    public void cancelledWaitersLeaveTheLine() {
        AbstractMailbox<Integer> empty = factory.get();
        AbstractMailbox<Integer> full = full();
        for (Task<?> task : Arrays.<Task<?>>asList(spawn(empty::get), fork(() -> full.put(-1)))) {
            paused(task).requestCancel();
            failure(CancellationException.class, task);
        }
        empty.putb(0);
        expectOnlyUpTo(1, empty);
        expectOnlyUpTo(capacity, full);
    }

    @Test
    public void consumerKilledOnWakingGivesItsMessageBack() {
        AbstractMailbox<Integer> mailbox = factory.get();
        AtomicBoolean killed = new AtomicBoolean();
        Task<Integer> consumer = new Task.Spawn<Integer>(mailbox::get) {
            @Override
            public void checkKill() {
                if (killed.get()) {
                    throw new IllegalStateException();
                }
            }
        };
        paused(consumer.setScheduler(scheduler).start());
        killed.set(true);
        mailbox.putb(0);
        failure(IllegalStateException.class, consumer);
        expectOnlyUpTo(1, mailbox);
    }

    @Test
    public void earlyResumeDoesNotEndAWait() {
        AbstractMailbox<Integer> mailbox = factory.get();
        Task<Integer> consumer = paused(spawn(() -> mailbox.get(HOUR)));
        assertSame(mailbox, consumer.getPauseReason());
        assertTrue(mailbox.isValid(consumer));
        assertTrue(consumer.resume());
        paused(consumer);
        mailbox.putb(7);
        assertEquals(7, (int) result(consumer));
    }

    @Test
    public void listenersAreCalledOnceUnlessRemoved() {
        List<Integer> events = new ArrayList<>();
        EventSubscriber listener = (publisher, event) -> events.add(event.eventType);
        AbstractMailbox<Integer> mailbox = full();
        assertFalse(mailbox.put(-1, listener));
        expectOnlyUpTo(capacity, mailbox);
        assertNull(mailbox.get(listener));
        assertNull(mailbox.get(listener));
        mailbox.putnb(0);
        mailbox.addSpaceAvailableListener(listener);
        mailbox.removeSpaceAvailableListener(listener);
        mailbox.getnb();
        mailbox.addMsgAvailableListener(listener);
        mailbox.removeMsgAvailableListener(listener);
        mailbox.putnb(0);
        assertEquals(Arrays.asList(Mailbox.SPACE_AVAILABLE, Mailbox.MSG_AVAILABLE), events);
    }
}
