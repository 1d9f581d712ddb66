package kilim.timerservice;

import java.util.BitSet;

/**
 * Pending timers, added and removed in constant time. Any thread may call any method.
 *
 * <p>A deadline, rounded up to a tick, is read as six digits in base 256. A timer is filed under the highest digit in
 * which it differs from the wheel's time, so the lowest slot in use is always the next to come due. When the time
 * reaches a slot, its timers fire or are filed again under a lower digit.
 */
final class TimerWheel {
    static final long NEVER = Long.MAX_VALUE;

    /** A tick is about a quarter of a millisecond. */
    private static final int TICK_BITS = 18;
    private static final int DIGIT_BITS = 8;
    private static final int BASE = 1 << DIGIT_BITS;
    private static final int DIGITS = 6;

    /** Each is the oldest timer of a circular list. */
    private final Timer[] slots = new Timer[DIGITS * BASE];
    private final BitSet inUse = new BitSet(DIGITS * BASE);
    private long tick;
    /** The slot that the time has reached, until it is empty; or -1. */
    private int reached = -1;

    /** Returns the time at which the timer will fire. */
    synchronized long add(Timer timer) {
        timer.wheel = this;
        file(timer);
        return tickOf(timer) << TICK_BITS;
    }

    synchronized void remove(Timer timer) {
        if (!timer.hasFired()) {
            unlink(timer);
        }
    }

    synchronized boolean isEmpty() {
        return inUse.isEmpty();
    }

    /** Returns the earliest time at which {@link #advance} has work, or {@link #NEVER}. */
    synchronized long nextWork() {
        int slot = nextSlot();
        return slot < 0 ? NEVER : startOf(slot) << TICK_BITS;
    }

    /**
     * Moves the time towards {@code now}, and puts the timers that fire into {@code due}. It handles no more timers
     * than that has room for, so the monitor is never held for long.
     *
     * @return how many fired
     */
    synchronized int advance(long now, Timer[] due) {
        long target = now >> TICK_BITS;
        int count = 0;
        for (int steps = 0; steps < due.length; steps++) {
            if (reached < 0 || slots[reached] == null) {
                reached = -1;
                int slot = nextSlot();
                if (slot < 0 || startOf(slot) > target) {
                    tick = Math.max(tick, target);
                    break;
                }
                tick = startOf(slot);
                reached = slot;
            }
            Timer timer = slots[reached];
            unlink(timer);
            if (tickOf(timer) <= tick) {
                due[count++] = timer;
                timer.setSlot(Timer.FIRED);
            } else {
                file(timer);
            }
        }
        return count;
    }

    private int nextSlot() {
        return reached >= 0 && slots[reached] != null ? reached : inUse.nextSetBit(0);
    }

    private static long tickOf(Timer timer) {
        return (timer.deadline + (1L << TICK_BITS) - 1) >> TICK_BITS;
    }

    private long startOf(int slot) {
        int shift = slot / BASE * DIGIT_BITS;
        return tick & -((long) BASE << shift) | (long) (slot % BASE) << shift;
    }

    private void file(Timer timer) {
        long due = Math.max(tick, tickOf(timer));
        int digit = (Long.SIZE - 1 - Long.numberOfLeadingZeros(due ^ tick | 1)) / DIGIT_BITS;
        int slot = digit * BASE + (int) (due >> digit * DIGIT_BITS & BASE - 1);
        timer.setSlot(slot);
        Timer oldest = slots[slot];
        if (oldest == null) {
            timer.previous = timer;
            timer.next = timer;
            slots[slot] = timer;
            inUse.set(slot);
        } else {
            timer.previous = oldest.previous;
            timer.next = oldest;
            oldest.previous.next = timer;
            oldest.previous = timer;
        }
    }

    private void unlink(Timer timer) {
        int slot = timer.slot();
        if (timer.next == timer) {
            slots[slot] = null;
            inUse.clear(slot);
        } else {
            timer.previous.next = timer.next;
            timer.next.previous = timer.previous;
            if (slots[slot] == timer) {
                slots[slot] = timer.next;
            }
        }
        timer.previous = null;
        timer.next = null;
    }
}
