import kilim.Pausable;
import probe.Program;

/** Once a plain method overrides a pausable one, calls through either type reach the lowest override. */
public class PlainInTheMiddle extends Program {
    interface Named {
        String name() throws Pausable;
    }

    static class Top {
        public String name() throws Pausable {
            return p("top");
        }
    }

    static class Middle extends Top {
        public synchronized String name() {
            return "middle " + Thread.holdsLock(this);
        }
    }

    static class Bottom extends Middle {
        public String name() {
            return "bottom of " + super.name();
        }
    }

    abstract static class AbstractPlain extends Top { public abstract String name(); }

    static class Concrete extends AbstractPlain {
        public String name() {
            return "concrete";
        }
    }

    static class LateInterface extends Bottom implements Named {}

    static class WidenedAccess extends Narrow {
        public int count() {
            return 2;
        }
    }

    static class Narrow {
        int count() throws Pausable {
            return p(1);
        }

        static String hidden() throws Pausable {
            return p("pausing static");
        }
    }

    static class Hides extends Narrow {
        static String hidden() {
            return "plain static";
        }
    }

    static class Native extends Top { public native String name(); }

    static class NativePausable { native void call() throws Pausable; }

    public void execute() throws Pausable {
        for (Top top : new Top[] {new Top(), new Middle(), new Bottom(), new Concrete(), new LateInterface()}) {
            log(top.name());
        }
        log(((Named) new LateInterface()).name() + ((Narrow) new WidenedAccess()).count());
        log(Narrow.hidden() + Hides.hidden());
        try {
            ((Top) new Native()).name();
        } catch (UnsatisfiedLinkError e) {
            log("no native code");
        }
    }
}
