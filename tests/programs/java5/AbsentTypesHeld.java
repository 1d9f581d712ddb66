import kilim.Pausable;
import probe.Program;

// remove: AbsentTypesHeld$Gone
/** Null passes through a pause as a class that is absent, which a cast must not try to load. */
public class AbsentTypesHeld extends Program {
    static class Gone {}

    static Gone none() {
        return null;
    }

    static int use(Gone gone, Gone[] more, int n) {
        return n;
    }

    public void execute() throws Pausable {
        Gone gone = none();
        Gone[] more = null;
        log(use(gone, more, p(1)) + use(gone, more, p(2)));
    }
}
