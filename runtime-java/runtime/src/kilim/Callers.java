package kilim;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import kilim.internal.stack.ClassCache;

/** Answers questions about the calling thread's stack. Each takes microseconds. */
final class Callers {
    private static final String[] REFLECTION = {
            "java.lang.reflect.", "java.lang.invoke.", "jdk.internal.reflect.", "sun.reflect."};
    /** Parts of the names that the JDK, CGLIB, Spring, Guice, Byte Buddy, Mockito and Hibernate give their classes. */
    private static final String[] GENERATED = {
            "$$", "$Proxy", "$ByteBuddy", "$MockitoMock", "$auxiliary$", "$HibernateProxy", "_ClientProxy"};
    private static final String LAMBDA = "$$Lambda";
    private static final ClassCache<Boolean> MAY_CALL_PLAIN = new ClassCache<>(Callers::isWovenOrGenerated);
    private static final ClassCache<Set<String>> TWIN_NAMES = new ClassCache<>(Callers::twinNames);

    private final StackTraceElement[] frames = new Throwable().getStackTrace();
    /** The frames' classes. Unlike the frames, they include hidden classes and leave out reflection. */
    private final Class<?>[] classes = classes();

    private Callers() {}

    /** Throws if an ordinary class that was not woven has called the plain form that is on top of the stack. */
    static void refuseUnwoven() {
        Callers stack = new Callers();
        int callee = stack.plainForm();
        int caller = stack.callerOf(callee);
        if (caller >= stack.frames.length || isReflection(stack.frames[caller].getClassName())) {
            return;
        }
        String name = stack.callerName(callee, caller);
        int lambda = name.indexOf(LAMBDA);
        name = lambda < 0 ? name : name.substring(0, lambda);
        if (containsAny(name, GENERATED)) {
            return;
        }
        Class<?> type = stack.find(name);
        if (type == null || !MAY_CALL_PLAIN.get(type) && !isNotPausable(type, stack.frames[caller].getMethodName())) {
            throw WeavingErrors.unwovenCaller(name, stack.frames[callee]);
        }
    }

    /** Whether the plain form that is on top of the stack was called, however indirectly, from pausable code. */
    static boolean isInOuterPlainCall() {
        Callers stack = new Callers();
        for (int i = stack.callerOf(stack.plainForm()); i < stack.frames.length; i++) {
            StackTraceElement frame = stack.frames[i];
            Class<?> type = frame.getClassName().startsWith("java") ? null : stack.find(frame.getClassName());
            if (type != null && TWIN_NAMES.get(type).contains(frame.getMethodName())) {
                return true;
            }
        }
        return false;
    }

    /** Whether the nearest driver on the stack is a continuation, and not a task. */
    static boolean isInContinuation() {
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            if (frame.getClassName().equals(TaskRunner.class.getName())) {
                return false;
            }
            if (frame.getClassName().equals(Continuation.class.getName())) {
                return true;
            }
        }
        return false;
    }

    private int plainForm() {
        int index = 0;
        while (index < frames.length - 1 && isEntry(frames[index].getClassName())) {
            index++;
        }
        return index;
    }

    /** Skips bridges, which have the same name in the same class or in another of the runtime's. */
    private int callerOf(int callee) {
        int index = callee + 1;
        while (index < frames.length && frames[index].getMethodName().equals(frames[callee].getMethodName())
                && (frames[index].getClassName().equals(frames[callee].getClassName())
                        || frames[index].getClassName().startsWith("kilim."))) {
            index++;
        }
        return index;
    }

    /** The caller's class, or that of a hidden frame in between: a method reference, or a generated class. */
    private String callerName(int callee, int caller) {
        int index = 0;
        while (index < classes.length && !classes[index].getName().equals(frames[callee].getClassName())) {
            index++;
        }
        index += caller - callee;
        return index < classes.length ? classes[index].getName() : frames[caller].getClassName();
    }

    private Class<?> find(String name) {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        for (Class<?> type : classes) {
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

    private static boolean isEntry(String className) {
        return className.equals(Callers.class.getName()) || className.equals(PlainCalls.class.getName())
                || className.startsWith("kilim.WeftProtocol");
    }

    private static boolean isReflection(String className) {
        for (String prefix : REFLECTION) {
            if (className.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }

    private static boolean containsAny(String name, String[] parts) {
        for (String part : parts) {
            if (name.contains(part)) {
                return true;
            }
        }
        return false;
    }

    /** A class counts as generated if it is dynamic Groovy, or its loader has no file for it. */
    private static boolean isWovenOrGenerated(Class<?> type) {
        for (Class<?> above = type; above != null; above = above.getSuperclass()) {
            for (Class<?> face : above.getInterfaces()) {
                if (face.getName().equals("groovy.lang.GroovyObject")) {
                    return true;
                }
            }
        }
        try {
            type.getDeclaredField("$isWoven");
            return true;
        } catch (NoSuchFieldException | LinkageError absent) {
            return type.getName().startsWith("org.codehaus.groovy.") || hasFile(Callers.class) && !hasFile(type);
        }
    }

    private static boolean hasFile(Class<?> type) {
        return type.getResource("/" + type.getName().replace('.', '/') + ".class") != null;
    }

    private static boolean isNotPausable(Class<?> type, String methodName) {
        for (Method method : methodsOf(type)) {
            if (method.getName().equals(methodName)
                    && Arrays.asList(method.getExceptionTypes()).contains(NotPausable.class)) {
                return true;
            }
        }
        return false;
    }

    private static Set<String> twinNames(Class<?> type) {
        Set<String> names = new HashSet<>();
        for (Method method : methodsOf(type)) {
            Class<?>[] parameters = method.getParameterTypes();
            if (parameters.length > 0 && parameters[parameters.length - 1] == Fiber.class) {
                names.add(method.getName());
            }
        }
        return names;
    }

    private static Method[] methodsOf(Class<?> type) {
        try {
            return type.getDeclaredMethods();
        } catch (LinkageError optionalClassIsMissing) {
            return new Method[0];
        }
    }

    /** Empty where the platform will not say, as on Android. Classes are then looked up by name. */
    private static Class<?>[] classes() {
        try {
            Class<?>[] found = new ClassContext().get();
            return found != null ? found : new Class<?>[ 0 ];
        } catch (LinkageError | SecurityException unavailable) {
            return new Class<?>[ 0 ];
        }
    }

    /** The only way to the stack's classes that Java 8 has. It is never installed. */
    @SuppressWarnings({"removal", "deprecation"})
    private static final class ClassContext extends SecurityManager {
        Class<?>[] get() {
            return getClassContext();
        }
    }
}
