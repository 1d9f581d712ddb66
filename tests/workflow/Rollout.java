package shop;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;

/**
 * Runs two processes of examples/workflow on one database, kills them at random, and replaces them one at a time with
 * releases 2 and 3. Then it checks the effects of every order. Its arguments are a seed, and the number of kills in
 * each release besides the two that deploy it. The releases are in the folders release-N, and all processes write to
 * workers.log.
 */
public final class Rollout {
    private static final File LOG = new File("workers.log");
    private static final int LAST_RELEASE = 3;
    private static final Duration LONG = Duration.ofDays(1);

    /** The answer is null if none is needed, and the reason is null if the order is shipped. */
    private record Kind(String item, int price, Answer answer, String reason) {}

    private static final List<Kind> KINDS = List.of(new Kind("kettle", 30, null, null),
            new Kind("vase", 40, null, "the vase broke"), new Kind("piano", 4000, null, "the card was declined"),
            new Kind("desk", 200, Answer.NONE, "nobody approved it in time"),
            new Kind("bicycle", 300, Answer.YES, null), new Kind("vase", 400, Answer.YES, "the vase broke"),
            new Kind("sofa", 700, Answer.NO, "the manager said no"));

    /** The release is the oldest that was running. A parked order was priced by it, and waits until the last one. */
    private record Placed(String id, Kind kind, int release, boolean parked) {}

    private final Database database = new Database(System.getenv("SHOP_DATABASE"));
    private final Orders orders = new Orders(database);
    private final List<Placed> placed = new ArrayList<>();
    private final Process[] workers = new Process[2];
    private final int[] releases = new int[2];
    private final Random random;
    private int starts;

    private Rollout(long seed) throws IOException {
        random = new Random(seed);
    }

    public static void main(String[] arguments) throws Exception {
        System.out.println("seed " + arguments[0]);
        Rollout rollout = new Rollout(Long.parseLong(arguments[0]));
        Runtime.getRuntime().addShutdownHook(new Thread(rollout::killAll));
        rollout.run(Integer.parseInt(arguments[1]));
        rollout.check();
    }

    private void run(int kills) throws Exception {
        start(0, 1);
        start(1, 1);
        awaitStarts();
        for (int release = 1; release <= LAST_RELEASE; release++) {
            if (release > 1) {
                deploy(release);
            }
            if (release < LAST_RELEASE) {
                park();
            } else {
                placed.stream().filter(Placed::parked).forEach(order -> orders.answer(order.id, order.kind.answer));
            }
            for (int i = 0; i < kills; i++) {
                replace(random.nextInt(2), release);
            }
        }
        await("every order to end", () -> !orders.anyOpen());
        for (int i = 0; i < 10 && logged("ignored a repeat") == 0; i++) { // a few kills may all miss
            replace(random.nextInt(2), LAST_RELEASE);
            await("every order to end", () -> !orders.anyOpen());
        }
    }

    /** Both releases run side by side until the old one has met a save of the new one. */
    private void deploy(int release) throws Exception {
        int first = random.nextInt(2);
        long before = logged("is left for a release that can read it");
        replace(first, release);
        await("the old release to leave an order", () -> {
            if (database.query("select 1 from scheduled_tasks where execution_time < now() + '1 hour'").size() < 7) {
                placeEachKind();
            }
            return logged("is left for a release that can read it") > before;
        });
        replace(1 - first, release);
    }

    /** Kills a process at a random moment in the work on new orders, and starts another. */
    private void replace(int worker, int release) throws Exception {
        long moment = effects() + 1 + random.nextInt(2 * KINDS.size());
        placeEachKind();
        await("effects", () -> effects() >= moment);
        Thread.sleep(random.nextInt(100));
        workers[worker].destroyForcibly().waitFor();
        start(worker, release);
        awaitStarts();
    }

    private void placeEachKind() {
        for (Kind kind : KINDS) {
            String id = place(kind, false);
            if (isAnswered(kind)) {
                orders.answer(id, kind.answer);
            }
        }
    }

    /** Leaves saves of the running release waiting for their approval. */
    private void park() throws Exception {
        KINDS.stream().filter(Rollout::isAnswered).forEach(kind -> place(kind, true));
        String waiting = "select task_instance from scheduled_tasks where execution_time > now() + '1 hour'";
        List<String> ids = placed.stream().filter(Placed::parked).map(Placed::id).toList();
        await("orders to wait for their approval", () -> database.query(waiting).containsAll(ids));
    }

    private static boolean isAnswered(Kind kind) {
        return kind.answer == Answer.YES || kind.answer == Answer.NO;
    }

    private String place(Kind kind, boolean parked) {
        String id = orders.place(kind.item, kind.price, isAnswered(kind) ? LONG : Duration.ofSeconds(2));
        placed.add(new Placed(id, kind, Math.min(releases[0], releases[1]), parked));
        return id;
    }

    private void start(int worker, int release) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        ProcessBuilder command = new ProcessBuilder(java, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC",
                "-XX:-UsePerfData", "-jar", "release-" + release + "/shop.jar", "work");
        workers[worker] = command.redirectErrorStream(true).redirectOutput(Redirect.appendTo(LOG)).start();
        releases[worker] = release;
        starts++;
    }

    private void awaitStarts() throws Exception {
        await("a process to start", () -> logged("working") == starts);
    }

    private void killAll() {
        for (Process worker : workers) {
            if (worker != null) {
                worker.destroyForcibly().onExit().join();
            }
        }
    }

    private void await(String what, Callable<Boolean> condition) throws Exception {
        Instant deadline = Instant.now().plusSeconds(90);
        while (!condition.call()) {
            expect(workers[0].isAlive() && workers[1].isAlive(), "a process ended by itself");
            expect(Instant.now().isBefore(deadline), "waited too long for " + what);
            Thread.sleep(25);
        }
    }

    private long effects() {
        return Long.parseLong(database.query("select count(*) from effects").get(0));
    }

    private static long logged(String text) throws IOException {
        return Files.readAllLines(LOG.toPath()).stream().filter(line -> line.contains(text)).count();
    }

    private void check() throws IOException {
        List<String> log = Files.readAllLines(LOG.toPath());
        long checked = 0;
        for (Placed order : placed) {
            List<String> effects = database.query(
                    "select effect from effects where effect_key like ? order by position", order.id + "/%");
            expect(allowed(order).contains(effects), order + " had the effects " + effects);
            checked += effects.size();

            // The keys hide repeats, so count those too: a takeover repeats at most the one request that was under way.
            long repeats = count(log, "INFO " + order.id + "/.*: ignored a repeat");
            long takeovers = count(log, ".*Reviving dead execution.*task=order, id=" + order.id + ",.*");
            expect(repeats <= takeovers, order + " repeated " + repeats + " requests in " + takeovers + " takeovers");
        }
        expect(checked == effects(), "some effects belong to no order");
        expect(count(log, ".* order-\\d+ failed.*") == 0, "an order threw an exception");
        long repeats = logged("ignored a repeat");
        expect(repeats > 0, "no kill fell between an effect and the next save");
        System.out.printf("%d orders, %d effects, %d kills, %d repeats ignored, %d times left for a newer release%n",
                placed.size(), checked, starts - 2, repeats, logged("is left for a release that can read it"));
    }

    /** An order may move to a later release at any pause, but never back. */
    private static List<List<String>> allowed(Placed order) {
        List<List<String>> allowed = new ArrayList<>();
        for (int pricing = order.release; pricing <= (order.parked ? order.release : LAST_RELEASE); pricing++) {
            for (int shipping = order.parked ? LAST_RELEASE : pricing; shipping <= LAST_RELEASE; shipping++) {
                for (int thanking = shipping; thanking <= LAST_RELEASE; thanking++) {
                    allowed.add(effectsOf(order.kind, pricing, shipping, thanking));
                }
            }
        }
        return allowed;
    }

    /** The numbers are the releases that run the three parts of an order. */
    private static List<String> effectsOf(Kind kind, int pricing, int shipping, int thanking) {
        boolean byCourier = pricing == 3 && kind.price >= 100;
        int paid = kind.price + (byCourier ? 15 : pricing == 1 ? 5 : 6);
        List<String> effects = new ArrayList<>(List.of("reserve " + kind.item));
        List<String> undoing = new ArrayList<>(List.of("release " + kind.item));
        if (pricing >= 2) {
            effects.add("insure " + kind.item);
            undoing.add(0, "uninsure " + kind.item);
        }
        if (paid <= 1000) {
            effects.add("charge " + paid);
            undoing.add(0, "refund " + paid);
            if (kind.answer != null) {
                effects.add("tell the manager: please approve the " + kind.item);
            }
            if (shipping == 3 && (kind.answer == null || kind.answer == Answer.YES)) {
                effects.add("label for the " + (byCourier ? "courier" : "post"));
            }
        }
        if (kind.reason == null) {
            effects.add("ship " + kind.item);
            effects.add("tell the customer: " + (thanking == 1 ? "you paid " : "thank you for ") + paid);
        } else {
            effects.addAll(undoing);
            effects.add("tell the customer: sorry, " + kind.reason);
        }
        return effects;
    }

    private static long count(List<String> log, String pattern) {
        return log.stream().filter(line -> line.matches(pattern)).count();
    }

    private static void expect(boolean condition, String otherwise) {
        if (!condition) {
            throw new AssertionError(otherwise + "; see " + LOG);
        }
    }
}
