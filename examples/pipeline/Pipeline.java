import kilim.Mailbox;
import kilim.Pausable;
import kilim.Task;

/**
 * Counts the primes below a limit with a pipeline of actors: a source, four testers and a sink. The mailboxes are
 * bounded, so a stage that gets ahead pauses until the next one catches up.
 */
public final class Pipeline {
    private static final int LIMIT = 1_000_000;
    private static final int TESTERS = 4;
    /** Tells the next stage that no more will come. */
    private static final int END = -1;

    private final Mailbox<Integer> candidates = new Mailbox<>(64, 64);
    private final Mailbox<Integer> primes = new Mailbox<>(64, 64);

    private void produce() throws Pausable {
        for (int number = 2; number < LIMIT; number++) {
            candidates.put(number);
        }
        for (int i = 0; i < TESTERS; i++) {
            candidates.put(END);
        }
    }

    private void test() throws Pausable {
        for (int number = candidates.get(); number != END; number = candidates.get()) {
            if (isPrime(number)) {
                primes.put(number);
            }
        }
        primes.put(END);
    }

    private int count() throws Pausable {
        int count = 0;
        int testersLeft = TESTERS;
        while (testersLeft > 0) {
            if (primes.get() == END) {
                testersLeft--;
            } else {
                count++;
            }
        }
        return count;
    }

    private static boolean isPrime(int number) {
        for (int divisor = 2; divisor * divisor <= number; divisor++) {
            if (number % divisor == 0) {
                return false;
            }
        }
        return true;
    }

    /** Starts the stages, and blocks until the last has its answer. */
    public static void main(String[] args) {
        Pipeline pipeline = new Pipeline();
        Task.fork(pipeline::produce);
        for (int i = 0; i < TESTERS; i++) {
            Task.fork(pipeline::test);
        }
        int count = Task.spawn(pipeline::count).toCompletableFuture().join();
        System.out.println(count + " primes below " + LIMIT);
    }
}
