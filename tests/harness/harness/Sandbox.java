package harness;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/** A class loader that holds programs and a runtime of their own. The JVM verifies all that it loads. */
final class Sandbox extends URLClassLoader {
    /** When a woven program pauses: see {@code probe.Program}. */
    static final List<String> SCHEDULES = Arrays.asList("never", "always", "randomly");
    private static final ExecutorService THREADS = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        return thread;
    });

    Sandbox(Path... path) throws IOException {
        super(new URL[0], getSystemClassLoader().getParent());
        for (Path entry : path) {
            addURL(entry.toUri().toURL());
        }
        for (String library : Protocol.LIBRARIES.split(File.pathSeparator)) {
            if (!library.isEmpty()) {
                addURL(new File(library).toURI().toURL());
            }
        }
    }

    static Sandbox unwoven(Path classes) throws IOException {
        return new Sandbox(classes, Protocol.PROBES, Protocol.WEFT_RUNTIME);
    }

    static Sandbox woven(Path woven, Path classes, Protocol protocol) throws IOException {
        return new Sandbox(woven, classes, protocol.probes, protocol.runtime);
    }

    /** Has the JVM verify these classes of the folder, without initialising it. */
    void verify(Path folder, List<Path> files) throws ClassNotFoundException {
        for (Path file : files) {
            String name = folder.relativize(file).toString();
            if (name.endsWith(".class")) {
                loadClass(name.substring(0, name.lastIndexOf('.')).replace(File.separatorChar, '.')).getConstructors();
            }
        }
    }

    /** Runs a program and returns its log. */
    @SuppressWarnings("unchecked")
    String run(String program, String schedule) throws InterruptedException {
        try {
            return THREADS
                    .submit(() -> {
                        Thread.currentThread().setContextClassLoader(this);
                        Object instance = loadClass(program).getConstructor().newInstance();
                        return ((Function<String, String>) instance).apply(schedule);
                    })
                    .get(1, TimeUnit.MINUTES);
        } catch (ExecutionException failure) {
            throw new AssertionError("schedule '" + schedule + "'", failure.getCause());
        } catch (TimeoutException failure) {
            throw new AssertionError("schedule '" + schedule + "' does not end", failure);
        }
    }

    void expectLog(String program, String schedule, String expected) throws InterruptedException {
        String[] wanted = expected.split("\n");
        String[] actual = run(program, schedule).split("\n");
        // The last line is unlike any other, so a shorter log differs before it runs out.
        for (int i = 0; i < wanted.length; i++) {
            if (!wanted[i].equals(actual[i])) {
                throw new AssertionError("schedule '" + schedule + "', log line " + (i + 1) + ": unwoven gives '"
                                         + wanted[i] + "' but woven gives '" + actual[i] + "'");
            }
        }
    }
}
