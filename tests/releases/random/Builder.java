package random;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;

/** Compiles and weaves one release of many programs at a time, in a folder of its own. */
final class Builder {
    private static final String CLASS_PATH = System.getProperty("java.class.path");
    private static final Pattern PROGRAM = Pattern.compile("Flow\\d+");

    private final Path folder;
    private final Path classes;
    private final String record;

    private record Outcome(int status, String output) {}

    Builder(Path folder, Path record) throws IOException {
        this.folder = folder;
        this.record = record.toString();
        classes = folder.resolve("classes");
        Files.createDirectories(folder.resolve(Listing.PACKAGE));
    }

    void compile(List<Program> programs) throws IOException {
        Map<Integer, List<String>> filesByLevel = new TreeMap<>();
        for (Program program : programs) {
            Path file = folder.resolve(Listing.PACKAGE).resolve(program.name + ".java");
            Files.writeString(file, new Listing(program).source());
            filesByLevel.computeIfAbsent(program.level, level -> new ArrayList<>()).add(file.toString());
        }
        filesByLevel.forEach((level, arguments) -> {
            arguments.addAll(List.of(
                    "-g", "-proc:none", "--release", level.toString(), "-cp", CLASS_PATH, "-d", classes.toString()));
            if (ToolProvider.findFirst("javac").orElseThrow().run(
                        System.out, System.err, arguments.toArray(String[] ::new))
                    != 0) {
                throw new IllegalStateException("the programs in " + folder + " do not compile");
            }
        });
    }

    /** Puts a program's classes back to those of the release before. */
    void revert(String program, Builder earlier) throws IOException {
        for (Path file : classesOf(program)) {
            Files.delete(file);
        }
        for (Path file : earlier.classesOf(program)) {
            Files.copy(file, classes.resolve(Listing.PACKAGE).resolve(file.getFileName()));
        }
    }

    private List<Path> classesOf(String program) throws IOException {
        List<Path> files = new ArrayList<>();
        try (DirectoryStream<Path> found =
                        Files.newDirectoryStream(classes.resolve(Listing.PACKAGE), program + "[.$]*")) {
            found.forEach(files::add);
        }
        return files;
    }

    /** The errors of each program that the record does not allow. */
    Map<String, String> check() throws IOException, InterruptedException {
        Outcome outcome = weft("--saves", record, "--check");
        Map<String, String> errors = new TreeMap<>();
        for (String message : outcome.output.split("(?m)^(?=.*\\berror: )")) {
            Matcher program = PROGRAM.matcher(message);
            if (message.contains("error: ") && program.find()) {
                errors.merge(program.group(), message, String::concat);
            }
        }
        if (outcome.status != (errors.isEmpty() ? 0 : 1)) {
            throw new IllegalStateException("weft --check gave status " + outcome.status + ":\n" + outcome.output);
        }
        return errors;
    }

    ClassLoader weaveWithoutRecord() throws IOException, InterruptedException {
        return weave("plain");
    }

    ClassLoader weaveWithRecord() throws IOException, InterruptedException {
        return weave("checked", "--saves", record);
    }

    ClassLoader weaveAndRecord() throws IOException, InterruptedException {
        return weave("recorded", "--saves", record, "--record");
    }

    private ClassLoader weave(String name, String... options) throws IOException, InterruptedException {
        Path woven = folder.resolve(name);
        List<String> arguments = new ArrayList<>(List.of(options));
        arguments.addAll(List.of("-d", woven.toString()));
        Outcome outcome = weft(arguments.toArray(String[] ::new));
        if (outcome.status != 0) {
            throw new IllegalStateException(
                    "weft " + arguments + " gave status " + outcome.status + ":\n" + outcome.output);
        }
        return new URLClassLoader(new URL[] {woven.toUri().toURL(), classes.toUri().toURL()});
    }

    private Outcome weft(String... options) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(System.getenv("WEFT"), "-q", "-cp", CLASS_PATH));
        command.addAll(List.of(options));
        command.add(classes.toString());
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes());
        return new Outcome(process.waitFor(), output);
    }
}
