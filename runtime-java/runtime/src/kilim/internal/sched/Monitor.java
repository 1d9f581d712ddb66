package kilim.internal.sched;

import java.util.concurrent.locks.LockSupport;

/**
 * Watches a pool's workers from a thread of its own, for as long as any is in a job. If jobs are waiting, it has the
 * pool evict a worker that has stayed in one slice without using its processor. A thread's state is not enough, since a
 * read from a socket and a wait for a class's initialiser both show as runnable. Only its thread touches it, unless
 * noted.
 */
final class Monitor implements Runnable {
    private static final long TICK_NANOS = 4_000_000;
    /** One worker that blocks is often followed by more. */
    private static final long QUICK_TICK_NANOS = 1_000_000;
    private static final int QUICK_TICKS = 50;
    /** After one that was parked it looks sooner still. A thread's clock tells nothing over so short a time. */
    private static final long GLANCE_NANOS = 50_000;
    private static final int GLANCES = 8;
    private static final int MAX_GLANCES_IN_A_ROW = 128;
    /** For when it has only the limit to stretch, and the queues of evicted workers to empty after a rare race. */
    private static final long SLOW_TICK_NANOS = 20_000_000;
    /** A worker is blocked after this many ticks in a row in which it used less than this share of the time. */
    private static final int BLOCKED_TICKS = 2;
    private static final int BLOCKED_SHARE = 4;
    /** A pool that runs one job at a time makes an exception, and then complains, after this many ticks. */
    private static final int SERIAL_TICKS = 4;
    private static final int COMPLAINT_TICKS = 25;
    private static final int IDLE_TICKS = 10;
    private static final long LIFE_NANOS = 10_000_000_000L;

    /** Whether it is ticking. Written under the pool's monitor, as the thread is. */
    volatile boolean active;
    volatile Thread thread;

    private final WorkerPool pool;
    private final Census census;
    private final CpuClock clock = new CpuClock();
    private final Watch[] watches;
    private int quickTicks;
    private int glances;

    /** What has been seen of one processor. */
    private static final class Watch {
        Worker owner;
        int slices;
        long cpu;
        int blockedTicks;
    }

    Monitor(WorkerPool pool, Census census) {
        this.pool = pool;
        this.census = census;
        watches = new Watch[pool.size()];
        for (int i = 0; i < watches.length; i++) {
            watches[i] = new Watch();
        }
    }

    /** Needs the pool's monitor. If no thread can be had, the next call tries again. */
    void activate() {
        try {
            if (thread == null) {
                Thread made = Threads.create("weft-monitor", this);
                made.start();
                thread = made;
            }
            active = true;
            LockSupport.unpark(thread);
        } catch (VirtualMachineError ignored) {
            // The workers go on unwatched.
        }
    }

    @Override
    public void run() {
        do {
            for (int idleTicks = 0; idleTicks < IDLE_TICKS || !pool.tryRestMonitor();) {
                try {
                    idleTicks = tick() ? 0 : idleTicks + 1;
                } catch (VirtualMachineError | LinkageError passing) {
                    idleTicks++;
                }
            }
            long start = System.nanoTime();
            while (!active && !pool.isShutdown() && System.nanoTime() - start < LIFE_NANOS) {
                sleep(LIFE_NANOS);
            }
        } while (!pool.tryEndMonitor());
    }

    /** Returns whether there is anything to watch. */
    private boolean tick() {
        for (int i = 0; i < MAX_GLANCES_IN_A_ROW && glances > 0; i++) {
            glance();
        }
        long period = quickTicks > 0 ? QUICK_TICK_NANOS : TICK_NANOS;
        quickTicks -= quickTicks > 0 ? 1 : 0;
        sleep((!pool.evictions.isEmpty() || pool.backlog.crowded) && pool.areAllFree() ? SLOW_TICK_NANOS : period);
        pool.tendEvicted();
        if (pool.backlog.crowded && !pool.stretchLimit()) {
            census.reportLimit();
        }
        boolean starved = pool.areJobsWaiting();
        Boolean isBusy = null;
        for (Processor processor : pool.processors) {
            Watch watch = watches[processor.index];
            Thread blocked = isBlocked(watch, processor, starved, period) ? watch.owner.thread : null;
            boolean isParked = blocked != null && blocked.getState() != Thread.State.RUNNABLE;
            if (blocked != null && pool.isSerial) {
                onSerialStall(watch, isParked);
            } else if (blocked != null) {
                isBusy = isBusy != null || isParked ? isBusy : (Boolean) census.areEvictedBusy(clock);
                if (isParked || !isBusy) {
                    evict(watch, processor, isParked);
                }
            }
        }
        return census.look() | !pool.areAllFree() || !pool.evictions.isEmpty();
    }

    /** Evicts each worker that is parked in the slice in which the last look found it. */
    private void glance() {
        glances--;
        sleep(GLANCE_NANOS);
        boolean starved = pool.areJobsWaiting();
        for (Processor processor : pool.processors) {
            Watch watch = watches[processor.index];
            Thread running = threadIfUnmoved(watch, processor, starved);
            if (running != null && running.getState() != Thread.State.RUNNABLE) {
                evict(watch, processor, true);
            }
        }
    }

    private void evict(Watch watch, Processor processor, boolean isParked) {
        pool.evict(watch.owner, processor, watch.slices, new Processor(processor.index));
        glances = isParked && quickTicks > 0 ? GLANCES : glances;
        quickTicks = QUICK_TICKS;
    }

    /** The thread that is still in the same slice while jobs wait. Otherwise it starts the watch again. */
    private static Thread threadIfUnmoved(Watch watch, Processor processor, boolean starved) {
        Worker owner = processor.owner;
        Thread running = owner == null || owner.runningJob() == null ? null : owner.thread;
        int slices = processor.slices();
        if (running == null || !starved || owner != watch.owner || slices != watch.slices) {
            watch.owner = owner;
            watch.slices = slices;
            watch.cpu = -1;
            watch.blockedTicks = 0;
            return null;
        }
        return running;
    }

    private boolean isBlocked(Watch watch, Processor processor, boolean starved, long period) {
        Thread running = threadIfUnmoved(watch, processor, starved);
        if (running == null) {
            return false;
        }
        long before = watch.cpu;
        boolean runnable = running.getState() == Thread.State.RUNNABLE;
        watch.cpu = runnable ? clock.of(running) : -1;
        if (!runnable || before >= 0 && watch.cpu - before < period / BLOCKED_SHARE) {
            watch.blockedTicks++;
        } else if (before >= 0) {
            watch.blockedTicks = 0;
        }
        return watch.blockedTicks >= BLOCKED_TICKS;
    }

    /** A job that has held its thread may have what the blocked one wants, such as a monitor, so it goes on. */
    private void onSerialStall(Watch watch, boolean isParked) {
        if (isParked && (quickTicks > 0 || watch.blockedTicks >= SERIAL_TICKS) && pool.tryRunOutOfTurn()) {
            quickTicks = QUICK_TICKS;
            watch.blockedTicks = 0;
        } else if (watch.blockedTicks == COMPLAINT_TICKS) {
            census.report(watch.owner, "tasks cannot run, since their scheduler has one worker");
        }
    }

    private void sleep(long nanos) {
        Thread.interrupted();
        LockSupport.parkNanos(pool, nanos);
    }
}
