package harness;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One of the two runtimes, and the weft command that weaves for it. */
final class Protocol {
    static final Path WEFT_RUNTIME = Paths.get(System.getenv("WEFT_RUNTIME"));
    /** The package {@code probe}, unwoven. */
    static final Path PROBES = Paths.get(System.getenv("WEFT_BUILD"), "tests/work/probe");
    /** A class path of what else the programs use, none of which pauses. */
    static final String LIBRARIES = System.getenv().getOrDefault("PROGRAM_LIBRARIES", "");

    final String name;
    final Path runtime;
    /** The package {@code probe}, woven for this runtime. */
    final Path probes;

    /** How a run of weft ended. */
    static final class Outcome {
        final int status;
        final String messages;

        Outcome(int status, String messages) {
            this.status = status;
            this.messages = messages;
        }

        void expectSuccess() {
            if (status != 0) {
                throw new AssertionError(
                        "weft exited with " + status + "\n" + messages.replaceAll(".*: warning: .*\n.*\n.*\n", ""));
            }
        }
    }

    private Protocol(String name, Path runtime) throws IOException {
        this.name = name;
        this.runtime = runtime;
        probes = Paths.get("probe-" + name);
        for (Path file : Folders.files(PROBES)) {
            Folders.write(probes.resolve(PROBES.relativize(file)), Files.readAllBytes(file));
        }
        weave(probes, probes).expectSuccess();
    }

    /** Weft's, and Kilim's unless {@code KILIM_JAR} is empty. */
    static List<Protocol> all() throws IOException {
        List<Protocol> all = new ArrayList<>();
        all.add(new Protocol("weft", WEFT_RUNTIME));
        if (!System.getenv("KILIM_JAR").isEmpty()) {
            all.add(new Protocol("kilim", Paths.get(System.getenv("KILIM_JAR"))));
        }
        return all;
    }

    static String classPath(Path runtime, Path probes) {
        return runtime + File.pathSeparator + probes + (LIBRARIES.isEmpty() ? "" : File.pathSeparator + LIBRARIES);
    }

    Outcome weave(Path output, Path... inputs) throws IOException {
        return run("-q", output, inputs);
    }

    /** Weaves a folder in place, and returns how many classes weft says that it converted from Kilim. */
    int convert(Path folder) throws IOException {
        Outcome outcome = run("-v", folder, folder);
        outcome.expectSuccess();
        Matcher count = Pattern.compile("; converted (\\d+) class").matcher(outcome.messages);
        return count.find() ? Integer.parseInt(count.group(1)) : 0;
    }

    private Outcome run(String verbosity, Path output, Path... inputs) throws IOException {
        List<String> command = new ArrayList<>(Arrays.asList(
                System.getenv("WEFT"), verbosity, "-cp", classPath(runtime, probes), "-d", output.toString()));
        for (Path input : inputs) {
            command.add(input.toString());
        }
        Path log = Paths.get("weft.log");
        Process weft = new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
        try {
            return new Outcome(weft.waitFor(), Folders.read(log));
        } catch (InterruptedException interrupted) {
            throw new IOException(interrupted);
        }
    }
}
