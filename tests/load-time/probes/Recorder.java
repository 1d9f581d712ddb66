import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.security.ProtectionDomain;

/** An agent that follows Weft's, and saves the classes that the JVM really gets in the folder that its option names. */
public final class Recorder implements ClassFileTransformer {
    private final Path folder;

    private Recorder(Path folder) {
        this.folder = folder;
    }

    public static void premain(String folder, Instrumentation instrumentation) {
        instrumentation.addTransformer(new Recorder(Paths.get(folder)));
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
        if (loader != null && name != null) {
            try {
                Path file = folder.resolve(name + ".class");
                Files.createDirectories(file.getParent());
                Files.write(file, bytes);
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
        return null;
    }
}
