package kilim;

/** Turns the symptoms of missing or mismatched weaving into errors that name the class and the remedy. */
final class WeavingErrors {
    private static final String REMEDY = "Run 'weft -d classes classes' on the folder that holds it after each "
                                         + "compilation, or start the JVM with -javaagent:weft-tools.jar.";
    private static final String PROTOCOL_FIELD = "needsWeftRuntimeProtocol";

    private WeavingErrors() {}

    /** The error for a call to the plain form of a pausable method, which must be on the stack. */
    static Error calledPlainForm() {
        StackTraceElement[] stack = new Throwable().getStackTrace();
        int index = 0;
        while (index < stack.length && isReporting(stack[index])) {
            index++;
        }
        if (index == stack.length) {
            return new Error("a pausable method was called from a class that was not woven. " + REMEDY);
        }
        StackTraceElement callee = stack[index++];
        boolean reflective = false;
        while (index < stack.length && (isReflection(stack[index]) || isBridge(stack[index], callee))) {
            reflective |= isReflection(stack[index++]);
        }
        String method = "pausable method " + callee.getClassName() + "." + callee.getMethodName();
        if (index == stack.length) {
            return new Error(method + " was called from outside a task or continuation");
        }
        String caller = stack[index].getClassName();
        if (reflective) {
            return new Error(caller + " called " + method + " by reflection, so the call was not woven. "
                             + "Use Task.invoke from a pausable method.");
        }
        return new Error("class " + caller + " was not woven, but it calls " + method + ". " + REMEDY);
    }

    /** The error for a direct call of one of the runtime's pausing methods. */
    static Error unwovenCaller(String caller, StackTraceElement callee) {
        return new Error("class " + caller + " was not woven, but it calls pausable method " + callee.getClassName()
                         + "." + callee.getMethodName() + ". " + REMEDY);
    }

    /** The error for a class whose methods need twins and have none. */
    static Error notWoven(Class<?> type) {
        return new Error("class " + type.getName() + " was not woven. " + REMEDY);
    }

    /** Returns a clearer error if {@code failure} shows a class woven for another runtime, else the same one. */
    static Error explain(Error failure) {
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

    private static boolean isReporting(StackTraceElement frame) {
        String name = frame.getClassName();
        return name.equals(WeavingErrors.class.getName())
                || name.startsWith("kilim.") && frame.getMethodName().endsWith("otWoven");
    }

    private static boolean isReflection(StackTraceElement frame) {
        String name = frame.getClassName();
        return name.startsWith("java.lang.reflect.") || name.startsWith("java.lang.invoke.")
                || name.startsWith("jdk.internal.reflect.") || name.startsWith("sun.reflect.");
    }

    /** A woven class reaches a plain form only from a bridge, which has the same name. */
    private static boolean isBridge(StackTraceElement frame, StackTraceElement callee) {
        return frame.getMethodName().equals(callee.getMethodName())
                && (frame.getClassName().equals(callee.getClassName()) || isWoven(frame.getClassName()));
    }

    private static boolean isWoven(String className) {
        try {
            Class.forName(className, false, Thread.currentThread().getContextClassLoader())
                    .getDeclaredField("$isWoven");
            return true;
        } catch (ReflectiveOperationException | LinkageError absent) {
            return false;
        }
    }
}
