package kilim.internal.sched;

import java.lang.reflect.Method;

/** Reads how much processor time a thread has used. It is loaded late, and by reflection, since Android has no way. */
final class CpuClock {
    private static final Object THREADS;
    private static final Method READ;

    static {
        Object threads = null;
        Method read = null;
        try {
            threads = Class.forName("java.lang.management.ManagementFactory").getMethod("getThreadMXBean").invoke(null);
            read = Class.forName("java.lang.management.ThreadMXBean").getMethod("getThreadCpuTime", long.class);
        } catch (ReflectiveOperationException ignored) {
            // Each reading says so.
        }
        THREADS = threads;
        READ = read;
    }

    private CpuClock() {}

    /** In nanoseconds, or -1 if the JVM does not say. */
    @SuppressWarnings("deprecation") // its successor needs Java 19
    static long of(Thread thread) {
        try {
            return READ == null ? -1 : (Long) READ.invoke(THREADS, thread.getId());
        } catch (ReflectiveOperationException unsupported) {
            return -1;
        }
    }
}
