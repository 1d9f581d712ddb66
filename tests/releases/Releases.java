import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;
import java.util.List;
import javax.tools.ToolProvider;
import kilim.Continuation;

/**
 * Compiles, saves and resumes the class Flow of a release's folder, which prints its effects as its text. See lib.sh.
 */
public final class Releases {
    private Releases() {}

    public static void main(String[] arguments) throws Exception {
        List<String> rest = Arrays.asList(arguments).subList(1, arguments.length);
        if (arguments[0].equals("compile")) {
            rest.forEach(Releases::compile);
            return;
        }
        ClassLoader loader = new URLClassLoader(new URL[] {new File(arguments[1]).toURI().toURL()});
        if (arguments[0].equals("save")) {
            save((Continuation) loader.loadClass("Flow").getConstructor().newInstance(), arguments[1]);
        }
        for (String file : rest.subList(1, rest.size())) {
            System.out.println(resume(file, loader));
        }
    }

    private static void compile(String release) {
        String[] parts = (release + ":17").split(":");
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, "-g", "-proc:none", "-encoding", "UTF-8",
                    "--release", parts[1], "-d", parts[0], parts[0] + "/Flow.java")
                != 0) {
            throw new AssertionError(release + " does not compile");
        }
    }

    private static void save(Continuation flow, String folder) throws Exception {
        for (int step = 1; !flow.runOrThrow(); step++) {
            try (ObjectOutputStream out =
                            new ObjectOutputStream(new FileOutputStream(String.format("%s/%02d.ser", folder, step)))) {
                out.writeObject(flow);
            }
        }
    }

    private static Object resume(String file, ClassLoader loader) throws Exception {
        try (ObjectInputStream in = new ObjectInputStream(new FileInputStream(file)) {
            @Override
            protected Class<?> resolveClass(ObjectStreamClass type) throws ClassNotFoundException {
                return Class.forName(type.getName(), false, loader);
            }
        }) {
            Continuation flow = (Continuation) in.readObject();
            while (!flow.isDone()) {
                flow.runOrThrow();
            }
            return flow;
        } catch (IOException refusal) {
            return refusal;
        }
    }
}
