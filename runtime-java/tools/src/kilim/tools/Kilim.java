package kilim.tools;

import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import kilim.WeavingClassLoader;
import weft.tools.Agent;

/** Runs a program with load-time weaving and no agent: {@code java kilim.tools.Kilim CLASS [ARGUMENT...]}. */
public class Kilim {
    /** The settings of {@link #trampoline(Config, String...)}. */
    public static class Config {
        private final boolean check;
        private final Object example;
        private final WeavingClassLoader.Excludable excludable;

        /**
         * Gathers the settings.
         *
         * @param check true to do nothing if the caller is woven already
         * @param example a class, or an object of one, whose loader can see the program; or null
         * @param excludable the classes to share, unwoven, with that loader; or null
         */
        public Config(boolean check, Object example, WeavingClassLoader.Excludable excludable) {
            this.check = check;
            this.example = example;
            this.excludable = excludable;
        }
    }

    /** Creates an instance, which has no use: every method is static. */
    public Kilim() {}

    /**
     * Runs a class's {@code main}.
     *
     * @param args the class's name, then its arguments
     * @throws Exception whatever the program throws
     */
    public static void main(String[] args) throws Exception {
        if (args.length == 0) {
            System.err.println("usage: java kilim.tools.Kilim CLASS [ARGUMENT...]");
            System.exit(2);
        }
        try {
            run(args[0], "main", Arrays.copyOfRange(args, 1, args.length));
        } catch (InvocationTargetException wrapped) {
            if (wrapped.getCause() instanceof Error) {
                throw(Error) wrapped.getCause();
            }
            throw wrapped.getCause() instanceof Exception ? (Exception) wrapped.getCause() : wrapped;
        }
    }

    /**
     * Calls a method in a new {@link WeavingClassLoader}, which becomes the thread's context class loader.
     *
     * @param className the class's binary name
     * @param method a public static method that takes a {@code String[]}
     * @param args its argument
     * @throws Exception as reflection does, so what the method throws is wrapped
     */
    public static void run(String className, String method, String... args) throws Exception {
        runIn(new WeavingClassLoader(loaderOf(null, className), null), className, method, args);
    }

    /**
     * Runs the calling method again, woven. Make it the first line of {@code main}:
     * {@code if (Kilim.trampoline(true, args)) return;}
     *
     * @param check true to do nothing if the caller is woven already
     * @param args the caller's argument
     * @return true if the program has run and the caller must return; false if the caller should go on
     */
    public static boolean trampoline(boolean check, String... args) {
        return trampoline(new Config(check, null, null), args);
    }

    /**
     * As {@link #trampoline(boolean, String...)}, for a program that another loader holds.
     *
     * @param example a class of the program, or an object of one
     * @param check true to do nothing if the caller is woven already
     * @param args the caller's argument
     * @return true if the caller must return
     */
    public static boolean trampoline(Object example, boolean check, String... args) {
        return trampoline(new Config(check, example, null), args);
    }

    /**
     * As {@link #trampoline(boolean, String...)}, with every setting. It does nothing under the agent.
     *
     * @param config the settings
     * @param args the caller's argument
     * @return true if the caller must return
     * @throws RuntimeException around whatever the program throws
     */
    public static boolean trampoline(Config config, String... args) {
        if (Kilim.class.getClassLoader() instanceof WeavingClassLoader || Agent.isRunning()) {
            return false;
        }
        StackTraceElement caller = caller();
        ClassLoader source = loaderOf(config.example, caller.getClassName());
        try {
            if (config.check && isWoven(Class.forName(caller.getClassName(), false, source))) {
                return false;
            }
            WeavingClassLoader loader = new WeavingClassLoader(source, null);
            loader.exclude(config.excludable == null ? null : new KeepOwn(config.excludable, caller.getClassName()));
            runIn(loader, caller.getClassName(), caller.getMethodName(), args);
            return true;
        } catch (RuntimeException failure) {
            throw failure;
        } catch (Exception failure) {
            throw new RuntimeException(failure);
        }
    }

    /**
     * Tells whether a class is woven. One that the weaver has changed only for its locks is not.
     *
     * @param type the class
     * @return true if it declares the field {@code $isWoven}
     */
    public static boolean isWoven(Class<?> type) {
        try {
            type.getDeclaredField("$isWoven");
            return true;
        } catch (NoSuchFieldException absent) {
            return false;
        }
    }

    /** Never excludes the caller or this class: the second run would not know itself, and would start a third. */
    private static final class KeepOwn implements WeavingClassLoader.Excludable {
        private final WeavingClassLoader.Excludable rule;
        private final String caller;

        KeepOwn(WeavingClassLoader.Excludable rule, String caller) {
            this.rule = rule;
            this.caller = caller;
        }

        @Override
        public boolean check(String name) {
            return !name.equals(caller) && !name.startsWith(Kilim.class.getName()) && rule.check(name);
        }
    }

    private static void runIn(WeavingClassLoader loader, String className, String method, String[] args)
            throws Exception {
        Thread.currentThread().setContextClassLoader(loader);
        loader.run(className, method, args);
    }

    private static StackTraceElement caller() {
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            if (!frame.getClassName().equals(Kilim.class.getName())) {
                return frame;
            }
        }
        throw new IllegalStateException("trampoline cannot find its caller, because this JVM keeps no stack traces");
    }

    private static ClassLoader loaderOf(Object example, String className) {
        if (example != null) {
            return (example instanceof Class ? (Class<?>) example : example.getClass()).getClassLoader();
        }
        ClassLoader own = Kilim.class.getClassLoader();
        boolean seesIt = own.getResource(className.replace('.', '/') + ".class") != null;
        return seesIt ? own : Thread.currentThread().getContextClassLoader();
    }
}
