import java.util.Arrays;
import kilim.Pausable;
import probe.Program;

/** Lambdas for interfaces that inherit their method under several descriptors, and for intersections. */
public class LambdaBridges extends Program {
    interface General<T> {
        T get(T value) throws Pausable;
    }

    interface Textual {
        String get(String value) throws Pausable;
    }

    interface Both extends General<String>, Textual {}

    interface Redeclared extends General<String> {
        String get(String value) throws Pausable;
    }

    interface NarrowedToPlain extends Textual {
        String get(String value);
    }

    interface GenericToPlain extends General<String> {
        String get(String value);
    }

    interface Plain {
        String get(String value);
    }

    /** The one method is pausable in one parent and plain in the other. */
    interface Mixed extends Textual, Plain {}

    interface Marker {}

    interface Adapted extends Textual {
        int length(String value) throws Pausable;

        default String get(String value) throws Pausable {
            return "length " + length(value);
        }
    }

    public void execute() throws Pausable {
        Both both = value -> p(value) + " both";
        Redeclared redeclared = value -> p(value) + " redeclared";
        NarrowedToPlain narrowed = value -> value + " narrowed";
        GenericToPlain genericToPlain = value -> value + " generic to plain";
        Mixed mixed = value -> value + " mixed";
        Adapted adapted = value -> p(value.length());
        Textual marked = (Textual & Marker) value -> p(value) + " marked";
        for (Textual each : Arrays.asList(both, narrowed, mixed, adapted, marked, (Both) Program::p)) {
            log(each.get("textual"));
        }
        for (General<String> each : Arrays.asList(both, redeclared, genericToPlain)) {
            log(each.get("general"));
        }
        log(redeclared.get("own") + (marked instanceof Marker) + plainly(narrowed, mixed));
    }

    static String plainly(NarrowedToPlain narrowed, Mixed mixed) {
        return narrowed.get("plain") + ((Plain) mixed).get("plain");
    }
}
