package tasks;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import kilim.Mailbox;
import kilim.MailboxMPSC;
import kilim.MailboxSPSC;
import kilim.RingQueue;
import kilim.Scheduler;
import kilim.Task;
import org.junit.Test;

/** What only some mailboxes have. */
public class MailboxTest extends TaskTestBase {
    @Test
    public void growsFromNothingAndChecksItsSizes() {
        Mailbox<Integer> mailbox = new Mailbox<>(0);
        for (int i = 0; i < 1000; i++) {
            assertTrue(mailbox.putnb(i));
        }
        assertEquals(999, (int) mailbox.peek(999));
        assertNull(mailbox.peek(1000));
        assertThrows(IllegalArgumentException.class, () -> new Mailbox<>(3, 2));
        assertThrows(IllegalArgumentException.class, () -> new Mailbox<>(0, 0));
        assertThrows(IllegalArgumentException.class, () -> new MailboxSPSC<>(0));
    }

    @Test
    public void behavesLikeAListUnderRandomOperations() {
        Random random = new Random(1);
        Mailbox<Integer> mailbox = new Mailbox<>(2, 11);
        List<Integer> model = new ArrayList<>();
        for (int i = 0; i < 5000; i++) {
            if (model.isEmpty() || random.nextInt(9) < 5) {
                assertEquals(model.size() < 11 && model.add(i), mailbox.putnb(i));
            } else {
                int index = random.nextBoolean() ? 0 : random.nextInt(model.size());
                assertEquals(model.remove(index), mailbox.remove(index));
            }
            assertArrayEquals(model.toArray(), mailbox.messages());
        }
        assertThrows(IllegalStateException.class, () -> mailbox.remove(model.size()));
    }

    @Test
    public void removeWakesAProducer() {
        Mailbox<String> mailbox = new Mailbox<>(2, 2);
        mailbox.putb("a");
        mailbox.putb("b");
        Task<?> producer = paused(fork(() -> mailbox.put("c")));
        assertEquals("b", mailbox.remove(1));
        result(producer);
        assertArrayEquals(new Object[] {"a", "c"}, mailbox.messages());
    }

    @Test
    public void selectTakesNothingAndLeavesNoListener() {
        Mailbox<String> first = new Mailbox<>();
        Mailbox<String> second = new Mailbox<>();
        Task<Integer> selector = paused(spawn(() -> Mailbox.select(first, second)));
        second.putb("b");
        assertEquals(1, (int) result(selector));
        WeakReference<Object> ended = new WeakReference<>(selector);
        selector = null;
        assertCollected(ended);
        first.putb("a");
        assertEquals(0, (int) result(spawn(() -> Mailbox.select(first, second))));
        assertEquals(2, first.size() + second.size());
    }

    @Test
    public void waitsForSeveralMessages() {
        Mailbox<String> mailbox = new Mailbox<>();
        Task<Integer> counter = paused(spawn(() -> {
            mailbox.untilHasMessage();
            mailbox.untilHasMessages(3);
            return mailbox.size();
        }));
        mailbox.putb("a");
        mailbox.putb("b");
        paused(counter);
        mailbox.putb("c");
        assertEquals(3, (int) result(counter));
    }

    @Test
    public void servesAsThePauseReasonOfAListeningTask() {
        Mailbox<String> mailbox = new Mailbox<>();
        Task<String> task = paused(spawn(() -> {
            while (!mailbox.hasMessage(Task.getCurrentTask())) {
                Task.pause(mailbox);
            }
            return mailbox.getnb();
        }));
        mailbox.putb("a");
        assertEquals("a", result(task));
    }

    @Test
    public void movesBatches() {
        MailboxSPSC<String> single = new MailboxSPSC<>(2);
        String[] batch = new String[3];
        Task<?> producer = paused(fork(() -> single.put(new String[] {"a", "b", "c", "d"})));
        inTask(() -> single.fill(batch));
        result(producer);
        assertArrayEquals(new String[] {"a", "b", "c"}, batch);
        single.clear();
        assertFalse(single.fill((publisher, event) -> logged.add(event), batch));
        single.putnb("e");
        assertEquals(1, logged.size());

        MailboxMPSC<String> multiple = new MailboxMPSC<>();
        multiple.putnb("x");
        multiple.fill(batch);
        assertArrayEquals(new String[] {"x", null, "c"}, batch);
    }

    @Test
    public void ringQueueComparesByIdentity() {
        RingQueue<Object> queue = new RingQueue<>(1, 2);
        List<String> element = new ArrayList<>();
        assertTrue(queue.put(element) && queue.put("b"));
        assertFalse(queue.put("c"));
        assertTrue(queue.contains(element));
        assertFalse(queue.contains(new ArrayList<>()));
        assertSame(element, queue.peek());
        queue.reset();
        assertNull(queue.get());
    }

    @Test
    public void waitingAndWakingAllocateNothing() {
        scheduler = managed(Scheduler.make(1));
        Mailbox<String> ping = new Mailbox<>();
        Mailbox<String> pong = new Mailbox<>();
        int rounds = 20_000;
        fork(() -> {
            for (int i = 0; i < rounds; i++) {
                pong.put(ping.get(HOUR));
            }
        });
        long bytes = result(spawn(() -> {
            com.sun.management.ThreadMXBean bean =
                    (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
            long before = 0;
            for (int i = 0; i < rounds; i++) {
                before = i == 100 ? bean.getThreadAllocatedBytes(Thread.currentThread().getId()) : before;
                ping.put("ball");
                pong.get();
            }
            return bean.getThreadAllocatedBytes(Thread.currentThread().getId()) - before;
        }));
        assertTrue(bytes + " bytes", bytes < rounds);
    }
}
