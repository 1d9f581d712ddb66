import kilim.Pausable;

/** Callers of a plain method cannot pause, so nothing pausable may stand in for it. */
public class Overrides {
    static class Base {
        public Object work() throws Exception {
            return null;
            // ^ note: 'Overrides$Base.work()' is not pausable, so its callers cannot pause
            // ^ note: 'Overrides$Base.work()' is not pausable, so its callers cannot pause
        }
    }

    static class Direct extends Base {
        public Object work() throws Pausable {
            return null;
            // ^ error: 'Overrides$Direct.work()' is pausable but overrides a method that is not
            // ^ help: add 'throws Pausable' to 'Overrides$Base.work()', or rename 'Overrides$Direct.work()'
        }
    }

    static class ThroughBridge extends Base {
        public String work() throws Pausable {
            return null;
            // ^ error: 'Overrides$ThroughBridge.work()' is pausable but overrides a method that is not
            // ^ help: add 'throws Pausable' to 'Overrides$Base.work()', or rename 'Overrides$ThroughBridge.work()'
        }
    }
}
