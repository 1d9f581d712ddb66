package kilim.internal.sched;

import java.lang.reflect.Method;

/**
 * Reads how much processor time a thread has used. It finds the JDK's way late, since that takes long, and by
 * reflection, since Android has none. Only the monitor touches it.
 */
final class CpuClock {
    /** A class of the JDK that ran out of memory in its initialiser would be lost to the program too. */
    private static final long ROOM_TO_LOAD = 4 << 20;

    private boolean isLoaded;
    private Object threads;
    private Method read;

    /** In nanoseconds, or -1 if the JVM does not say. */
    @SuppressWarnings("deprecation") // its successor needs Java 19
    long of(Thread thread) {
        Runtime runtime = Runtime.getRuntime();
        try {
            if (!isLoaded && runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory() > ROOM_TO_LOAD) {
                isLoaded = true;
                threads = Class.forName("java.lang.management.ManagementFactory")
                                  .getMethod("getThreadMXBean")
                                  .invoke(null);
                read = Class.forName("java.lang.management.ThreadMXBean").getMethod("getThreadCpuTime", long.class);
            }
            return read == null ? -1 : (Long) read.invoke(threads, thread.getId());
        } catch (ReflectiveOperationException | LinkageError unsupported) {
            return -1;
        }
    }
}
