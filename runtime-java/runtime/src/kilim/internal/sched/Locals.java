package kilim.internal.sched;

import java.lang.ref.Reference;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import kilim.KilimException;

/**
 * What a job has of its own that libraries look for on the thread: its thread locals and its context class loader. Only
 * the thread that runs the job touches it.
 */
public class Locals {
    /** Whether jobs use their threads' thread locals, as the user may ask where the JVM forbids anything else. */
    public static final boolean ARE_SHARED = "shared".equals(System.getProperty(Locals.PROPERTY));
    /** The context class loader of the runtime's threads, and of a job that has no {@code Locals}. */
    public static final ClassLoader USUAL_LOADER = Locals.class.getClassLoader();

    private static final String PROPERTY = "kilim.Task.threadLocals";
    private static final boolean IS_MISSPELT = !ARE_SHARED && System.getProperty(PROPERTY) != null;

    private ClassLoader loader;
    private Object plain;
    private Object inheritable;
    private int plainSize;

    /** Code that runs with locals of its own. */
    public interface Body<J> {
        /** Runs the job, or only ends it if there is a failure. It does not throw. */
        void run(J job, Throwable failure);

        /** Returns the locals of a job that began without, made now if they are needed; or null. It does not throw. */
        Locals keeper(J job, boolean needed);
    }

    /** Creates locals with no thread locals, and the calling thread's loader. */
    protected Locals() {
        loader = Thread.currentThread().getContextClassLoader();
    }

    /** Throws unless jobs can have thread locals of their own, or need none. */
    public static void requireAccess() {
        if (IS_MISSPELT) {
            throw new KilimException(PROPERTY + " must be 'shared' if it is set, not " + System.getProperty(PROPERTY));
        }
        if (!ARE_SHARED && ThreadMaps.REFUSAL != null) {
            KilimException refusal = new KilimException(
                    "this JVM does not let tasks have thread locals of their own. Start it with --add-opens "
                    + "java.base/java.lang=ALL-UNNAMED (on the module path, java.base/java.lang=kilim), or with "
                    + "-Dkilim.Task.threadLocals=shared to let tasks share those of their threads.");
            refusal.initCause(ThreadMaps.REFUSAL);
            throw refusal;
        }
    }

    /** Runs a job with its locals, which may be null, in place of the thread's own. */
    public static <J> void run(Locals locals, Body<J> body, J job) {
        Seat seat = Seat.own();
        boolean wasLending = seat.isLending;
        boolean isNested = wasLending || seat.worker != null && seat.worker.runningJob() != null;
        seat.isLending = true;
        try {
            run(isNested ? NativeCaches.NONE : seat.caches, locals, body, job);
        } finally {
            seat.isLending = wasLending;
        }
    }

    /** The same for the job that a worker has taken from its pool. It writes nothing that another core might read. */
    public static <J> void run(Worker worker, Locals locals, Body<J> body, J job) {
        run(worker.caches, locals, body, job);
    }

    private static <J> void run(NativeCaches caches, Locals locals, Body<J> body, J job) {
        Thread thread = Thread.currentThread();
        boolean swaps = !ARE_SHARED && ThreadMaps.REFUSAL == null;
        ClassLoader ownLoader = thread.getContextClassLoader();
        Object ownPlain = swaps ? ThreadMaps.get(thread, false) : null;
        Object ownInheritable = swaps ? ThreadMaps.get(thread, true) : null;
        try {
            body.run(job, install(thread, locals, swaps ? caches : null));
            Object plain = swaps ? caches.withdraw(thread, locals == null ? 0 : locals.plainSize) : null;
            Object inheritable = swaps ? ThreadMaps.get(thread, true) : null;
            ClassLoader loader = thread.getContextClassLoader();
            keep(locals != null ? locals
                                : body.keeper(job, plain != null || inheritable != null || loader != USUAL_LOADER),
                    plain, inheritable, loader);
        } finally {
            setLoader(thread, ownLoader);
            if (swaps) {
                ThreadMaps.set(thread, false, ownPlain);
                ThreadMaps.set(thread, true, ownInheritable);
            }
        }
    }

    /** The calling thread's thread locals and their values, for another thread to take on. */
    public static Map<ThreadLocal<?>, Object> snapshot() {
        requireAccess();
        Map<ThreadLocal<?>, Object> all = Collections.emptyMap();
        for (int kind = 0; !ARE_SHARED && kind < 2; kind++) {
            Object map = ThreadMaps.get(Thread.currentThread(), kind == 1);
            for (Reference<?> entry : map == null ? new Reference<?>[ 0 ] : ThreadMaps.entries(map)) {
                Object key = entry == null ? null : entry.get();
                if (key != null && !staysWithThread(key, ThreadMaps.valueOf(entry))) {
                    all = all.isEmpty() ? new IdentityHashMap<>(ThreadMaps.size(map)) : all;
                    all.put((ThreadLocal<?>) key, ThreadMaps.valueOf(entry));
                }
            }
        }
        return all;
    }

    /** Makes on the calling thread the changes that lead from one snapshot to another. */
    @SuppressWarnings("unchecked")
    public static void change(Map<ThreadLocal<?>, Object> before, Map<ThreadLocal<?>, Object> after) {
        for (ThreadLocal<?> key : before.keySet()) {
            if (!after.containsKey(key)) {
                key.remove();
            }
        }
        for (Map.Entry<ThreadLocal<?>, Object> entry : after.entrySet()) {
            if (!before.containsKey(entry.getKey()) || before.get(entry.getKey()) != entry.getValue()) {
                ((ThreadLocal<Object>) entry.getKey()).set(entry.getValue());
            }
        }
    }

    /** The JDK's buffers do, and so does its count of the times that the thread holds a read lock. */
    private static boolean staysWithThread(Object key, Object value) {
        return NativeCaches.isOfJdk(key, value) || key.getClass().getName().startsWith("java.util.concurrent.locks.");
    }

    /** Returns why the job cannot run, or null. */
    private static Throwable install(Thread thread, Locals locals, NativeCaches caches) {
        try {
            setLoader(thread, locals == null ? USUAL_LOADER : locals.loader);
            if (caches != null) {
                ThreadMaps.set(thread, true, locals == null ? null : locals.inheritable);
                caches.install(thread, locals == null ? null : locals.plain);
            } else {
                requireAccess();
            }
            return null;
        } catch (Throwable failure) {
            if (caches != null) {
                caches.install(thread, null); // the job's map may have another thread's buffers
            }
            return failure;
        }
    }

    private static void keep(Locals locals, Object plain, Object inheritable, ClassLoader loader) {
        if (locals == null) {
            return;
        }
        locals.plainSize = ThreadMaps.size(plain);
        if (locals.plain != plain || locals.inheritable != inheritable || locals.loader != loader) {
            locals.plain = plain;
            locals.inheritable = inheritable;
            locals.loader = loader;
        }
    }

    private static void setLoader(Thread thread, ClassLoader loader) {
        if (thread.getContextClassLoader() != loader) {
            thread.setContextClassLoader(loader);
        }
    }
}
