import kilim.Pausable;
import probe.Program;

/** A bridge is as pausable as the method that it calls, whatever else has the same name. */
public class Bridges extends Program {
    interface Converter<A, B> {
        B convert(A value) throws Pausable;
    }

    static class Length implements Converter<String, Integer> {
        public Integer convert(String value) throws Pausable {
            return p(value.length());
        }

        public Integer convert(Integer unrelated) {
            return -1;
        }
    }

    static class PlainLength implements Converter<String, Integer> {
        public Integer convert(String value) {
            return value.length() * 10;
        }

        public Integer convert(Long unrelated) throws Pausable {
            return p(-2);
        }
    }

    static class Outsider {
        public Integer convert(String value) throws Pausable {
            return p(77);
        }
    }

    static class Inherits extends Outsider implements Converter<String, Integer> {}

    static class Overrides extends Inherits {
        public Integer convert(String value) throws Pausable {
            return super.convert(value) + p(1);
        }
    }

    static class Sorted implements Comparable<Sorted> {
        public int compareTo(Sorted other) {
            return 4;
        }

        public int compareTo(String other) throws Pausable {
            return p(5);
        }
    }

    static class Wide {
        Object get() throws Pausable {
            return p("object");
        }
    }

    static class Narrow extends Wide {
        CharSequence get() throws Pausable {
            return p("sequence of ") + super.get();
        }
    }

    static class Narrowest extends Narrow {
        String get() {
            return "plain";
        }
    }

    static class Hidden {
        public long shown(long n) throws Pausable {
            return p(n);
        }
    }

    /** A public class gets a bridge to each public method of a superclass that is not. */
    public static class Visible extends Hidden {}

    public void execute() throws Pausable {
        use(new Length());
        use(new PlainLength());
        use(new Inherits());
        use(new Overrides());
        Comparable<Sorted> sorted = new Sorted();
        log(sorted.compareTo(null) + new Sorted().compareTo("") + new PlainLength().convert(1L));
        for (Wide each : new Wide[] {new Wide(), new Narrow(), new Narrowest()}) {
            log(each.get());
        }
        log(((Narrow) new Narrowest()).get() + " " + new Visible().shown(6));
    }

    static void use(Converter<String, Integer> converter) throws Pausable {
        log(converter.convert("four"));
    }
}
