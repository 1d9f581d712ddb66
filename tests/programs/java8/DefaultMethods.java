import java.util.Arrays;
import kilim.Pausable;
import probe.Program;

/** Defaults are selected as the JVM selects them: a class first, then the most specific interface. */
public class DefaultMethods extends Program {
    interface Top {
        default String who() throws Pausable {
            return p("top");
        }
    }

    interface Left extends Top {
        default String who() throws Pausable {
            return "left of " + Top.super.who();
        }
    }

    interface Right extends Top {}

    interface PlainDefault extends Top {
        default String who() {
            return "plain default";
        }
    }

    interface AbstractAgain extends Top {
        String who() throws Pausable;
    }

    interface Unrelated {
        String who() throws Pausable;
    }

    static class Outsider {
        public String who() {
            return "outsider";
        }
    }

    static class FinalOutsider {
        public final String who() {
            return "final outsider";
        }
    }

    static class Diamond implements Right, Left {}

    static class ViaPlain implements Right, PlainDefault {}

    static class ClassWins extends Outsider implements Left {}

    static class FinalWins extends FinalOutsider implements Left {}

    static class OverridesInherited extends ClassWins {
        public String who() {
            return "below " + super.who();
        }
    }

    /** Two abstract methods are no conflict, and must not become one when their twins get bodies. */
    interface TwoAbstract extends AbstractAgain, Unrelated {}

    abstract static class Undecided implements AbstractAgain, Unrelated {}

    static class Decided extends Undecided {
        public String who() throws Pausable {
            return p("decided");
        }
    }

    static class Chooses implements Left, Unrelated {
        public String who() throws Pausable {
            return "chose " + Left.super.who();
        }
    }

    public void execute() throws Pausable {
        AbstractAgain again = () -> p("lambda");
        TwoAbstract two = () -> p("two");
        for (Top top : Arrays.asList(new Diamond(), new ViaPlain(), new ClassWins(), new FinalWins(),
                     new OverridesInherited(), new Decided(), new Chooses(), again, two)) {
            log(top.who());
        }
        Undecided undecided = new Decided();
        log(undecided.who() + two.who() + ((Unrelated) two).who() + new Diamond().who() + new ViaPlain().who());
    }
}
