import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Replay RUNTIME PROBES CASE... holds the agent to what the command did with each case. A case is a folder with the
 * compiler's "classes", and either the command's output in "weft" or its errors in "refused". It needs the
 * {@link Recorder}, writing to "seen".
 */
public final class Replay {
    private final Path runtime;
    private final Path probes;

    private Replay(Path runtime, Path probes) {
        this.runtime = runtime;
        this.probes = probes;
    }

    public static void main(String[] args) {
        Replay replay = new Replay(Paths.get(args[0]), Paths.get(args[1]));
        int failed = 0;
        for (String folder : Arrays.asList(args).subList(2, args.length)) {
            try {
                replay.check(Paths.get(folder));
            } catch (Exception | Error failure) {
                System.out.println("FAIL " + folder + ": " + failure);
                failed++;
            }
        }
        System.out.println(args.length - 2 - failed + " passed, " + failed + " failed");
        System.exit(failed == 0 ? 0 : 1);
    }

    private void check(Path folder) throws Exception {
        Path classes = folder.resolve("classes");
        Path woven = folder.resolve("weft");
        try (URLClassLoader plain = loader(classes); URLClassLoader ready = loader(woven, classes)) {
            if (Files.exists(folder.resolve("refused"))) {
                expectRefusal(plain, classes, Files.readAllLines(folder.resolve("refused")));
                return;
            }
            for (Path file : classFiles(classes)) {
                load(plain, file);
                Path wanted = (Files.exists(woven.resolve(file)) ? woven : classes).resolve(file);
                if (!Arrays.equals(Files.readAllBytes(wanted), Files.readAllBytes(Paths.get("seen").resolve(file)))) {
                    throw new AssertionError("the agent gives other bytes for " + file);
                }
            }
            String name = folder.getFileName().toString();
            String main = Files.isDirectory(classes.resolve(name)) ? name + ".Main" : name;
            if (!run(plain, main).equals(run(ready, main))) {
                throw new AssertionError("the logs differ");
            }
        }
    }

    /** A class whose supertype is refused is never reached, so the first error will do. */
    private static void expectRefusal(ClassLoader loader, Path classes, List<String> diagnostics) throws Exception {
        List<String> errors = diagnostics.stream()
                                      .filter(line -> line.contains(": error: "))
                                      .map(line -> line.substring(line.indexOf(": error: ")))
                                      .collect(Collectors.toList());
        for (Path file : classFiles(classes)) {
            try {
                load(loader, file);
            } catch (ClassFormatError refusal) {
                if (errors.stream().anyMatch(refusal.toString()::contains)) {
                    return;
                }
            }
        }
        throw new AssertionError("no class is refused with the command's words");
    }

    private static void load(ClassLoader loader, Path file) throws ClassNotFoundException {
        try {
            loader.loadClass(file.toString().replaceFirst("\\.class$", "").replace('/', '.'));
        } catch (NoClassDefFoundError expected) {
            // Some cases leave out a supertype. The agents have seen the class by now.
        }
    }

    @SuppressWarnings("unchecked")
    private static String run(ClassLoader loader, String main) throws ReflectiveOperationException {
        Thread.currentThread().setContextClassLoader(loader);
        return ((Function<String, String>) loader.loadClass(main).getConstructor().newInstance()).apply("randomly");
    }

    private static List<Path> classFiles(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).map(folder::relativize).sorted().collect(Collectors.toList());
        }
    }

    private URLClassLoader loader(Path... folders) throws IOException {
        URL[] urls = new URL[folders.length + 2];
        for (int i = 0; i < urls.length; i++) {
            urls[i] = (i < folders.length ? folders[i] : i == folders.length ? probes : runtime).toUri().toURL();
        }
        return new URLClassLoader(urls, ClassLoader.getSystemClassLoader().getParent());
    }
}
