package harness;

import harness.random.LoopWriter;
import harness.random.ProgramWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Compares random programs, woven for each runtime, with their unwoven selves.
 * The arguments are the first seed, the number of programs, and the compilers, which take batches in turn.
 * A program depends only on its seed and its compiler's level. A batch with a failure stays on disk.
 * {@code FAMILY} names a {@link Family} other than the plain one.
 */
public final class RandomSuite {
    /** A large batch shares state classes, and loading those is most of a run. */
    private static final int MAX_BATCH_SIZE = 250;
    private static final int MAX_CALLS = 300;
    /** The share of programs that is left out. javac fails on more of those for Java 17 and later. */
    private static final double USUAL_LOSS = 0.05;
    private static final double USUAL_LOSS_FROM_17 = 0.12;
    private static final Family FAMILY = Family.valueOf(System.getenv().getOrDefault("FAMILY", "PLAIN"));

    private final List<Protocol> protocols = Protocol.all();
    private final Tally tally = new Tally();
    private final Map<String, Row> rows = new LinkedHashMap<>();
    private final Refusals refusals = new Refusals();

    /** What the programs are like, and what is done at their pauses. */
    private enum Family {
        PLAIN(Sandbox.SCHEDULES),
        /** The plain programs, serialised at every pause, and in another run cloned. */
        COPIES(Arrays.asList("saving", "cloning")),
        /** Programs about collections, which {@code trial.Trial} saves, copies and looks at. */
        LOOPS(Arrays.asList("never", "always", "moving"));

        final List<String> schedules;

        Family(List<String> schedules) {
            this.schedules = schedules;
        }

        String write(String name, int seed, int level) {
            return this == LOOPS ? new LoopWriter(seed, level).write(name)
                                 : new ProgramWriter(seed, level, this == COPIES).write(name);
        }
    }

    private static final class Row {
        final double usualLoss;
        int programs;
        int miscompiled;
        int tooLarge;
        long probes;
        int failed;

        Row(Compiler compiler) {
            usualLoss = compiler.level >= 17 ? USUAL_LOSS_FROM_17 : USUAL_LOSS;
        }

        /** Allows three standard deviations for the choice of seeds, but never over a quarter. */
        void expectFewLeftOut() {
            int leftOut = miscompiled + tooLarge;
            int all = programs + leftOut;
            int allowed = (int) Math.min(all * usualLoss + 3 * Math.sqrt(all * usualLoss), all / 4.0);
            if (leftOut > allowed) {
                throw new AssertionError(
                        leftOut + " of " + all + " programs were left out, and " + allowed + " may be");
            }
        }
    }

    private RandomSuite() throws IOException {}

    public static void main(String[] arguments) throws Exception {
        RandomSuite suite = new RandomSuite();
        int first = Integer.parseInt(arguments[0]);
        int end = first + Integer.parseInt(arguments[1]);
        int batchSize = Math.min(MAX_BATCH_SIZE, Math.max(1, (end - first) / (arguments.length - 2)));
        for (int seed = first, batch = 0; seed < end; seed += batchSize, batch++) {
            Compiler compiler = new Compiler(arguments[2 + batch % (arguments.length - 2)]);
            suite.runBatch(compiler, seed, Math.min(end, seed + batchSize));
        }
        System.out.println("| Compiler | Programs | Miscompiled | Too large | Pause points passed | Failures |");
        System.out.println("|---|---|---|---|---|---|");
        suite.rows.forEach((name, row) -> {
            System.out.printf("| %s | %d | %d | %d | %d | %d |%n", name, row.programs, row.miscompiled, row.tooLarge,
                    row.probes, row.failed);
        });
        suite.rows.forEach((name, row) -> suite.tally.attempt(name, row::expectFewLeftOut));
        if (FAMILY == Family.LOOPS) {
            suite.refusals.print();
            suite.tally.attempt("refusals", suite.refusals::expectFew);
        }
        suite.tally.exit();
    }

    private void runBatch(Compiler compiler, int first, int end) throws Exception {
        Path work = Paths.get(compiler.name + "-from-" + first);
        Path classes = work.resolve("classes");
        List<String> names = new ArrayList<>();
        List<Path> sources = new ArrayList<>();
        for (int seed = first; seed < end; seed++) {
            String name = "Random" + seed;
            names.add(name);
            sources.add(Folders.write(work.resolve(name + ".java"), FAMILY.write(name, seed, compiler.level)));
        }
        compileSurvivors(compiler, sources, classes);

        Row row = rows.computeIfAbsent(compiler.name, name -> new Row(compiler));
        Map<String, String> expected = runUnwoven(names, classes, row);
        int failedBefore = tally.failed;
        for (Protocol protocol : protocols) {
            runWoven(expected, classes, protocol);
        }
        row.failed += tally.failed - failedBefore;
        if (tally.failed == failedBefore) {
            Folders.delete(work);
        }
    }

    /** Compilers have faults too. This finds and leaves out the programs that crash one. */
    private static void compileSurvivors(Compiler compiler, List<Path> sources, Path classes) throws IOException {
        try {
            compiler.compile(sources, classes);
        } catch (Compiler.Crash crash) {
            // Classes are written in order, so the culprit is the first without one.
            int culprit = 0;
            while (culprit < sources.size() && isCompiled(sources.get(culprit), classes)) {
                culprit++;
            }
            if (culprit + 1 < sources.size()) {
                compileSurvivors(compiler, sources.subList(culprit + 1, sources.size()), classes);
            }
        }
    }

    private static boolean isCompiled(Path source, Path classes) {
        return Files.exists(classes.resolve(source.getFileName().toString().replace(".java", ".class")));
    }

    /** Compilers copy finally blocks, so nesting them can give a method that weaving would take past 64 KB. */
    private static boolean isTooLarge(List<Path> classFiles) throws IOException {
        for (Path file : classFiles) {
            ClassNode node = new ClassNode();
            byte[] bytes = Files.readAllBytes(file);
            bytes[7] = Opcodes.V1_8; // ASM refuses versions newer than itself
            new ClassReader(bytes).accept(node, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
            if (node.methods.stream().anyMatch(method -> calls(method) > MAX_CALLS)) {
                return true;
            }
        }
        return false;
    }

    private static long calls(MethodNode method) {
        return Arrays.stream(method.instructions.toArray()).filter(MethodInsnNode.class ::isInstance).count();
    }

    /** Leaves out a program that its compiler crashed on, that does not run before weaving, or that is too large. */
    private static Map<String, String> runUnwoven(List<String> names, Path classes, Row row) throws Exception {
        Map<String, String> logs = new LinkedHashMap<>();
        List<Path> classFiles = Folders.files(classes);
        try (Sandbox sandbox = Sandbox.unwoven(classes)) {
            for (String name : names) {
                List<Path> files = new ArrayList<>(classFiles);
                files.removeIf(file -> !file.getFileName().toString().split("[$.]")[0].equals(name));
                String log;
                try {
                    sandbox.verify(classes, files);
                    log = sandbox.run(name, "unwoven");
                } catch (LinkageError | AssertionError miscompiled) {
                    log = null;
                }
                if (log == null || isTooLarge(files)) {
                    row.miscompiled += log == null ? 1 : 0;
                    row.tooLarge += log == null ? 0 : 1;
                    for (Path file : files) {
                        Folders.delete(file);
                    }
                    continue;
                }
                logs.put(name, log);
                row.programs++;
                row.probes += Long.parseLong(log.substring(log.lastIndexOf(' ') + 1));
            }
        }
        return logs;
    }

    private void runWoven(Map<String, String> expected, Path classes, Protocol protocol) throws Exception {
        Path woven = classes.resolveSibling(protocol.name);
        if (!tally.attempt(woven.toString(), () -> protocol.weave(woven, classes).expectSuccess())) {
            return;
        }
        try (Sandbox sandbox = Sandbox.woven(woven, classes, protocol)) {
            expected.forEach((name, log) -> tally.attempt(woven + "/" + name, () -> {
                for (String schedule : FAMILY.schedules) {
                    sandbox.expectLog(name, schedule, log);
                }
                if (FAMILY == Family.LOOPS) {
                    Refusals.expectNoneGroundless(sandbox, name);
                }
            }));
            if (FAMILY == Family.LOOPS) {
                refusals.collect(sandbox);
            }
        }
    }
}
