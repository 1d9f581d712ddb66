package tasks;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import kilim.AbstractMailbox;
import kilim.Cell;
import kilim.Mailbox;
import kilim.MailboxMPSC;
import kilim.MailboxSPSC;
import kilim.Pausable;
import kilim.ReentrantLock;
import kilim.Scheduler;
import kilim.Task;

/**
 * Sends messages through small mailboxes from tasks and threads, with timeouts, cancellation, locks and stray resumes,
 * and checks that each arrives exactly once and in its producer's order. The arguments are a count and a seed.
 */
public final class Stress {
    private static final int PRODUCERS = 6;
    private static final int CONSUMERS = 3;
    private static final int LONG_RUN_SHARE = 100_000;
    private static final long HANG_SECONDS = 60;
    private static final Integer STOP = -1;

    final LongAdder timeouts = new LongAdder();
    final LongAdder cancellations = new LongAdder();
    long messages;

    private final SplittableRandom seeds;
    private final int largestShare;

    /** The share is the most that one producer sends in a round. */
    Stress(long seed, int largestShare) {
        this.largestShare = largestShare;
        seeds = new SplittableRandom(seed);
    }

    public static void main(String[] args) {
        long start = System.nanoTime();
        Stress stress = new Stress(Long.parseLong(args[1]), LONG_RUN_SHARE);
        stress.run(Long.parseLong(args[0]));
        System.out.println(
                "| Messages | Timeouts | Cancellations | Lost or repeated | Seconds |\n|---|---|---|---|---|");
        System.out.printf(Locale.ROOT, "| %,d | %,d | %,d | 0 | %.0f |%n", stress.messages, stress.timeouts.sum(),
                stress.cancellations.sum(), (System.nanoTime() - start) / 1e9);
    }

    void run(long total) {
        while (messages < total) {
            new Round().run();
        }
    }

    /** One mailbox on one scheduler. A message is its producer's number times the share, plus its place. */
    private final class Round {
        private final int kind = seeds.nextInt(4);
        private final AbstractMailbox<Integer> mailbox = newMailbox();
        private final int producers = kind == 3 ? 1 : 1 + seeds.nextInt(PRODUCERS);
        private final int consumers = kind >= 2 ? 1 : 1 + seeds.nextInt(CONSUMERS);
        /** Whether it has threads, pins and blocking locks. They make each message far slower, so it sends fewer. */
        private final boolean mixed = seeds.nextBoolean();
        private final int share = 1 + seeds.nextInt(mixed ? largestShare / 20 : largestShare);
        private final ReentrantLock lock = new ReentrantLock(seeds.nextBoolean());
        private final AtomicInteger lockHolders = new AtomicInteger();
        private final Scheduler scheduler = Scheduler.make(1 + seeds.nextInt(4));
        private final AtomicIntegerArray arrivals = new AtomicIntegerArray(producers * share);
        private final AtomicInteger producing = new AtomicInteger(producers);
        private final List<Task<?>> victims = new CopyOnWriteArrayList<>();
        private final List<CompletableFuture<?>> ends = new ArrayList<>();

        private AbstractMailbox<Integer> newMailbox() {
            int size = 1 << seeds.nextInt(9);
            if (kind < 2) {
                return kind == 0 ? new Mailbox<>(1, size) : new Cell<>();
            }
            return kind == 2 ? new MailboxMPSC<>(size) : new MailboxSPSC<>(size);
        }

        void run() {
            scheduler.trackTasks();
            for (int i = 0; i < consumers; i++) {
                start(new Consumer());
            }
            for (int i = 0; i < producers; i++) {
                start(new Producer(i * share));
            }
            CompletableFuture<?> all = CompletableFuture.allOf(ends.toArray(new CompletableFuture<?>[ 0 ]));
            long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(HANG_SECONDS);
            // Quiet rounds matter too: a stray resume would hide a lost wake-up.
            SplittableRandom random = seeds.split();
            boolean disturbed = random.nextBoolean();
            while (!all.isDone()) {
                ends.stream().filter(CompletableFuture::isCompletedExceptionally).forEach(CompletableFuture::join);
                check(System.nanoTime() < deadline, "hung");
                if (disturbed && !victims.isEmpty()) {
                    victims.get(random.nextInt(victims.size())).requestCancel();
                    victims.get(random.nextInt(victims.size())).resume();
                }
                LockSupport.parkNanos(50_000);
            }
            all.join();
            for (int i = 0; i < arrivals.length(); i++) {
                check(arrivals.get(i) == 1, "lost a message");
            }
            check(mailbox.getnb() == null, "left a message");
            scheduler.idledown();
            scheduler.shutdown();
            messages += arrivals.length();
        }

        private void check(boolean condition, String fault) {
            if (!condition) {
                throw new AssertionError(fault + " after " + messages + " messages\n" + scheduler.dumpTasks());
            }
        }

        private void start(Party party) {
            if (mixed && seeds.nextInt(3) == 0) {
                ends.add(TaskTestBase.inThread(party::runInThread));
            } else {
                Task<?> task = new Task.Fork(party::runInTask).setScheduler(scheduler);
                ends.add(task.start().toCompletableFuture());
            }
        }

        /** One end of the mailbox, which takes steps until it is finished. */
        private abstract class Party {
            final SplittableRandom random = seeds.split();
            /** Whether it uses timeouts, which would hide a lost wake-up just as a stray resume would. */
            final boolean timed = random.nextBoolean();
            boolean finished;

            abstract void step() throws Pausable;

            abstract void stepBlocking();

            final boolean shouldDawdle() {
                return random.nextInt(largestShare) == 0;
            }

            final void runInThread() {
                while (!finished) {
                    if (shouldDawdle()) {
                        LockSupport.parkNanos(2_000_000);
                    }
                    stepBlocking();
                }
            }

            final void yieldUnderLock() throws Pausable {
                lock.lock();
                try {
                    check(lockHolders.incrementAndGet() == 1, "shared a lock");
                    Task.yield();
                } finally {
                    lockHolders.decrementAndGet();
                    lock.unlock();
                }
            }

            final void runInTask() throws Pausable {
                Task<?> self = Task.getCurrentTask();
                boolean pinned = mixed && random.nextInt(4) == 0;
                if (pinned) {
                    self.pinToThread();
                }
                victims.add(self);
                while (!finished) {
                    try {
                        if (shouldDawdle()) {
                            Task.sleep(2);
                        } else if (mixed && !pinned && random.nextInt(16) == 0) {
                            yieldUnderLock();
                        } else if (random.nextInt(64) == 0) {
                            Task.yield();
                        }
                        step();
                    } catch (CancellationException cancelled) {
                        cancellations.increment();
                    }
                }
            }
        }

        /** The last one to finish sends each consumer a STOP. */
        private final class Producer extends Party {
            private final int end;
            private int next;
            private int stopsLeft;

            Producer(int first) {
                next = first;
                end = first + share;
            }

            @Override
            void step() throws Pausable {
                if (timed) {
                    sent(mailbox.put(message(), 1));
                } else {
                    mailbox.put(message());
                    sent(true);
                }
            }

            @Override
            void stepBlocking() {
                sent(mailbox.putb(message(), timed ? 1 : 0));
            }

            private Integer message() {
                return next < end ? next : STOP;
            }

            private void sent(boolean stored) {
                if (!stored) {
                    timeouts.increment();
                    return;
                }
                if (next == end) {
                    stopsLeft--;
                } else if (++next == end && producing.decrementAndGet() == 0) {
                    stopsLeft = consumers;
                }
                finished = next == end && stopsLeft == 0;
            }
        }

        private final class Consumer extends Party {
            private final int[] expectedFrom = new int[producers];

            @Override
            void step() throws Pausable {
                if (kind == 0 && !timed && random.nextInt(4) == 0) {
                    Mailbox.select(new Mailbox<>(), (Mailbox<Integer>) mailbox);
                }
                received(timed ? mailbox.get(1) : mailbox.get());
            }

            @Override
            void stepBlocking() {
                received(mailbox.getb(timed ? 1 : 0));
            }

            private void received(Integer message) {
                if (message == null) {
                    timeouts.increment();
                } else if (STOP.equals(message)) {
                    finished = true;
                } else {
                    check(arrivals.getAndIncrement(message) == 0, "repeated a message");
                    check(message >= expectedFrom[message / share], "reordered a message");
                    expectedFrom[message / share] = message + 1;
                }
            }
        }
    }
}
