// ^ note: 'InheritedOverride$Plain.work()' is not pausable, so its callers cannot pause
import kilim.Pausable;

/** The class that brings the two methods together declares neither. */
public class InheritedOverride {
    interface Plain {
        void work() throws Exception;
    }

    static class Pausing {
        public void work() throws Pausable {
            return;
        }
    }

    static class Joins extends Pausing implements Plain {}
    // ^ error: 'InheritedOverride$Joins' inherits the pausable 'InheritedOverride$Pausing.work()' to implement a method
    // that is not
    // ^ help: add 'throws Pausable' to 'InheritedOverride$Plain.work()', or rename 'InheritedOverride$Pausing.work()'
}
