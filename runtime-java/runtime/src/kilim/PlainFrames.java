package kilim;

/** Finds frames that are not woven, such as the one that keeps a pause from reaching its driver. */
final class PlainFrames {
    private static final String[] PLUMBING = {
            "java.lang.reflect.", "java.lang.invoke.", "jdk.internal.reflect.", "sun.reflect.", "kilim."};

    private static final String LAMBDA_COMPANION = "$L_";

    private PlainFrames() {}

    /** The error for a yield on a blocking fiber. */
    static Error cannotPause() {
        StackTraceElement[] stack = new Throwable().getStackTrace();
        int first = skipPlumbing(stack, 0);
        int plainForm = plainFormFrom(stack, first);
        int caller = skipPlumbing(stack, plainForm + 1);
        String frame = caller < stack.length ? stack[caller].toString() : "the JVM";
        String callee = "a pausable method";
        if (plainForm >= first) {
            String owner = stack[plainForm].getClassName();
            callee =
                    (owner.contains(LAMBDA_COMPANION) ? "a lambda's " : owner + ".") + stack[plainForm].getMethodName();
            frame += proxyFrom(stack, caller, stack[plainForm].getMethodName());
        }
        return new Error("cannot yield beneath " + frame + ", which is not woven and calls " + callee
                         + " as a plain method. That frame cannot pause, so the yield cannot reach its driver. "
                         + "Make the call from woven code with no proxy or reflection in between, "
                         + "or weave the class if that step was left out.");
    }

    /** Whether Mockito has called into the runtime. */
    static boolean isCalledByMockito() {
        StackTraceElement[] stack = new Throwable().getStackTrace();
        int caller = skipPlumbing(stack, 0);
        return caller < stack.length && stack[caller].getClassName().startsWith("org.mockito.");
    }

    private static int skipPlumbing(StackTraceElement[] stack, int from) {
        int index = from;
        while (index < stack.length && isPlumbing(stack[index].getClassName())) {
            index++;
        }
        return index;
    }

    private static boolean isPlumbing(String className) {
        for (String prefix : PLUMBING) {
            if (className.startsWith(prefix)) {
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
