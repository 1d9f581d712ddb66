package weft.tools;

import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * One run of the {@code weft} command that this jar carries. Arguments travel in argument files, so neither their
 * length nor the JVM's default charset matters. For one thread, but any number may run at once.
 */
public final class Command {
    /** The charset of the command's arguments and messages. Outside Windows, it is that of file names. */
    public static final Charset CHARSET =
            Charset.forName(Platform.IS_WINDOWS ? "UTF-8" : System.getProperty("sun.jnu.encoding", "UTF-8"));

    private static final int START_ATTEMPTS = 100;
    private static final int START_PAUSE_MILLIS = 10;

    private final File jdk;
    /** The text of argument files to write, and the caller's own "@file" arguments, which cannot nest in them. */
    private final List<StringBuilder> parts = new ArrayList<>();

    /**
     * Starts a command line.
     *
     * @param jdk the JDK whose classes to look up
     * @param classPath where to look up other classes
     */
    public Command(File jdk, List<String> classPath) {
        this.jdk = jdk;
        parts.add(new StringBuilder());
        add("-cp");
        add(String.join(File.pathSeparator, classPath));
    }

    /**
     * Adds one argument.
     *
     * @param argument the argument, as the command would get it from a shell
     */
    public void add(String argument) {
        if (argument.startsWith("@")) {
            parts.add(new StringBuilder(argument));
            parts.add(new StringBuilder());
        } else {
            String escaped = argument.replace("\\", "\\\\").replace("\"", "\\\"");
            addWords('"' + escaped.replace("\n", "\\n").replace("\r", "\\r") + '"');
        }
    }

    /**
     * Adds any number of arguments.
     *
     * @param words arguments with white space between them, quoted as in an argument file
     */
    public void addWords(String words) {
        parts.get(parts.size() - 1).append('\n').append(words);
    }

    /**
     * Runs the command to its end, on this process's standard streams.
     *
     * @return its exit status
     * @throws IOException if it cannot be started; the message names the remedy
     * @throws InterruptedException if the thread is interrupted, which also ends the command
     */
    public int run() throws IOException, InterruptedException {
        try (PrivateFolder folder = new PrivateFolder()) {
            return runToEnd(prepare(folder).inheritIO());
        }
    }

    /** Like {@link #run}, but keeps what the command prints. */
    BuildReport runForReport() throws IOException, InterruptedException {
        try (PrivateFolder folder = new PrivateFolder()) {
            ProcessBuilder builder = prepare(folder);
            builder.command().add(1, "--report");
            Path report = folder.write("report", new byte[0]);
            Path messages = folder.write("messages", new byte[0]);
            int status = runToEnd(builder.redirectOutput(report.toFile()).redirectError(messages.toFile()));
            return new BuildReport(status, read(report), read(messages));
        }
    }

    private static String read(Path file) throws IOException {
        return new String(Files.readAllBytes(file), CHARSET);
    }

    private ProcessBuilder prepare(PrivateFolder folder) throws IOException {
        List<String> line = new ArrayList<>();
        line.add(NativeFile.COMMAND.find(folder).toString());
        for (StringBuilder part : parts) {
            String text = part.toString();
            boolean isNamed = text.startsWith("@");
            line.add(isNamed ? text : "@" + folder.write("arguments" + line.size(), text.getBytes(CHARSET)));
        }
        ProcessBuilder builder = new ProcessBuilder(line);
        builder.environment().put("JAVA_HOME", jdk.getPath());
        return builder;
    }

    private static int runToEnd(ProcessBuilder builder) throws IOException, InterruptedException {
        Process process = start(builder);
        try {
            return process.waitFor();
        } finally {
            process.destroy();
        }
    }

    /** A child that another thread has just forked can hold the new program open for a moment: ETXTBSY. */
    private static Process start(ProcessBuilder builder) throws IOException, InterruptedException {
        for (int attempt = 1;; attempt++) {
            try {
                return builder.start();
            } catch (IOException failure) {
                if (attempt == START_ATTEMPTS
                        || !String.valueOf(failure.getMessage()).matches("(?s).*error[=: ]+26\\b.*")) {
                    throw NativeFile.COMMAND.cannotRun(failure);
                }
                Thread.sleep(START_PAUSE_MILLIS);
            }
        }
    }
}
