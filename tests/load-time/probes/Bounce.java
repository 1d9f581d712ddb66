import kilim.Pausable;
import kilim.WeavingClassLoader;
import kilim.tools.Kilim;

/** Bounce FORM uses one form of trampoline, and prints what the second run sees. */
final class Bounce {
    private static int runs;

    private Bounce() {}

    public static final class Shared {
        public static int runs;

        private Shared() {}
    }

    static void marker() throws Pausable {}

    public static void main(String[] args) {
        runs++;
        Shared.runs++;
        if (args[0].equals("example") ? Kilim.trampoline(new Bounce(), false, args)
                : args[0].equals("exclude")
                        ? Kilim.trampoline(new Kilim.Config(false, null, name -> name.startsWith("Bounce")), args)
                        : Kilim.trampoline(args[0].equals("check"), args)) {
            return;
        }
        if (args[0].equals("throw")) {
            throw new IllegalStateException("from the program");
        }
        ClassLoader loader = Bounce.class.getClassLoader();
        System.out.println("woven=" + Kilim.isWoven(Bounce.class) + " again=" + (loader instanceof WeavingClassLoader)
                           + " context=" + (Thread.currentThread().getContextClassLoader() == loader) + " own=" + runs
                           + " shared=" + Shared.runs);
    }
}
