package kilim.tools;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import kilim.analysis.ClassInfo;
import kilim.analysis.ClassWeaver;
import kilim.analysis.KilimContext;
import weft.tools.Command;

/**
 * The weaver, for builds and programs that were written for Kilim. As a program, it runs the {@code weft} command with
 * this JVM's class path and JDK. An instance weaves in memory, as {@link weft.tools.MemoryWeaver} does for new code.
 */
public final class Weaver {
    /** Where other classes are looked up. */
    public KilimContext context;

    /**
     * Creates a weaver for classes in memory.
     *
     * @param context null for {@link KilimContext#DEFAULT}
     */
    public Weaver(KilimContext context) {
        this.context = context == null ? KilimContext.DEFAULT : context;
    }

    /**
     * Weaves classes that may refer to each other.
     *
     * @param classes the classes
     * @return the generated classes, and then those that weaving has changed
     * @throws kilim.KilimException with the diagnostics, if a class is refused
     * @throws IOException if another class cannot be read, or the native library cannot be loaded
     */
    public List<ClassInfo> weave(List<ClassInfo> classes) throws IOException {
        return context.weave(classes.stream().map(info -> info.bytes).collect(Collectors.toList()));
    }

    /**
     * Weaves one class.
     *
     * @param classFile read to its end, and left open
     * @return a weaver that has its results
     * @throws kilim.KilimException with the diagnostics, if the class is refused
     */
    public ClassWeaver weave(InputStream classFile) {
        try {
            ClassWeaver weaver = new ClassWeaver(context, classFile);
            weaver.weave();
            return weaver;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /**
     * Runs the command. If that fails, the JVM exits with its status.
     *
     * @param args the command's arguments
     * @throws IOException if the thread is interrupted
     */
    public static void main(String[] args) throws IOException {
        Command command = new Command(new File(System.getProperty("java.home")), classPath());
        for (String argument : args) {
            command.add(argument);
        }
        int status = 1;
        try {
            status = command.run();
        } catch (IOException failure) {
            System.err.println("weft: error: " + failure.getMessage());
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while weaving");
        }
        if (status != 0) {
            System.exit(status);
        }
    }

    /** A tool that runs this class in its own JVM, such as Maven's exec:java, has the program in a loader. */
    static List<String> classPath() {
        List<String> path = new ArrayList<>();
        ClassLoader loader = Weaver.class.getClassLoader();
        if (loader instanceof URLClassLoader && loader != ClassLoader.getSystemClassLoader()) {
            for (URL url : ((URLClassLoader) loader).getURLs()) {
                if (url.getProtocol().equals("file")) {
                    path.add(fileOf(url));
                }
            }
        }
        path.addAll(Arrays.asList(System.getProperty("java.class.path").split(File.pathSeparator, -1)));
        return path;
    }

    private static String fileOf(URL url) {
        try {
            return new File(url.toURI().getPath()).getPath();
        } catch (URISyntaxException notEscaped) {
            return new File(url.getPath()).getPath();
        }
    }
}
