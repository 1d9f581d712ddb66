import java.io.File;
import java.net.URISyntaxException;

/** Prints what a program can learn of its own jar. */
public final class Whence {
    private Whence() {}

    public static void main(String[] args) throws URISyntaxException {
        Class<?> type = kilim.Fiber.class;
        System.out.println(new File(type.getProtectionDomain().getCodeSource().getLocation().toURI()).getName() + ", "
                           + type.getPackage().getImplementationTitle() + ", "
                           + (type.getResource("Fiber.class") != null));
    }
}
