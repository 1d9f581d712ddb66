package kilim;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import kilim.internal.reflect.Failures;

/** A work-stealing scheduler that cannot pin. It has the same workers as {@link AffineScheduler}. */
public class ForkJoinScheduler extends PooledScheduler {
    /**
     * Creates a scheduler.
     *
     * @param numThreads how many tasks can run at once; 0 or less means {@link #defaultNumberThreads}
     */
    public ForkJoinScheduler(int numThreads) {
        super(numThreads, 0);
    }

    /** Returns false. */
    @Override
    public boolean isPinnable() {
        return false;
    }

    /** Takes {@code [threads] class [args]}, and runs that class's {@code main} with this kind as the default. */
    public static void main(String[] args) throws Exception {
        int first = args.length > 0 && args[0].matches("-?\\d+") ? 1 : 0;
        if (args.length == first) {
            throw new IllegalArgumentException("usage: java kilim.ForkJoinScheduler [threads] class [args]");
        }
        setDefaultScheduler(new ForkJoinScheduler(first == 1 ? Integer.parseInt(args[0]) : 0));
        Method main = Class.forName(args[first], true, Thread.currentThread().getContextClassLoader())
                              .getMethod("main", String[].class);
        main.setAccessible(true);
        try {
            main.invoke(null, (Object) Arrays.copyOfRange(args, first + 1, args.length));
        } catch (InvocationTargetException failure) {
            throw Failures.rethrow(failure.getCause());
        }
    }
}
