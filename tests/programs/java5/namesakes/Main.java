package namesakes;

import kilim.Pausable;
import namesakes.far.Middle;
import probe.Program;

/** A package-private method is overridden from its own package only, even by way of another. */
public class Main extends Program {
    public static class Top {
        String pausing() throws Pausable {
            return p("top");
        }

        String plain() {
            return "plain top";
        }

        String reachedAgain() throws Pausable {
            return p("top");
        }
    }

    static class Bottom extends Middle {
        String reachedAgain() {
            return "bottom";
        }
    }

    public void execute() throws Pausable {
        for (Top top : new Top[] {new Middle(), new Bottom()}) {
            log(top.pausing() + top.plain() + top.reachedAgain());
        }
        log(new Middle().pausing() + new Middle().plain());
    }
}
