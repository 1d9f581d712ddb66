package kilim.internal.reflect;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The one reader of stack traces. Each question takes microseconds, so the runtime asks only to word an error, to
 * describe a task, or about a plain form, which cannot tell it who called. Index 0 is the innermost frame.
 */
public final class Trace {
    private static final String[] REFLECTION = {
            "java.lang.reflect.", "java.lang.invoke.", "jdk.internal.reflect.", "sun.reflect."};
    private static final String RUNTIME = "kilim.";
    private static final String LAMBDA = "$$Lambda";
    private static final ClassCache<Set<String>> TWIN_NAMES = new ClassCache<>(Trace::twinNames);

    final StackTraceElement[] frames;
    /** The classes on the calling thread's stack, once needed. They include hidden classes and leave out reflection. */
    private Class<?>[] classes;

    /** Takes the calling thread's trace. */
    public Trace() {
        this(new Throwable().getStackTrace());
    }

    /** Reads a trace that has been taken. */
    public Trace(StackTraceElement[] frames) {
        this.frames = frames;
    }

    /** Whether the frame is the runtime's own. */
    public static boolean isRuntime(StackTraceElement frame) {
        return frame.getClassName().startsWith(RUNTIME);
    }

    /** Whether the frame is of a lambda's class, which only some kinds of trace show. */
    public static boolean isHidden(StackTraceElement frame) {
        return frame.getClassName().contains(LAMBDA) || frame.getClassName().contains("$$ExternalSyntheticLambda");
    }

    /** The index of the first frame of a class, at or after another. The length if there is none. */
    public int indexOf(Class<?> type, int from) {
        int index = from;
        while (index < frames.length && !isIn(index, type)) {
            index++;
        }
        return index;
    }

    /** The same for a frame that is, or is not, the runtime's. */
    public int indexOfRuntime(boolean wanted, int from) {
        int index = from;
        while (index < frames.length && isRuntime(frames[index]) != wanted) {
            index++;
        }
        return index;
    }

    /** The index of the first frame, at or after another, that is neither the runtime's nor the JDK's. */
    public int indexOfUsers(int from) {
        int index = from;
        while (index < frames.length && frames[index].getClassName().matches("(kilim|java|jdk|sun)\\..*")) {
            index++;
        }
        return index;
    }

    /** Whether there is such a frame, and it is of that class. */
    public boolean isIn(int index, Class<?> type) {
        return index >= 0 && index < frames.length && frames[index].getClassName().equals(type.getName());
    }

    /** The frames from one index up to another, less the hidden ones. */
    public StackTraceElement[] visible(int start, int end) {
        List<StackTraceElement> kept = new ArrayList<>();
        for (int i = start; i < end; i++) {
            if (!isHidden(frames[i])) {
                kept.add(frames[i]);
            }
        }
        return kept.toArray(new StackTraceElement[0]);
    }

    /** The frames of a task from an index on, without those of the runner that called it. */
    public StackTraceElement[] upTo(Class<?> runner, int start) {
        int end = indexOf(runner, start);
        while (end > start && isRuntime(frames[end - 1])) {
            end--;
        }
        return visible(start, end);
    }

    /** Whether the plain form that {@code entry} serves was called, however indirectly, from pausable code. */
    public boolean isInOuterPlainCall(Class<?> entry) {
        for (int index = callerOf(plainForm(entry)); index < frames.length; index++) {
            Class<?> type = find(frames[index].getClassName());
            if (type != null && TWIN_NAMES.get(type).contains(frames[index].getMethodName())) {
                return true;
            }
        }
        return false;
    }

    /** The plain form that has called a class, directly or through the protocol, which has called this package. */
    int plainForm(Class<?> entry) {
        int index = indexOf(entry, 0);
        while (isIn(index, entry) || index < frames.length && frames[index].getClassName().startsWith("kilim.WeftP")) {
            index++;
        }
        return Math.min(index, frames.length - 1);
    }

    /** Skips bridges, which have the same name, and lie in the same class or in another that is woven. */
    int callerOf(int callee) {
        int index = callee + 1;
        while (index < frames.length && frames[index].getMethodName().equals(frames[callee].getMethodName())
                && (frames[index].getClassName().equals(frames[callee].getClassName()) || isWoven(index))) {
            index++;
        }
        return index;
    }

    /** The class that makes a call. For a method reference, which has a hidden frame, it is the one that holds it. */
    String callerName(int callee, int caller) {
        Class<?>[] all = classes();
        int index = 0;
        while (index < all.length && !all[index].getName().equals(frames[callee].getClassName())) {
            index++;
        }
        index += caller - callee;
        String name = index < all.length ? all[index].getName() : frames[caller].getClassName();
        return name.contains(LAMBDA) ? name.substring(0, name.indexOf(LAMBDA)) : name;
    }

    /** The first frame from an index on that is not of reflection, nor the runtime's if that is to be skipped too. */
    int skipPlumbing(int from, boolean runtimeToo) {
        int index = from;
        while (index < frames.length && (isReflection(index) || runtimeToo && isRuntime(frames[index]))) {
            index++;
        }
        return index;
    }

    /** A class that has a frame on the calling thread's stack, or null. */
    Class<?> find(String name) {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        for (Class<?> type : classes()) {
            if (type.getName().equals(name)) {
                return type;
            }
            if (type.getName().startsWith(name) && type.getName().startsWith(LAMBDA, name.length())) {
                loader = type.getClassLoader();
            }
        }
        try {
            return Class.forName(name, false, loader);
        } catch (ClassNotFoundException | LinkageError absent) {
            return null;
        }
    }

    /** None if one of them names a class that is absent, which hides them all from reflection. */
    public static Method[] methodsOf(Class<?> type) {
        try {
            return type.getDeclaredMethods();
        } catch (LinkageError optionalClassIsMissing) {
            return new Method[0];
        }
    }

    private boolean isWoven(int index) {
        Class<?> type = isRuntime(frames[index]) ? null : find(frames[index].getClassName());
        return type == null ? isRuntime(frames[index]) : Receivers.isWoven(type);
    }

    private boolean isReflection(int index) {
        for (String prefix : REFLECTION) {
            if (frames[index].getClassName().startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }

    private static Set<String> twinNames(Class<?> type) {
        Set<String> names = new HashSet<>();
        for (Method method : methodsOf(type)) {
            if (Receivers.takesFiber(method)) {
                names.add(method.getName());
            }
        }
        return names;
    }

    /** Empty where the platform will not say, as on Android. Classes are then looked up by name. */
    private Class<?>[] classes() {
        try {
            classes = classes != null ? classes : new ClassContext().get();
        } catch (LinkageError | SecurityException ignored) {
            // There are none to be had.
        }
        return classes != null ? classes : new Class<?>[ 0 ];
    }

    /** The only way to the stack's classes that Java 8 has. It is never installed. */
    @SuppressWarnings({"removal", "deprecation"})
    private static final class ClassContext extends SecurityManager {
        Class<?>[] get() {
            return getClassContext();
        }
    }
}
