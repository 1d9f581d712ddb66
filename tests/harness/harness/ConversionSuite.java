package harness;

import harness.random.ProgramWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/**
 * Has Kilim weave programs and weft convert them in place, and compares them with their unwoven form. The first
 * argument is Kilim's class path. The others are as for {@link ProgramSuite}, where a number in place of a folder
 * stands for that many random programs.
 */
public final class ConversionSuite {
    private static final Path PROGRAMS = Paths.get(System.getenv("WEFT_SOURCE"), "tests/programs");
    /**
     * Conversion keeps the serialVersionUID of Kilim's form. It cannot bring back what Kilim loses: type annotations,
     * the order of overlapping ranges with one handler, and the way back from a handler inside a subroutine.
     */
    private static final Pattern MEANT_TO_DIFFER =
            Pattern.compile("^SerialVersion|^(Reflection|HandlerRanges|WideSubroutine)$");
    /** Kilim weaves 84 to 92% of the classes from a compiler, and 76 to 88% of those from Jasmin. */
    private static final int LEAST_PERCENT = 82;
    private static final int LEAST_PERCENT_OF_BYTECODE = 75;

    private final Protocol weft = Protocol.all().get(0);
    private final Pattern wanted = Pattern.compile(System.getenv().getOrDefault("CASES", ""));
    private final Tally tally = new Tally();

    private ConversionSuite() throws IOException {}

    public static void main(String[] arguments) throws Exception {
        ConversionSuite suite = new ConversionSuite();
        for (int i = 1; i < arguments.length; i++) {
            String[] parts = arguments[i].split(":");
            suite.runAll(arguments[0], new Compiler(parts[0]), parts[1].split(","));
        }
        suite.tally.exit();
    }

    private static Path programsIn(String folder, Compiler compiler) throws IOException {
        if (!folder.matches("\\d+")) {
            return PROGRAMS.resolve(folder);
        }
        Path random = Paths.get(compiler.name, "random");
        for (int seed = 0; seed < Integer.parseInt(folder); seed++) {
            String name = "Random" + seed;
            Folders.write(random.resolve(name + ".java"), new ProgramWriter(seed, compiler.level, false).write(name));
        }
        return random;
    }

    private void runAll(String kilimPath, Compiler compiler, String[] folders) throws Exception {
        Path compiled = Paths.get(compiler.name, "compiled");
        List<Case> cases = new ArrayList<>();
        for (String folder : folders) {
            for (Path path : Folders.children(programsIn(folder, compiler))) {
                Case found = new Case(path, compiled.resolveSibling("src"));
                if (found.suits(compiler) && !found.isRefused() && wanted.matcher(found.name).find()
                        && !MEANT_TO_DIFFER.matcher(found.name).find()) {
                    cases.add(found);
                }
            }
        }
        List<Path> sources = new ArrayList<>();
        cases.forEach(each -> sources.addAll(each.sources));
        compiler.compile(sources, compiled);
        int wovenInAll = 0;
        int refusedInAll = 0;
        try (KilimWeaver kilim = new KilimWeaver(kilimPath + ":" + Protocol.PROBES + ":" + compiled)) {
            for (Case each : cases) {
                Path classes = copy(each, compiled, "classes");
                Path converted = copy(each, compiled, "converted");
                refusedInAll += kilim.weave(converted);
                int woven = countWoven(converted);
                wovenInAll += woven;
                tally.attempt(converted.toString(), () -> check(each, classes, converted, woven));
            }
        }
        expectMostWoven(compiler, wovenInAll, refusedInAll);
    }

    /** A class that Kilim refuses is woven afresh, so its program passes without testing the conversion. */
    private void expectMostWoven(Compiler compiler, int woven, int refused) {
        System.out.printf("%s: Kilim wove %d classes and refused %d%n", compiler.name, woven, refused);
        int leastPercent = compiler.name.startsWith("jasmin") ? LEAST_PERCENT_OF_BYTECODE : LEAST_PERCENT;
        tally.attempt(compiler.name, () -> {
            if (woven == 0 || woven * 100 < (woven + refused) * leastPercent) {
                throw new AssertionError("under " + leastPercent + "% of the classes were there to convert");
            }
        });
    }

    private static int countWoven(Path folder) throws IOException {
        int count = 0;
        for (Path file : Folders.files(folder)) {
            ClassNode node = new ClassNode();
            new ClassReader(Files.readAllBytes(file)).accept(node, ClassReader.SKIP_CODE);
            count += node.fields.stream().anyMatch(field -> field.name.equals("$isWoven")) ? 1 : 0;
        }
        return count;
    }

    private static Path copy(Case program, Path compiled, String name) throws IOException {
        Path folder = compiled.resolveSibling(program.name).resolve(name);
        for (Path file : Folders.files(compiled)) {
            Path relative = compiled.relativize(file);
            if (program.owns(relative.toString())) {
                Folders.write(folder.resolve(relative), Files.readAllBytes(file));
            }
        }
        return folder;
    }

    private void check(Case program, Path classes, Path converted, int wovenByKilim) throws Exception {
        int count = weft.convert(converted);
        if (count != wovenByKilim) {
            throw new AssertionError("Kilim wove " + wovenByKilim + " classes, but weft converted " + count);
        }
        String expected;
        try (Sandbox sandbox = Sandbox.unwoven(classes)) {
            expected = sandbox.run(program.mainClass, "unwoven");
        }
        for (String schedule : Sandbox.SCHEDULES) {
            try (Sandbox sandbox = Sandbox.woven(converted, converted, weft)) {
                sandbox.verify(converted, Folders.files(converted));
                sandbox.expectLog(program.mainClass, schedule, expected);
            }
        }
    }
}
