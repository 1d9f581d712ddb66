package probe;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.Random;
import java.util.function.Function;
import kilim.Continuation;
import kilim.Fiber;
import kilim.Pausable;

/**
 * The base of every test program. A program overrides {@code execute()}, wraps values in {@code p(...)} wherever it may
 * pause, and reports with {@code log(...)}. Its log must not depend on whether it is woven, or on when it pauses.
 */
public abstract class Program extends Continuation implements Function<String, String> {
    private static final StringBuilder LOG = new StringBuilder();
    private static String schedule;
    private static Random random;
    private static int probes;
    private static int yields;
    private static int logLengthAtYield;
    private static int fuel;

    /**
     * Runs the program and returns its log. It is "unwoven", or woven and pausing "never", "always" or "randomly". With
     * "saving" and "cloning" it pauses always and is copied each time, and either the copy or the original goes on.
     * With "moving" it pauses always, and {@link #successor} must be overridden to say what goes on.
     */
    @Override
    public final String apply(String when) {
        schedule = when;
        random = new Random(getClass().getName().hashCode());
        probes = 0;
        yields = 0;
        fuel = 40;
        LOG.setLength(0);
        Exception failure = woven() ? drive() : callDirectly();
        if (failure != null) {
            throw new AssertionError("the program threw " + failure, failure);
        }
        check(LOG.length() > 0, "the program logs nothing");
        String log = wholeLog();
        afterRun(log);
        return log;
    }

    private static String wholeLog() {
        return LOG + "probes: " + probes;
    }

    /** Called on the instance that began a run, once that has ended. */
    protected void afterRun(String log) {}

    /** Called on the driver's side of every pause. */
    protected void whilePaused() {}

    private Exception drive() {
        int pauses = 0;
        Program current = this;
        while (!current.run()) {
            check(++pauses == yields, "a pause without a yield, or a yield without a pause");
            check(LOG.length() == logLengthAtYield, "code ran while the stack was being saved");
            current.whilePaused();
            current = current.successor(schedule, random);
        }
        check(pauses == yields, "a yield did not pause");
        return current.ex();
    }

    private static boolean isCopied() {
        return schedule.equals("saving") || schedule.equals("cloning") || schedule.equals("moving");
    }

    /** Returns an action that puts the log and the counters back as they are now. */
    protected static Runnable bookmark() {
        String log = LOG.toString();
        int probesThen = probes;
        int fuelThen = fuel;
        return () -> {
            LOG.replace(0, LOG.length(), log);
            logLengthAtYield = log.length();
            probes = probesThen;
            fuel = fuelThen;
        };
    }

    /** Runs a paused copy to its end with no more pauses, and returns the log. */
    protected final String finish() {
        String interrupted = schedule;
        schedule = "never";
        check(run(), "a pause without a yield");
        schedule = interrupted;
        if (ex() != null) {
            throw new AssertionError("the copy threw " + ex(), ex());
        }
        return wholeLog();
    }

    /** Returns what goes on from this pause: this, or a copy. */
    protected Program successor(String when, Random choices) {
        if (!isCopied()) {
            return this;
        }
        try {
            Program copy = (Program) (when.equals("cloning") ? clone() : restored());
            return choices.nextInt(4) == 0 ? this : copy;
        } catch (IOException | ClassNotFoundException | CloneNotSupportedException failure) {
            throw new AssertionError(failure);
        }
    }

    private Object restored() throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(this);
        }
        return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }

    /** By reflection, because a plain method may not call a pausable one. */
    private Exception callDirectly() {
        try {
            getClass().getMethod("execute").invoke(this);
            return null;
        } catch (ReflectiveOperationException failure) {
            return failure;
        }
    }

    public static boolean woven() {
        return !schedule.equals("unwoven");
    }

    /** For programs that call {@code Fiber.yield()} themselves: they must do so exactly when this is true. */
    public static boolean due() {
        probes++;
        return schedule.equals("always") || isCopied() ? noteYield() : dueAgain();
    }

    private static boolean dueAgain() {
        return schedule.equals("randomly") && random.nextBoolean() && noteYield();
    }

    private static boolean noteYield() {
        yields++;
        logLengthAtYield = LOG.length();
        return true;
    }

    /** Pauses as the schedule says: not at all, once, or several times. */
    public static void p() throws Pausable {
        for (boolean pause = due(); pause; pause = dueAgain()) {
            Fiber.yield();
            check(LOG.length() == logLengthAtYield, "code ran while the stack was being restored");
        }
    }

    public static boolean p(boolean value) throws Pausable {
        p();
        return value;
    }

    public static byte p(byte value) throws Pausable {
        p();
        return value;
    }

    public static char p(char value) throws Pausable {
        p();
        return value;
    }

    public static short p(short value) throws Pausable {
        p();
        return value;
    }

    public static int p(int value) throws Pausable {
        p();
        return value;
    }

    public static long p(long value) throws Pausable {
        p();
        return value;
    }

    public static float p(float value) throws Pausable {
        p();
        return value;
    }

    public static double p(double value) throws Pausable {
        p();
        return value;
    }

    public static String p(String value) throws Pausable {
        p();
        return value;
    }

    public static <T> T p(T value) throws Pausable {
        p();
        return value;
    }

    /** Pauses, then throws an {@code IllegalStateException}. */
    public static int fail(String message) throws Pausable {
        p();
        throw new IllegalStateException(message);
    }

    public static void log(Object value) {
        LOG.append(probes).append(": ").append(value).append('\n');
    }

    public static void log(long value) {
        log(Long.toString(value));
    }

    public static void log(double value) {
        log(value + "/" + Long.toHexString(Double.doubleToLongBits(value)));
    }

    public static void log(boolean value) {
        log(String.valueOf(value));
    }

    public static void check(boolean condition, String complaint) {
        if (!condition) {
            throw new AssertionError(complaint);
        }
    }

    /** True for the first few dozen calls, which bounds loops and recursion. */
    public static boolean fuel() {
        return fuel-- > 0;
    }
}
