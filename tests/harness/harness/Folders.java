package harness;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Files and folders, as the suites use them. */
final class Folders {
    private Folders() {}

    /** The files at or under {@code root}, sorted. None if it does not exist. */
    static List<Path> files(Path root) throws IOException {
        if (!Files.exists(root)) {
            return Collections.emptyList();
        }
        try (Stream<Path> paths = Files.walk(root)) {
            return paths.filter(Files::isRegularFile).sorted().collect(Collectors.toList());
        }
    }

    static List<Path> children(Path folder) throws IOException {
        try (Stream<Path> paths = Files.list(folder)) {
            return paths.sorted().collect(Collectors.toList());
        }
    }

    static String read(Path file) throws IOException {
        return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    }

    static Path write(Path file, byte[] bytes) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.write(file, bytes);
    }

    static Path write(Path file, String text) throws IOException {
        return write(file, text.getBytes(StandardCharsets.UTF_8));
    }

    static void delete(Path root) throws IOException {
        if (Files.isDirectory(root)) {
            for (Path child : children(root)) {
                delete(child);
            }
        }
        Files.deleteIfExists(root);
    }
}
