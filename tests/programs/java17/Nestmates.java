import kilim.Pausable;
import probe.Program;
import probe.Step;

/** Private interface methods, nestmate calls and local records, reached through lambdas and references. */
public class Nestmates extends Program {
    interface Greeter {
        private static String word() throws Pausable {
            return p("hello ");
        }

        private String name(int n) throws Pausable {
            return word() + p(n);
        }

        default String greet() throws Pausable, Exception {
            Pausable.Pfun<Integer, String, RuntimeException> bound = this::name;
            Pausable.Spawn<String> shared = Greeter::word;
            return bound.apply(1) + shared.execute();
        }
    }

    static class Base {
        private long secret(int count, long amount) throws Pausable {
            return p(count) + amount;
        }
    }

    static class Derived extends Base implements Greeter {
        long secret(int count, long amount) {
            return -1;
        }

        String name(int n) {
            return "no override";
        }
    }

    public void execute() throws Pausable, Exception {
        record Pair(int count, long amount) {
            long with(Step step) throws Pausable {
                return step.apply(count, amount);
            }
        }
        Base base = new Derived();
        Greeter greeter = new Derived();
        log(new Pair(p(1), p(2L)).with(base::secret) + " " + base.secret(3, 4) + greeter.greet() + greeter.name(5));
    }
}
