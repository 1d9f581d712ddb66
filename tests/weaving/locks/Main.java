import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.concurrent.locks.ReentrantLock;

/** Prints a line for each part, to which the runtime's stand-in adds the calls that it gets. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws Exception {
        Path stored = Paths.get("lambdas.ser");
        byte[] written = References.write(References.serializable(new ReentrantLock()));
        if (arguments.length > 0) {
            Files.write(stored, written);
            return;
        }
        System.out.print("helpers:");
        Unbalanced helpers = new Unbalanced();
        helpers.balanced();
        helpers.takes();
        Unbalanced.releases((ReentrantLock) helpers.lock);
        helpers.takesSubclass(new Balanced.Subclass());
        System.out.print("\nreferences:");
        References.run();
        System.out.print("\nserialised:");
        References.use(References.read(written));
        System.out.print("\nserialised before weaving:");
        References.use(References.read(Files.readAllBytes(stored)));
        System.out.print("\ninitialisers:");
        Woven woven = new Woven();
        System.out.print("\nlambdas:");
        woven.runOrThrow();
        woven.runOrThrow();
        System.out.print("\nothers:");
        Woven.callEachMethod(new ReentrantLock());
        System.out.println();
    }
}
