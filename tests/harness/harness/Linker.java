package harness;

import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Collections;

/**
 * Has the JVM verify every class in a folder of woven classes. The arguments are the folder and the rest of its path.
 */
public final class Linker {
    private Linker() {}

    public static void main(String[] arguments) throws IOException {
        Path[] path = new Path[arguments.length];
        for (int i = 0; i < path.length; i++) {
            path[i] = Paths.get(arguments[i]);
        }
        Tally tally = new Tally();
        try (Sandbox sandbox = new Sandbox(path)) {
            for (Path file : Folders.files(path[0])) {
                tally.attempt(file.toString(), () -> sandbox.verify(path[0], Collections.singletonList(file)));
            }
        }
        System.out.println(tally.passed + " classes verify");
        System.exit(tally.failed == 0 ? 0 : 1);
    }
}
