package handshake;

import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import kilim.Cell;
import kilim.Mailbox;
import kilim.Pausable;
import kilim.Scheduler;
import kilim.Task;
import kilim.timerservice.Timer;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** Races between a task that is pausing and those who wake it, for jcstress. */
@SuppressWarnings("rawtypes")
public final class HandshakeRaces {
    private HandshakeRaces() {}

    /** A started task on a scheduler that only counts, so that the test decides who runs each slice. */
    static final class Subject extends Scheduler {
        final AtomicInteger queued = new AtomicInteger();
        final Task<Object> task;

        Subject(Pausable.Spawn<Object> body) {
            task = new Task.Spawn<>(body).setScheduler(this).start();
        }

        void runSlice() {
            queued.decrementAndGet();
            task.run();
        }

        void cancelAndRun() {
            task.requestCancel();
            if (queued.get() > 0) {
                runSlice();
            }
        }

        /** Runs what is queued. Reports the result (1 for the expected one), and the most that was queued at once. */
        void settle(Object expected, II_Result result) {
            while (queued.get() > 0) {
                result.r2 = Math.max(result.r2, queued.get());
                runSlice();
            }
            result.r1 = expected.equals(task.exitResult) ? 1 : 0;
        }

        @Override
        public void schedule(int worker, Task scheduled) {
            queued.incrementAndGet();
        }

        @Override
        public void scheduleTimer(Timer timer) {}

        @Override
        public void idledown() {}

        @Override
        public boolean isEmptyish() {
            return queued.get() == 0;
        }

        @Override
        public int numThreads() {
            return 1;
        }
    }

    /** The outcomes are the same for most races: the task finishes, and is never queued twice. */
    @Outcome(id = "1, 0", expect = Expect.ACCEPTABLE, desc = "finished without pausing")
    @Outcome(id = "1, 1", expect = Expect.ACCEPTABLE, desc = "paused, and was queued once")
    @Outcome(expect = Expect.FORBIDDEN, desc = "lost a wake-up or a message, or was queued twice")
    abstract static class Finishes {}

    @JCStressTest
    @State
    public static class GetAgainstPut extends Finishes {
        private final Mailbox<Object> mailbox = new Mailbox<>();
        private final Subject subject = new Subject(mailbox::get);

        @Actor
        public void pause() {
            subject.runSlice();
        }

        @Actor
        public void wake() {
            mailbox.putnb("message");
        }

        @Arbiter
        public void check(II_Result result) {
            subject.settle("message", result);
        }
    }

    @JCStressTest
    @State
    public static class UsersPauseAgainstResume extends Finishes {
        private volatile boolean ready;
        private final Subject subject = new Subject(() -> {
            while (!ready) {
                Task.pause(task -> !ready);
            }
            return "ready";
        });

        @Actor
        public void pause() {
            subject.runSlice();
        }

        @Actor
        public void wake() {
            ready = true;
            subject.task.resume();
        }

        @Arbiter
        public void check(II_Result result) {
            subject.settle("ready", result);
        }
    }

    @JCStressTest
    @State
    public static class UsersPauseAgainstCancel extends Finishes {
        private final Subject subject = new Subject(() -> {
            Task.pause(task -> true);
            return "resumed";
        });

        @Actor
        public void pause() {
            subject.runSlice();
        }

        @Actor
        public void wake() {
            subject.task.requestCancel();
        }

        @Arbiter
        public void check(II_Result result) {
            subject.settle("resumed", result);
            result.r1 = subject.task.exitResult instanceof CancellationException ? 1 : 0;
        }
    }

    @JCStressTest
    @State
    public static class JoinAgainstEnd extends Finishes {
        private final Subject target = new Subject(() -> "ended");
        private final Subject subject = new Subject(() -> target.task.join().result);

        @Actor
        public void pause() {
            subject.runSlice();
        }

        @Actor
        public void wake() {
            target.runSlice();
        }

        @Arbiter
        public void check(II_Result result) {
            subject.settle("ended", result);
        }
    }

    @JCStressTest
    @Outcome(id = "1, 0", expect = Expect.ACCEPTABLE, desc = "the task got the message")
    @Outcome(id = "0, 1", expect = Expect.ACCEPTABLE, desc = "the task was cancelled, and the message stayed")
    @Outcome(expect = Expect.FORBIDDEN, desc = "the message was lost or repeated")
    @State
    public static class CancelAgainstPut {
        private final Mailbox<Object> mailbox = new Mailbox<>();
        private final Subject subject = new Subject(mailbox::get);

        public CancelAgainstPut() {
            subject.runSlice();
        }

        @Actor
        public void cancel() {
            subject.cancelAndRun();
        }

        @Actor
        public void put() {
            mailbox.putnb("message");
        }

        @Arbiter
        public void check(II_Result result) {
            subject.settle("message", result);
            result.r2 = subject.task.isDone() ? mailbox.size() : -1;
        }
    }

    @JCStressTest
    @Outcome(id = "1, 1", expect = Expect.ACCEPTABLE, desc = "the task stored its message")
    @Outcome(id = "0, 0", expect = Expect.ACCEPTABLE, desc = "the task was cancelled, and stored nothing")
    @Outcome(expect = Expect.FORBIDDEN, desc = "the task was told the opposite of what happened")
    @State
    public static class CancelAgainstRoom {
        private final Cell<Object> cell = new Cell<>();
        private final Subject subject = new Subject(() -> {
            cell.put("first");
            cell.put("second");
            return "stored";
        });

        public CancelAgainstRoom() {
            subject.runSlice();
        }

        @Actor
        public void cancel() {
            subject.cancelAndRun();
        }

        @Actor
        public void take() {
            cell.getnb();
        }

        @Arbiter
        public void check(II_Result result) {
            subject.settle("stored", result);
            result.r2 = subject.task.isDone() ? cell.size() : -1;
        }
    }
}
