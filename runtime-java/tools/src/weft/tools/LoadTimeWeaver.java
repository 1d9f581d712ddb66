package weft.tools;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

/**
 * Weaves the classes of one loader as it defines them. It does not keep the loader alive, so each call names it.
 * Any thread may use it, and it holds no lock while the loader's code runs.
 */
final class LoadTimeWeaver {
    private final Screen screen = new Screen();
    private final ConcurrentMap<String, String> origins = new ConcurrentHashMap<>();
    private NativeWeaver core;

    /**
     * Returns the woven class, with its state classes defined, or null if it stays as it is.
     *
     * @throws LinkageError if the class is refused or the weaver cannot run
     */
    byte[] weave(ClassLoader loader, byte[] classFile, boolean excluded) {
        ClassFiles files = classFiles(loader);
        String name = "a class";
        try {
            if (!files.hasRuntime()) {
                return null;
            }
            Outline outline = Outline.of(classFile);
            if (outline == null) {
                return null; // the JVM will say what is wrong with it
            }
            name = outline.name();
            boolean wanted = screen.mayNeedWeaver(outline, files, excluded);
            if (!wanted || files.isInRuntime(name) || isPlumbing(outline) && !files.has(name)) {
                return null;
            }
            return runWeaver(loader, name, classFile, excluded);
        } catch (IOException failure) {
            throw new LinkageError(cannotWeave(name) + " " + failure.getMessage(), failure);
        }
    }

    ClassFiles classFiles(ClassLoader loader) {
        return new ClassFiles(loader, origins);
    }

    /**
     * Whether a class looks like a proxy or an accessor made at run time. Those pass calls on, twins included, and
     * ahead-of-time weaving never sees them either.
     */
    private static boolean isPlumbing(Outline outline) {
        String name = outline.name();
        return outline.isSynthetic() || name.contains("$$") || name.contains("/reflect/Generated")
                || outline.supertypes().contains("java/lang/reflect/Proxy");
    }

    private byte[] runWeaver(ClassLoader loader, String name, byte[] classFile, boolean excluded) throws IOException {
        ClassFiles files = classFiles(loader);
        Outcome outcome = new Outcome();
        if (!core(loader).weave(files, name, classFile, excluded, outcome)) {
            throw new LinkageError(cannotWeave(name) + outcome.diagnostics);
        }
        if (outcome.diagnostics.length() > 0) {
            System.err.println(outcome.diagnostics.substring(1));
        }
        for (Map.Entry<String, byte[]> state : outcome.stateClasses.entrySet()) {
            if (!files.has(state.getKey())) {
                defineOnce(loader, state.getValue());
            }
        }
        return outcome.wovenClass;
    }

    /** Equal names mean equal bytes, so it does not matter which class, thread or parent loader came first. */
    private static void defineOnce(ClassLoader loader, byte[] stateClass) {
        try {
            NativeWeaver.define(loader, stateClass);
        } catch (LinkageError failure) {
            boolean duplicate = failure.getClass() == LinkageError.class;
            if (!duplicate) {
                throw failure;
            }
        }
    }

    private synchronized NativeWeaver core(ClassLoader loader) throws IOException {
        if (core == null) {
            core = NativeWeaver.create(loader);
        }
        return core;
    }

    private static String cannotWeave(String name) {
        return "Weft cannot weave " + name.replace('/', '.') + ":";
    }
}
