import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import kilim.Pausable;
import kilim.Scheduler;
import kilim.Task;
import kilim.timerservice.TimerService;

/**
 * Fills the heap and refuses threads at random moments, while tasks do random operations. Run it with a small heap. The
 * arguments are the number of rounds and a seed.
 */
public final class Shortages {
    private static final int ACTORS = 12;
    private static final int FAULTS_IN_A_ROUND = 4;
    private static final int LONGEST_NANOS = 20_000_000;
    private static final int LARGEST_ARRAY = 1 << 15;
    private static final int MOST_TOP_UPS = 12;
    private static final int TOP_UP_NANOS = 2_000_000;
    private static final Operation[] OPERATIONS = Operation.values();
    private static final AtomicInteger REFUSALS = new AtomicInteger();
    private static final AtomicInteger ERRORS = new AtomicInteger();

    private static volatile boolean refusing;
    private static volatile boolean stopping;
    private static volatile Throwable unexpected;
    private static Object[] hog;
    private static int fills;

    private Shortages() {}

    public static void main(String[] args) throws InterruptedException {
        initialiseJdkLocks();
        ThreadFactory real = TimerService.factory;
        TimerService.factory = body -> {
            if (refusing) {
                REFUSALS.incrementAndGet();
                throw new OutOfMemoryError("unable to create native thread");
            }
            return real.newThread(body);
        };
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> unexpected = failure);
        SplittableRandom random = new SplittableRandom(Long.parseLong(args[1]));
        try {
            for (int round = 0; round < Integer.parseInt(args[0]); round++) {
                runRound(random);
            }
        } finally {
            Thread.setDefaultUncaughtExceptionHandler(null);
        }
        System.out.println(
                fills + " full heaps and " + REFUSALS + " refused threads, which gave tasks " + ERRORS + " errors");
    }

    /** If the first wait for a lock of JDK 17 finds the heap full, none of them can be waited for again. */
    private static void initialiseJdkLocks() throws InterruptedException {
        ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
        lock.readLock().lock();
        lock.writeLock().tryLock(1, TimeUnit.MILLISECONDS);
    }

    private static void runRound(SplittableRandom random) {
        World world = new World(Scheduler.make(1 + random.nextInt(3)));
        List<Task<?>> tasks = new ArrayList<>();
        stopping = false;
        refusing = random.nextBoolean();
        for (int i = 0; i < ACTORS; i++) {
            Actor actor = new Actor(world);
            SplittableRandom choices = random.split();
            tasks.add(new Task.Fork(() -> act(actor, choices)) {
                @Override
                protected void onTaskExit() {
                    actor.giveBackAllButLocks();
                }
            }.setScheduler(world.scheduler)
                              .start());
        }
        for (int i = 0; i < FAULTS_IN_A_ROUND; i++) {
            LockSupport.parkNanos(random.nextInt(LONGEST_NANOS));
            refusing = random.nextBoolean();
            fills++;
            fillHeap(LARGEST_ARRAY);
            for (int left = random.nextInt(MOST_TOP_UPS); left > 0; left--) {
                LockSupport.parkNanos(TOP_UP_NANOS);
                fillHeap(1); // with what the tasks have dropped
            }
            hog = null;
        }
        refusing = false;
        stopping = true;
        for (Task<?> task : tasks) {
            world.awaitEnd(task, "a task that met a shortage");
            if (task.exitResult instanceof Throwable && !World.isInjected(task.exitResult)) {
                unexpected = (Throwable) task.exitResult;
            }
        }
        if (unexpected != null) {
            throw new AssertionError("a task or a thread failed in another way", unexpected);
        }
        world.check();
    }

    private static void fillHeap(int largest) {
        for (int size = largest; size > 0; size /= 32) {
            try {
                while (true) {
                    Object[] more = new Object[size];
                    more[0] = hog;
                    hog = more;
                }
            } catch (OutOfMemoryError full) {
                continue;
            }
        }
    }

    private static void act(Actor actor, SplittableRandom choices) throws Pausable {
        boolean settled = false;
        while (!stopping || !settled) {
            try {
                settled = false;
                actor.perform(OPERATIONS[choices.nextInt(OPERATIONS.length)]);
                settled = true;
            } catch (Exception | Error failure) {
                ERRORS.incrementAndGet();
                if (!World.isInjected(failure)) {
                    unexpected = failure;
                    return;
                }
                LockSupport.parkNanos(1_000_000);
            }
        }
    }
}
