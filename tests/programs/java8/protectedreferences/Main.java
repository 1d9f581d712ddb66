package protectedreferences;

import kilim.Pausable;
import probe.Program;
import protectedreferences.base.Base;

/** Method references and lambdas whose targets or types are out of an adapter's plain reach. */
public class Main extends Program {
    interface Maker {
        Object make() throws Pausable;
    }

    interface Mapper<A> {
        Object map(A value) throws Pausable;
    }

    static class Derived extends Base {
        private Derived() {}

        String all() throws Pausable {
            Maker bound = this::pausing;
            Maker plain = this::plain;
            Maker shared = Base::shared;
            Mapper<Derived> unbound = Derived::pausing;
            Maker cloned = this::clone;
            return bound.make() + " " + plain.make() + shared.make() + unbound.map(this) + (cloned.make() != this);
        }
    }

    public void execute() throws Pausable {
        Maker constructor = Derived::new;
        log(((Derived) constructor.make()).all());
        Maker hiddenResult = Base::hidden;
        Mapper<Base.Shown> inheritedFromHidden = Base.Shown::name;
        Mapper<StringBuilder> inheritedInJdk = StringBuilder::length;
        log(hiddenResult.make() + " " + inheritedFromHidden.map(new Base.Shown())
                + inheritedInJdk.map(new StringBuilder()));
    }
}
