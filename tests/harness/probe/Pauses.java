package probe;

import kilim.Fiber;
import kilim.Pausable;

/** What a pausified library calls. One point in every {@code -Dpause.every=N} pauses. For one thread at a time. */
public final class Pauses {
    private static final int EVERY = Integer.getInteger("pause.every", 1);
    private static long points;
    private static long yields;
    private static long pauses;

    static {
        Runtime.getRuntime().addShutdownHook(new Thread() {
            @Override
            public void run() {
                System.err.println(yields + " yields, " + pauses + " pauses");
            }
        });
    }

    private Pauses() {}

    public static void point() throws Pausable {
        if (points++ % EVERY == 0) {
            yields++;
            Fiber.yield();
        }
    }

    /** Called by a driver each time its fiber pauses. */
    public static void paused() {
        pauses++;
    }
}
