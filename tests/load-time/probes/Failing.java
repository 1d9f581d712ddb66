import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;

/** Failing FOLDER loads the shop with a loader that throws on the look-ups that only the native weaver makes. */
public final class Failing extends URLClassLoader {
    private Failing(URL folder) {
        super(new URL[] {folder});
    }

    @Override
    public URL getResource(String name) {
        if (name.startsWith("kilim/S_")) {
            throw new IllegalStateException("the disk is on fire");
        }
        return super.getResource(name);
    }

    public static void main(String[] args) throws Exception {
        try (Failing loader = new Failing(new File(args[0]).toURI().toURL())) {
            loader.loadClass("shop.Shop");
        }
    }
}
