import java.io.File;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import kilim.WeavingClassLoader;

/**
 * Race (agent | loader) FOLDER loads the shop in many child loaders, from several threads at once. It prints each
 * different result, and then waits for the first loader to be collected.
 */
public final class Race {
    private static final String[] FIRST_CLASSES = {"Shop", "Scale", "Doubled", "Inherited", "Quiet", "Shop$Slow"};
    private static final int ROUNDS = 20;

    private Race() {}

    public static void main(String[] args) throws Exception {
        Set<String> results = new TreeSet<>();
        WeakReference<ClassLoader> first = round(args, results);
        for (int round = 1; round < ROUNDS; round++) {
            round(args, results);
        }
        for (int tries = 0; first.get() != null && tries < 100; tries++) {
            System.gc();
        }
        round(args, results); // frees what the weaver kept for the others
        System.out.println(String.join("\n", results) + (first.get() == null ? "" : "\nthe loader has leaked"));
    }

    private static WeakReference<ClassLoader> round(String[] args, Set<String> results) throws Exception {
        ExecutorService threads = Executors.newCachedThreadPool();
        try (URLClassLoader child = new URLClassLoader(new URL[] {new File(args[1]).toURI().toURL()})) {
            ClassLoader loader = args[0].equals("agent") ? child : new WeavingClassLoader(child, null);
            CyclicBarrier start = new CyclicBarrier(FIRST_CLASSES.length);
            List<Future<String>> runs = new ArrayList<>();
            for (String name : FIRST_CLASSES) {
                runs.add(threads.submit(() -> {
                    start.await();
                    Class.forName("shop." + name, true, loader);
                    return (String) loader.loadClass("shop.Shop").getMethod("checkOut").invoke(null);
                }));
            }
            for (Future<String> run : runs) {
                results.add(run.get());
            }
            return new WeakReference<>(loader);
        } finally {
            threads.shutdown();
        }
    }
}
