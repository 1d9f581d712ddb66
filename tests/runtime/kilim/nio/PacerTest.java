package kilim.nio;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class PacerTest {
    private final Pacer pacer = new Pacer();
    private long now;

    /** Lets a worker take portions of some ready events, each of which costs the same, and returns the last size. */
    private int settle(int ready, long nanosPerEvent, int rounds) {
        int portion = 0;
        for (int i = 0; i < rounds; i++) {
            portion = pacer.portion(ready, now);
            now += portion * nanosPerEvent;
            pacer.workerReturned(now);
        }
        return portion;
    }

    @Test
    public void aFewSmallEventsStayWithOneWorker() {
        assertEquals(1, settle(10, 5000, 100));
        assertEquals(0, settle(0, 5000, 1));
    }

    @Test
    public void manyOrCostlyEventsAreShared() {
        assertEquals(100, settle(100, 5000, 100));
        assertEquals(2, settle(2, 1_000_000, 10));
    }

    @Test
    public void oneStallIsSoonForgotten() {
        settle(10, 10_000_000_000L, 1);
        assertEquals(1, settle(10, 5000, 10));
    }
}
