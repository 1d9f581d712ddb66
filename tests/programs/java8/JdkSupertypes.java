import java.util.ArrayList;
import java.util.Iterator;
import java.util.concurrent.Callable;
import kilim.Pausable;
import probe.Program;

/** Pausable interfaces that share methods with the classes and interfaces of the JDK. */
public class JdkSupertypes extends Program {
    interface Cursor extends Iterator<String> {
        String fetch() throws Pausable;

        default boolean hasNext() {
            return false;
        }

        default String next() {
            return "plain";
        }

        boolean equals(Object other);
    }

    interface Runs {
        void run() throws Pausable;
    }

    interface Calls<T> {
        T call() throws Pausable, Exception;
    }

    interface Sizes {
        int size() throws Pausable;

        boolean add(String text) throws Pausable;
    }

    /** The JDK's class implements the pausable methods, one through a bridge. */
    static class Names extends ArrayList<String> implements Sizes {}

    interface Hashes {
        String name() throws Pausable;
    }

    /** Enum.name is final. */
    enum Colour implements Hashes { RED }

    interface PlainFirst extends Runnable, Runs {}

    public void execute() throws Pausable, Exception {
        Cursor cursor = () -> p("fetched");
        log(cursor.fetch() + cursor.next() + cursor.equals(cursor));
        Sizes names = new Names();
        log(names.add(p("one")) + " " + names.size() + ((Hashes) Colour.RED).name());
        PlainFirst both = () -> log("both");
        ((Runs) both).run();
        ((Runnable) both).run();
        Runnable plain = () -> log("plain");
        Runs viaReference = plain::run;
        viaReference.run();
        Runs intersection = (Runs & Runnable) () -> log("intersection");
        intersection.run();
        ((Runnable) intersection).run();
        Callable<String> callable = () -> "called";
        Calls<String> calls = callable::call;
        log(calls.call());
    }
}
