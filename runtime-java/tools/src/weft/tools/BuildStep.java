package weft.tools;

import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * One run of the command inside a build: what the Maven and Gradle plugins share. Unlike the bare command, it refuses a
 * call into a dependency that is not woven. Each instance serves one run.
 */
public final class BuildStep {
    /** The name of the record of releases, in a project's folder. */
    public static final String RECORD = "weft.saves";

    private final Command command;

    /**
     * Prepares a run.
     *
     * @param jdk the JDK that the classes were compiled against
     * @param classPath where to look up other classes
     * @param leftToAgent those entries of the class path that the agent will weave
     */
    public BuildStep(File jdk, Collection<File> classPath, Collection<File> leftToAgent) {
        List<String> entries = new ArrayList<>();
        for (File entry : classPath) {
            entries.add(entry.getPath());
        }
        command = new Command(jdk, entries);
        command.add("--unwoven=refuse");
        for (File entry : leftToAgent) {
            command.add("--unwoven-ok");
            command.add(entry.getPath());
        }
    }

    /**
     * Gives the command line, for the user's own arguments.
     *
     * @return the command, which has no input or output yet
     */
    public Command command() {
        return command;
    }

    /**
     * Weaves so that the saves of every recorded version resume. This is for a project's main classes.
     *
     * @param record the record of releases, which is ignored if it is missing and not to be added to
     * @param adds whether to add this build's versions to it
     */
    public void useRecord(File record, boolean adds) {
        if (adds || record.exists()) {
            command.add("--saves");
            command.add(record.getPath());
        }
        if (adds) {
            command.add("--record");
        }
    }

    /**
     * Weaves classes, as {@code weft -d} does.
     *
     * @param input a folder or a jar
     * @param output the folder for the classes that change, which may be the input
     * @return the report
     * @throws IOException if the command cannot be run
     */
    public BuildReport weaveClasses(File input, File output) throws IOException {
        command.add("-d");
        command.add(output.getPath() + File.separator);
        command.add(input.getPath());
        return run();
    }

    /**
     * Makes woven copies of libraries, all in one run since they may call each other. A copy whose bytes would be the
     * same is left as it is.
     *
     * @param copies for each jar or folder, the jar to write, or null if that one is not wanted
     * @param scratch a folder to work in, which is then removed
     * @return the report
     * @throws IOException if the command cannot be run, or a file cannot be read or written
     */
    public BuildReport weaveLibraries(Map<File, File> copies, File scratch) throws IOException {
        Folders.remove(scratch.toPath());
        Path woven = Files.createDirectories(scratch.toPath().resolve("woven"));
        try {
            command.add("-o");
            command.add(woven + File.separator);
            Set<String> names = new HashSet<>();
            Map<Path, File> results = new HashMap<>();
            for (Map.Entry<File, File> copy : copies.entrySet()) {
                Path jar = uniqueJar(copy.getKey().toPath(), names, scratch.toPath());
                command.add(jar.toString());
                results.put(woven.resolve(jar.getFileName()), copy.getValue());
            }
            BuildReport report = run();
            for (Map.Entry<Path, File> result : results.entrySet()) {
                if (report.succeeded && result.getValue() != null) {
                    replaceIfChanged(result.getValue().toPath(), result.getKey());
                }
            }
            return report;
        } finally {
            Folders.remove(scratch.toPath());
        }
    }

    /** The command takes only jars, and names each result after its input. */
    private static Path uniqueJar(Path library, Set<String> names, Path scratch) throws IOException {
        boolean isFolder = Files.isDirectory(library);
        String own = library.getFileName().toString();
        String name = isFolder ? own + ".jar" : own;
        for (int count = 2; !names.add(name.toLowerCase(Locale.ROOT)); count++) {
            name = own + "-" + count + ".jar";
        }
        if (isFolder) {
            return Folders.pack(library, scratch.resolve(name));
        }
        return name.equals(own) ? library : Files.copy(library, scratch.resolve(name));
    }

    /** A new time would make the compiler's plugin start afresh. */
    private static void replaceIfChanged(Path target, Path fresh) throws IOException {
        if (!Files.exists(target) || !Folders.haveSameBytes(target, fresh)) {
            Files.createDirectories(target.getParent());
            Files.move(fresh, target, StandardCopyOption.REPLACE_EXISTING);
        }
    }

    private BuildReport run() throws IOException {
        try {
            return command.runForReport();
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while weaving");
        }
    }
}
