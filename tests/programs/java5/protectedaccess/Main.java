package protectedaccess;

import kilim.Pausable;
import probe.Program;
import protectedaccess.base.Base;

/** The verifier lets a protected member be used only on a value of the caller's own type. */
public class Main extends Program {
    static class Derived extends Base implements Cloneable {
        int use(Derived other) throws Pausable, CloneNotSupportedException {
            other.field += p(2);
            Derived copy = (Derived) p(other).clone();
            return other.work(p(1)) + copy.work(copy.field) + super.work(3) + shared();
        }
    }

    public void execute() throws Pausable, Exception {
        log(new Derived().use(new Derived()));
        int[] numbers = {1};
        p();
        log(numbers.clone()[p(0)]);
    }
}
