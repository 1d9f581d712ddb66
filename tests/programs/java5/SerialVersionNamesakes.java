import java.io.ObjectStreamClass;
import java.io.Serializable;
import kilim.Pausable;
import probe.Program;

/** Serialization ignores a serialVersionUID that is not static and final. The class must still load and work. */
public class SerialVersionNamesakes extends Program {
    static class NotStatic implements Serializable {
        final long serialVersionUID = 1;

        long work() throws Pausable {
            return p(serialVersionUID);
        }
    }

    static class Narrow implements Serializable {
        static final int serialVersionUID = 2;

        long work() throws Pausable {
            return p(serialVersionUID);
        }
    }

    public void execute() throws Pausable {
        log(new NotStatic().work() + new Narrow().work());
        log(ObjectStreamClass.lookup(Narrow.class).getSerialVersionUID());
    }
}
