package kilim.timerservice;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.Test;

public class TimerWheelTest {
    private static final long TICK = 1 << 18;

    /** Drives the wheel with a made-up clock, across deadlines of every magnitude. */
    @Test
    public void firesEachLiveTimerOnceAndWithinATick() {
        Random random = new Random(1);
        TimerWheel wheel = new TimerWheel();
        List<Timer> pending = new ArrayList<>();
        Timer[] due = new Timer[3];
        long now = 0;
        int fired = 0;
        for (int step = 0; step < 30_000; step++) {
            Timer added = new Timer(null);
            added.deadline = now + (random.nextLong() >>> 4 + random.nextInt(50));
            wheel.add(added);
            pending.add(added);
            if (pending.size() > 200) {
                pending.remove(random.nextInt(pending.size())).cancel();
            }
            now += random.nextLong() >>> (step % 1000 == 0 ? 10 : 30 + random.nextInt(34));
            // Sometimes it stops half way, as the service does when it lets go of the monitor.
            boolean complete = random.nextBoolean();
            do {
                int count = wheel.advance(now, due);
                for (int i = 0; i < count; i++) {
                    assertTrue("early", due[i].deadline <= now);
                    assertTrue("cancelled or repeated", pending.remove(due[i]));
                }
                fired += count;
            } while (complete && wheel.nextWork() <= now);
            for (Timer timer : pending) {
                assertTrue("late", !complete || timer.deadline + TICK > now);
                assertTrue("overslept", wheel.nextWork() <= Math.max(now, timer.deadline + TICK));
            }
        }
        pending.forEach(Timer::cancel);
        assertTrue(wheel.isEmpty());
        assertTrue(fired > 10_000);
    }

    @Test
    public void reportsItsDeadlineByTheWallClock() {
        Timer timer = new Timer(null);
        long before = System.currentTimeMillis();
        timer.setTimer(3_600_000);
        assertEquals(before + 3_600_000, timer.getExecutionTime(), 60_000);
        timer.setTimer(Long.MAX_VALUE);
        assertFalse(timer.hasExpired());
        timer.cancel();
        assertEquals(-1, timer.getExecutionTime());
    }
}
