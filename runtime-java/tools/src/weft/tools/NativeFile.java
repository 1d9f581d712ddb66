package weft.tools;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;

/** The native code that this jar carries, for the platform that it was built on. */
enum NativeFile {
    COMMAND("weft", "weft.command", "bin/weft"),
    LIBRARY("libweft-jni.so", "weft.library", "lib/weft/libweft-jni.so");

    private final String file;
    /** The system property that names a file to use in place of the jar's. */
    private final String property;
    private final String installedAs;

    NativeFile(String file, String property, String installedAs) {
        this.file = file;
        this.property = property;
        this.installedAs = installedAs;
    }

    /** A copy that no other user can change. It may be in {@code folder}, and so last only until that is closed. */
    Path find(PrivateFolder folder) throws IOException {
        String named = System.getProperty(property);
        if (named != null) {
            if (!Files.isRegularFile(Paths.get(named))) {
                throw new IOException("-D" + property + " names " + named + ", which is not a file");
            }
            Path path = Paths.get(named).toRealPath();
            Path shared = PrivateFolder.writableByOthers(path, System.getProperty("user.name"));
            if (shared != null) {
                throw new IOException("will not run " + path + ", because other users can write to " + shared
                                      + ". Install Weft elsewhere, or take that permission away.");
            }
            return path;
        }
        String platform = (System.getProperty("os.name") + "-" + System.getProperty("os.arch")).replace(" ", "");
        InputStream packed = NativeFile.class.getResourceAsStream("native/" + platform + "/" + file);
        if (packed == null) {
            throw new IOException("this weft-tools.jar has no " + file + " for " + platform
                                  + ". Build Weft on this platform, then use its jar or " + propertyHint() + ".");
        }
        Path copy = folder.write(file, ClassFiles.readAndClose(packed));
        if (!copy.toFile().setExecutable(true)) {
            throw new IOException("cannot make " + copy + " executable");
        }
        return copy;
    }

    /** The error for a file that was found but that the system would not run. */
    IOException cannotRun(Throwable cause) {
        return new IOException(
                "cannot run " + file + ": " + cause.getMessage()
                        + ". If the temporary folder forbids programs, name another with -Djava.io.tmpdir. "
                        + "Otherwise install Weft on this machine and " + propertyHint() + ".",
                cause);
    }

    private String propertyHint() {
        return "pass -D" + property + "=PREFIX/" + installedAs;
    }
}
