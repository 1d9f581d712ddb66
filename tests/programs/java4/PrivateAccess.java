import kilim.Pausable;
import probe.Program;

/** Before Java 11, nested classes reach private members through static accessors. */
public class PrivateAccess extends Program {
    private long secret = 3;

    static class Base {
        protected String greet() throws Pausable {
            return p("base");
        }

        private String hidden() throws Pausable {
            return p("private in base");
        }
    }

    static class Derived extends Base {
        private Derived(int n) {}

        protected String greet() throws Pausable {
            return new Object() {
                String viaOuter() throws Pausable {
                    return Derived.super.greet() + p(" from inside");
                }
            }.viaOuter();
        }

        String hidden() {
            return "no override";
        }
    }

    class Inner {
        private long peek() throws Pausable {
            return secret += twice(secret);
        }
    }

    private long twice(long n) throws Pausable {
        return p(n) * 2;
    }

    public void execute() throws Pausable {
        log(new Inner().peek());
        Derived derived = new Derived(p(1));
        log(derived.greet() + ((Base) derived).hidden() + derived.hidden());
    }
}
