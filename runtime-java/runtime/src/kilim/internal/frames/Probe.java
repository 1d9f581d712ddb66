package kilim.internal.frames;

import kilim.Fiber;
import kilim.State;
import kilim.internal.reflect.Failures;
import kilim.internal.reflect.Trace;

/**
 * Finds out which methods some saved frames belong to. Rewinding runs none of their code, so it rewinds them on a fiber
 * of its own, takes a stack trace at the innermost pause, and returns as if they had paused again.
 *
 * <p>An overflow on the way down would run the paused code's handlers. So a shallow stack is rewound only after a check
 * for room, and a deep one on a thread that is made for it.
 */
final class Probe extends State implements Runnable {
    private static final int MAX_SHALLOW_FRAMES = 100;
    /** Calls of {@link #useStack} that need more room than a large frame, and than taking a stack trace. */
    private static final int CALLS_FOR_A_FRAME = 16;
    private static final int CALLS_FOR_A_TRACE = 256;
    private static final long BYTES_FOR_A_FRAME = 4096;
    private static final long BYTES_FOR_A_THREAD = 1 << 20;

    private final Object body;
    private final Fiber fiber;
    private boolean hasOwnThread;
    private StackTraceElement[] trace;
    private Throwable failure;

    private Probe(Object body, Fiber paused, int start, int end) {
        State[] frames = new State[end - start + 1];
        for (int i = start; i < end; i++) {
            frames[i - start] = State.copyOf(paused.frames[i]); // an error on the way down clears the frames
        }
        frames[end - start] = this;
        this.body = body;
        fiber = new Fiber(paused.task);
        fiber.frames = frames;
        fiber.depth = end - start;
        fiber.floor = frames.length;
        fiber.atPause = Fibers.REPORT;
        fiber.needsWeftRuntimeProtocol1 = 1;
    }

    /** The methods, innermost first, that a worker or a segment is paused in. Its frames have these indexes. */
    static StackTraceElement[] trace(Object body, Fiber paused, int start, int end) {
        StackTraceElement[] found = null;
        if (end - start <= MAX_SHALLOW_FRAMES && hasRoomFor(end - start)) {
            Probe probe = new Probe(body, paused, start, end);
            probe.run();
            found = probe.result();
        }
        if (found == null) {
            found = new Probe(body, paused, start, end).traceOnOwnThread(end - start);
        }
        if (found == null) {
            throw new IllegalStateException("cannot look at the paused stack: this JVM gives no whole stack traces");
        }
        return found;
    }

    @Override
    public void run() {
        try {
            Segments.call(body, fiber);
        } catch (Throwable thrown) {
            failure = thrown;
        }
    }

    /** Is called at the innermost pause, and throws nothing. */
    void arrive() {
        try {
            trace = new Throwable().getStackTrace();
            if (hasOwnThread && !new Trace(trace).isIn(trace.length - 1, Thread.class)) {
                trace = Thread.getAllStackTraces().get(Thread.currentThread()); // this one is never cut short
            }
        } catch (Throwable thrown) {
            failure = thrown;
        }
    }

    private static boolean hasRoomFor(int frames) {
        try {
            return useStack(CALLS_FOR_A_TRACE + frames * CALLS_FOR_A_FRAME) > 0;
        } catch (StackOverflowError full) {
            return false;
        }
    }

    private static int useStack(int calls) {
        if (calls > 0) {
            return 1 + useStack(calls - 1);
        }
        StackRoom.require(); // a compiled twin that has this check inlined makes it on entry, even when it rewinds
        return 0;
    }

    private StackTraceElement[] traceOnOwnThread(int frames) {
        hasOwnThread = true;
        Thread thread = new Thread(null, this, "weft-probe", BYTES_FOR_A_THREAD + frames * BYTES_FOR_A_FRAME);
        thread.setDaemon(true);
        thread.start();
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException later) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return result();
    }

    /** What lies between the runtime's frames at each end, or null if the trace was cut short. */
    private StackTraceElement[] result() {
        if (failure != null) {
            throw Failures.rethrow(failure);
        }
        if (trace == null) {
            throw new IllegalStateException("cannot look at the paused stack: a hand-written twin did not resume");
        }
        Trace frames = new Trace(trace);
        int first = frames.indexOf(Probe.class, 0) + 1;
        int end = frames.indexOf(Probe.class, first);
        if (end >= trace.length) {
            return null;
        }
        while (end > first && frames.isIn(end - 1, Segments.class)) {
            end--;
        }
        return frames.visible(first, end);
    }
}
