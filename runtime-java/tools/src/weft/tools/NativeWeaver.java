package weft.tools;

import java.io.IOException;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.HashSet;
import java.util.Set;

/**
 * The weaver's C core, with the summaries that it keeps for one class loader. They are freed after the loader is
 * collected. Any thread may use it.
 */
final class NativeWeaver extends PhantomReference<ClassLoader> {
    private static final ReferenceQueue<ClassLoader> COLLECTED = new ReferenceQueue<>();
    /** Keeps each instance reachable until it is queued. The class's lock guards it, and {@link #loaded}. */
    private static final Set<NativeWeaver> LIVE = new HashSet<>();
    private static boolean loaded;

    private final long cache;

    private NativeWeaver(ClassLoader loader, long cache) {
        super(loader, COLLECTED);
        this.cache = cache;
    }

    /** The first call loads the native library. */
    static synchronized NativeWeaver create(ClassLoader loader) throws IOException {
        if (!loaded) {
            loadLibrary();
            loaded = true;
        }
        for (Reference<?> dead = COLLECTED.poll(); dead != null; dead = COLLECTED.poll()) {
            LIVE.remove(dead);
            freeCache(((NativeWeaver) dead).cache);
        }
        long cache = newCache();
        if (cache == 0) {
            throw new OutOfMemoryError("native memory for the weaver");
        }
        NativeWeaver weaver = new NativeWeaver(loader, cache);
        LIVE.add(weaver);
        return weaver;
    }

    private static void loadLibrary() throws IOException {
        try (PrivateFolder folder = new PrivateFolder()) {
            System.load(NativeFile.LIBRARY.find(folder).toString());
        } catch (UnsatisfiedLinkError failure) {
            throw NativeFile.LIBRARY.cannotRun(failure);
        }
    }

    /** False if the class is refused. An excluded class gets warnings at most. */
    boolean weave(ClassFiles files, String name, byte[] classFile, boolean excluded, Outcome outcome)
            throws IOException {
        return weave(cache, files, name, classFile, excluded, outcome);
    }

    private static native boolean weave(long cache, ClassFiles files, String name, byte[] classFile, boolean excluded,
            Outcome outcome) throws IOException;

    /** Defines a class in any loader. */
    static native void define(ClassLoader loader, byte[] classFile);

    private static native long newCache();

    private static native void freeCache(long cache);
}
