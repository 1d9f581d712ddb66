package weft.tools;

import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Picks out the classes of one loader that the weaver must see, so that a program with nothing to weave never loads
 * the native library. Any thread may use it.
 *
 * <p>Searching for {@code kilim/Pausable} would not do: a class that never says it can override a pausable method,
 * call one, or implement one with a lambda. In each case it uses that method's name, and so this goes by names alone.
 * It may pass a class that turns out to need nothing; the weaver makes every real decision.
 */
final class Screen {
    private static final Map<String, Boolean> NONE = Collections.emptyMap();

    /** For each class, the names of its pausable methods, inherited too, and whether any of that name is unwoven. */
    private final Map<String, Map<String, Boolean>> pausableNames = new ConcurrentHashMap<>();

    /** An excluded class can only earn a warning about its overrides, so its calls are not looked at. */
    boolean mayNeedWeaver(Outline outline, ClassFiles files, boolean excluded) throws IOException {
        // What is woven can only be out of date, against a class that has been compiled again since.
        boolean woven = outline.isWoven();
        Map<String, Boolean> own = collect(outline, files, new HashSet<String>());
        pausableNames.put(outline.name(), own);
        if (!own.isEmpty()) {
            for (String method : outline.methods(false)) {
                if (matters(own, method, woven)) {
                    return true;
                }
            }
            // A method inherited from one supertype can implement that of another.
            if (outline.supertypes().size() > 1 && (!woven || own.containsValue(true))) {
                return true;
            }
        }
        if (excluded) {
            return false;
        }
        for (Outline.Reference reference : outline.references()) {
            if (matters(lookUp(reference.owner, files, null), reference.method, woven)) {
                return true;
            }
        }
        return false;
    }

    private static boolean matters(Map<String, Boolean> names, String method, boolean onlyUnwoven) {
        Boolean unwoven = names.get(method);
        return unwoven != null && (unwoven || !onlyUnwoven);
    }

    /** {@code entered} is null, or the classes that this search has met, which ends it in a cyclic hierarchy. */
    private Map<String, Boolean> lookUp(String name, ClassFiles files, Set<String> entered) throws IOException {
        Map<String, Boolean> names = name.startsWith("java/") ? NONE : pausableNames.get(name);
        if (names != null) {
            return names;
        }
        Set<String> met = entered == null ? new HashSet<String>() : entered;
        byte[] bytes = met.add(name) ? files.read(name) : null;
        if (bytes == null) {
            return NONE;
        }
        Outline outline = Outline.of(bytes);
        names = outline == null ? NONE : collect(outline, files, met);
        pausableNames.put(name, names);
        return names;
    }

    private Map<String, Boolean> collect(Outline outline, ClassFiles files, Set<String> entered) throws IOException {
        Map<String, Boolean> names = new HashMap<>();
        for (String supertype : outline.supertypes()) {
            for (Map.Entry<String, Boolean> inherited : lookUp(supertype, files, entered).entrySet()) {
                add(names, inherited.getKey(), inherited.getValue());
            }
        }
        List<String> declared = outline.methods(true);
        boolean unwoven = !declared.isEmpty() && !outline.isWoven() && !files.isInRuntime(outline.name());
        for (String method : declared) {
            add(names, method, unwoven);
        }
        return names.isEmpty() ? NONE : names;
    }

    private static void add(Map<String, Boolean> names, String method, boolean unwoven) {
        if (unwoven || !names.containsKey(method)) {
            names.put(method, unwoven);
        }
    }
}
