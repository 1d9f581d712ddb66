package kilim.internal.reflect;

import java.lang.reflect.Method;
import java.util.Arrays;
import kilim.NotPausable;

/** Turns the symptoms of missing or mismatched weaving into errors that name the class and the remedy. */
public final class WeavingErrors {
    private static final String REMEDY = "Run 'weft -d classes classes' on the folder that holds it after each "
                                         + "compilation, or start the JVM with -javaagent:weft-tools.jar.";
    private static final String PROTOCOL_FIELD = "needsWeftRuntimeProtocol";
    private static final String LAMBDA_COMPANION = "$L_";
    /** Parts of the names that the JDK, CGLIB, Spring, Guice, Byte Buddy, Mockito and Hibernate give their classes. */
    private static final String[] GENERATED = {
            "$$", "$Proxy", "$ByteBuddy", "$MockitoMock", "$auxiliary$", "$HibernateProxy", "_ClientProxy"};
    private static final ClassCache<Boolean> MAY_CALL_PLAIN = new ClassCache<>(WeavingErrors::isWovenOrGenerated);

    private WeavingErrors() {}

    /** Throws if an ordinary class that was not woven has called the plain form that {@code entry} serves. */
    public static void refuseUnwovenCaller(Class<?> entry) {
        Trace trace = new Trace();
        int callee = trace.plainForm(entry);
        int caller = trace.callerOf(callee);
        if (caller >= trace.frames.length || trace.skipPlumbing(caller, false) != caller) {
            return;
        }
        String name = trace.callerName(callee, caller);
        for (String part : GENERATED) {
            if (name.contains(part)) {
                return;
            }
        }
        Class<?> type = trace.find(name);
        if (type == null || !MAY_CALL_PLAIN.get(type) && !isNotPausable(type, trace.frames[caller].getMethodName())) {
            throw unwovenCaller(name, trace.frames[callee]);
        }
    }

    /** The error for a call of a plain form that cannot block, which has called {@code entry}. */
    public static Error calledPlainForm(Class<?> entry) {
        Trace trace = new Trace();
        int callee = trace.plainForm(entry);
        int direct = trace.callerOf(callee);
        int caller = trace.skipPlumbing(direct, false);
        if (caller >= trace.frames.length) {
            return new Error(describe(trace.frames[callee]) + " was called from outside a task or continuation");
        }
        String name = trace.frames[caller].getClassName();
        return caller == direct ? unwovenCaller(name, trace.frames[callee])
                                : new Error(name + " called " + describe(trace.frames[callee])
                                            + " by reflection, so the call was not woven. "
                                            + "Use Task.invoke from a pausable method.");
    }

    /** The error for a yield beneath a plain form. It names the frame that keeps the yield from its driver. */
    public static Error cannotYield() {
        return new Error("cannot yield " + beneath(new Trace(), 0)
                         + ". That frame cannot pause, so the yield cannot reach its driver. "
                         + "Make the call from woven code with no proxy or reflection in between, "
                         + "or weave the class if that step was left out.");
    }

    /** Whether a plain form is among the frames from an index on. */
    public static boolean hasPlainForm(Trace trace, int from) {
        int first = trace.skipPlumbing(from, true);
        return plainFormFrom(trace.frames, first) >= first;
    }

    /** Names the innermost frame, from an index on, that has called a pausable method without being woven. */
    public static String beneath(Trace trace, int from) {
        StackTraceElement[] stack = trace.frames;
        int first = trace.skipPlumbing(from, true);
        int plainForm = plainFormFrom(stack, first);
        int caller = trace.skipPlumbing(plainForm + 1, true);
        String frame = caller < stack.length ? stack[caller].toString() : "the JVM";
        String callee = "a pausable method";
        if (plainForm >= first) {
            String owner = stack[plainForm].getClassName();
            callee =
                    (owner.contains(LAMBDA_COMPANION) ? "a lambda's " : owner + ".") + stack[plainForm].getMethodName();
            frame += proxyFrom(stack, caller, stack[plainForm].getMethodName());
        }
        return "beneath " + frame + ", which is not woven and calls " + callee + " as a plain method";
    }

    /** The error for a class whose methods need twins and have none. */
    public static Error notWoven(Class<?> type) {
        return new Error("class " + type.getName() + " was not woven. " + REMEDY);
    }

    /** Returns a clearer error if {@code failure} shows a class woven for another runtime, else the same one. */
    public static Throwable explain(Throwable failure) {
        if (!(failure instanceof NoSuchFieldError) || failure.getMessage() == null) {
            return failure;
        }
        StackTraceElement[] stack = failure.getStackTrace();
        String culprit = stack.length == 0 ? "a class" : "class " + stack[0].getClassName();
        String message = failure.getMessage();
        if (message.contains(PROTOCOL_FIELD)) {
            return new LinkageError(
                    culprit + " was woven for another version of Weft's runtime. "
                            + "Use the weft-runtime.jar that came with the weaver, or recompile and weave it again.",
                    failure);
        }
        // Older JVMs give the field's name alone.
        if (message.equals("pc") || message.contains("kilim.Fiber") && message.endsWith(" pc'")) {
            return new LinkageError(
                    culprit + " was woven for Kilim's runtime, and this is Weft's. "
                            + "Recompile it and weave it with weft, with weft-runtime.jar on the class path.",
                    failure);
        }
        return failure;
    }

    private static Error unwovenCaller(String caller, StackTraceElement callee) {
        return new Error("class " + caller + " was not woven, but it calls " + describe(callee) + ". " + REMEDY);
    }

    private static String describe(StackTraceElement callee) {
        return "pausable method " + callee.getClassName() + "." + callee.getMethodName();
    }

    /** A class counts as generated if it is dynamic Groovy, or its loader has no file for it. */
    private static boolean isWovenOrGenerated(Class<?> type) {
        for (Class<?> above : Receivers.supertypes(type)) {
            if (above.getName().equals("groovy.lang.GroovyObject")) {
                return true;
            }
        }
        return Receivers.isWoven(type) || type.getName().startsWith("org.codehaus.groovy.")
                || hasFile(Trace.class) && !hasFile(type);
    }

    private static boolean hasFile(Class<?> type) {
        return type.getResource("/" + type.getName().replace('.', '/') + ".class") != null;
    }

    private static boolean isNotPausable(Class<?> type, String methodName) {
        for (Method method : Trace.methodsOf(type)) {
            if (method.getName().equals(methodName)
                    && Arrays.asList(method.getExceptionTypes()).contains(NotPausable.class)) {
                return true;
            }
        }
        return false;
    }

    /** A plain form has no lines, and calls its twin or a lambda. Without one, it was the runtime's own. */
    private static int plainFormFrom(StackTraceElement[] stack, int first) {
        for (int index = first + 1; index < stack.length; index++) {
            StackTraceElement frame = stack[index];
            StackTraceElement callee = stack[index - 1];
            boolean callsTwin = frame.getMethodName().equals(callee.getMethodName())
                                && frame.getClassName().equals(callee.getClassName());
            if (frame.getLineNumber() == -1 && (callsTwin || callee.getMethodName().startsWith("lambda$"))) {
                return index;
            }
        }
        return first - 1;
    }

    /** Interceptors lie between a proxy and its target, and only the proxy means something to the user. */
    private static String proxyFrom(StackTraceElement[] stack, int caller, String methodName) {
        for (int index = caller; index < stack.length; index++) {
            if (stack[index].getMethodName().equals(methodName) && stack[index].getLineNumber() == -1) {
                return index == caller ? "" : " (under " + stack[index].getClassName() + "." + methodName + ")";
            }
        }
        return "";
    }
}
