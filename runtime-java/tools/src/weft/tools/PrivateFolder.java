package weft.tools;

import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayDeque;
import java.util.Deque;

/** A temporary folder that no other user can reach or replace. It is made on first use. For one thread. */
final class PrivateFolder implements Closeable {
    private static final int STICKY = 01000;
    private static final int GROUP_WRITE = 020;
    private static final int OTHERS_WRITE = 002;
    private static final int ROOT = 0;
    /** What Linux shows for an owner from outside the user namespace. */
    private static final int ROOT_SEEN_FROM_A_SANDBOX = 65534;

    /** The files, newest first, and then the folder. */
    private final Deque<Path> created = new ArrayDeque<>();

    Path write(String name, byte[] bytes) throws IOException {
        if (created.isEmpty()) {
            create();
        }
        Path file = created.getLast().resolve(name);
        created.push(file);
        try (OutputStream out = new FileOutputStream(file.toFile())) {
            out.write(bytes);
        }
        return file;
    }

    private void create() throws IOException {
        String temporary = System.getProperty("java.io.tmpdir");
        String remedy = ". Name another temporary folder with -Djava.io.tmpdir.";
        // Files.createTempDirectory would start the security providers, which takes longer than the weaving.
        while (created.isEmpty()) {
            try {
                created.push(
                        Files.createDirectory(Paths.get(temporary).toRealPath().resolve("weft-" + System.nanoTime()),
                                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"))));
            } catch (FileAlreadyExistsException taken) {
                continue;
            } catch (IOException failure) {
                throw new IOException("cannot make a folder in " + temporary + " (" + failure + ")" + remedy, failure);
            }
        }
        Path folder = created.getLast();
        Path shared = writableByOthers(folder, Files.getOwner(folder).getName());
        if (shared != null) {
            throw new IOException("will not unpack native code, because other users can write to " + shared + remedy);
        }
    }

    /**
     * The part of a real path through which someone other than the user and root could change its file, or null.
     * A sticky folder such as /tmp protects the folders in it, and a group named for the owner has no one else in it.
     */
    static Path writableByOthers(Path path, String user) throws IOException {
        boolean aboveFolder = false;
        for (Path part = path; part != null; part = part.getParent()) {
            PosixFileAttributes attributes = Files.readAttributes(part, PosixFileAttributes.class);
            String owner = attributes.owner().getName();
            int mode = (Integer) Files.getAttribute(part, "unix:mode");
            boolean shared = (mode & OTHERS_WRITE) != 0
                             || (mode & GROUP_WRITE) != 0 && !attributes.group().getName().equals(owner);
            int uid = (Integer) Files.getAttribute(part, "unix:uid");
            boolean trusted = owner.equals(user) || uid == ROOT || uid == ROOT_SEEN_FROM_A_SANDBOX && aboveFolder;
            if (!trusted || shared && !(aboveFolder && (mode & STICKY) != 0)) {
                return part;
            }
            aboveFolder = attributes.isDirectory();
        }
        return null;
    }

    @Override
    public void close() {
        // On NFS a file in use cannot go yet, which is no reason to fail.
        while (!created.isEmpty()) {
            created.pop().toFile().delete();
        }
    }
}
