package weft.tools;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;

/**
 * The weaver's C core, with the summaries that it keeps for one class loader. They are freed after their owner is
 * collected. Any thread may use it.
 */
final class NativeWeaver extends PhantomReference<Object> {
    private static final ReferenceQueue<Object> COLLECTED = new ReferenceQueue<>();
    /** Keeps each instance reachable until it is queued. The class's lock guards it, and {@link #loaded}. */
    private static final Set<NativeWeaver> LIVE = new HashSet<>();
    private static boolean loaded;
    /** The agent's record of releases, or 0. It is set before the program starts, and never freed. */
    private static volatile long record;

    private final long cache;

    /** What to do with a class, in the order of the library's {@code enum action}. */
    enum Action {
        /** Weaves a class that a loader is defining, unless it is the JDK's, the runtime's or a proxy. */
        LOAD,
        /** Only remembers an excluded class, which may have no class file. */
        LOAD_EXCLUDED,
        /** Makes it the class that its name means from now on. */
        DECLARE,
        /** Weaves any class. */
        WEAVE
    }

    private NativeWeaver(Object owner, long cache) {
        super(owner, COLLECTED);
        this.cache = cache;
    }

    /**
     * The first call loads the native library.
     *
     * @param owner null for ever; or else an object that is reachable during each call, and keeps the parent's so
     * @param parent null, or the weaver that knows the classes which a parent loader has defined
     */
    static synchronized NativeWeaver create(Object owner, NativeWeaver parent) throws IOException {
        loadLibrary();
        for (Reference<?> dead = COLLECTED.poll(); dead != null; dead = COLLECTED.poll()) {
            LIVE.remove(dead);
            freeCache(((NativeWeaver) dead).cache);
        }
        long cache = newCache(parent == null ? 0 : parent.cache);
        if (cache == 0) {
            throw new OutOfMemoryError("native memory for the weaver");
        }
        NativeWeaver weaver = new NativeWeaver(owner, cache);
        LIVE.add(weaver);
        return weaver;
    }

    /**
     * Has every class that is woven as it loads checked against a record of releases, whatever its loader.
     *
     * @throws IOException if the file cannot be read or is broken, or the native library cannot be loaded
     */
    static void useRecord(File file) throws IOException {
        byte[] text;
        try (InputStream in = new FileInputStream(file)) {
            text = Streams.readAll(in);
        }
        loadLibrary();
        Outcome outcome = new Outcome();
        record = readRecord(file.getPath().getBytes(StandardCharsets.UTF_8), text, outcome);
        if (record == 0) {
            throw new IOException(file + " is broken:" + outcome.diagnostics);
        }
    }

    private static synchronized void loadLibrary() throws IOException {
        if (loaded) {
            return;
        }
        if (Platform.IS_WINDOWS) {
            PrivateFolder.removeLeftovers(NativeFile.LIBRARY.file);
        }
        try (PrivateFolder folder = new PrivateFolder()) {
            System.load(NativeFile.LIBRARY.find(folder).toString());
        } catch (UnsatisfiedLinkError failure) {
            throw NativeFile.LIBRARY.cannotRun(failure);
        }
        loaded = true;
    }

    /** False if the class is refused. */
    boolean run(Action action, ClassFiles files, byte[] classFile, Outcome outcome) throws IOException {
        return run(cache, action == Action.LOAD ? record : 0, action.ordinal(), files, classFile, outcome);
    }

    private static native boolean run(long cache, long record, int action, ClassFiles files, byte[] classFile,
            Outcome outcome) throws IOException;

    /** 0 if it is broken. */
    private static native long readRecord(byte[] path, byte[] text, Outcome outcome);

    /** Defines a class in any loader, or with null in the boot loader. */
    static native void define(ClassLoader loader, byte[] classFile);

    private static native long newCache(long parent);

    private static native void freeCache(long cache);
}
