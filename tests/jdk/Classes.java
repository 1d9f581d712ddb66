import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.stream.Stream;

/** Writes every class of the JDK that runs it to standard output, each after its length. */
public final class Classes {
    private Classes() {}

    public static void main(String[] args) throws IOException {
        Path jar = Paths.get(System.getProperty("java.home"), "lib", "rt.jar");
        Path root = Files.exists(jar) ? FileSystems.newFileSystem(jar, (ClassLoader) null).getPath("/")
                                      : FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules");
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(System.out, 1 << 16));
                Stream<Path> files = Files.walk(root)) {
            for (Path file : (Iterable<Path>) files.filter(path -> path.toString().endsWith(".class"))::iterator) {
                byte[] bytes = Files.readAllBytes(file);
                out.writeInt(bytes.length);
                out.write(bytes);
            }
        }
    }
}
