package harness;

/** Counts checks and prints those that fail. */
final class Tally {
    private static final int FRAMES_SHOWN = 4;
    private static final int LINES_SHOWN = 12;
    int passed;
    int failed;

    interface Check {
        void run() throws Exception;
    }

    boolean attempt(String name, Check check) {
        try {
            check.run();
            passed++;
            return true;
        } catch (Exception | Error failure) {
            failed++;
            System.out.println("FAIL " + name);
            describe(failure);
            return false;
        }
    }

    private static void describe(Throwable failure) {
        String[] lines = failure.toString().split("\n");
        for (int i = 0; i < Math.min(lines.length, LINES_SHOWN); i++) {
            System.out.println("    " + lines[i]);
        }
        if (failure.getCause() != null) {
            describe(failure.getCause());
            return;
        }
        StackTraceElement[] stack = failure.getStackTrace();
        for (int i = 0; i < Math.min(stack.length, FRAMES_SHOWN) && !stack[i].toString().startsWith("harness."); i++) {
            System.out.println("        at " + stack[i]);
        }
    }

    void exit() {
        System.out.println(passed + " passed, " + failed + " failed");
        System.exit(failed == 0 && passed > 0 ? 0 : 1);
    }
}
