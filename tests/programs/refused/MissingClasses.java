import kilim.Pausable;

// remove: MissingClasses$Gone
/** Whether these calls pause cannot be told without the class. */
public class MissingClasses {
    static class Gone {
        static void direct() {}

        void inherited() {}
    }

    static class Heir extends Gone {}

    void callsIt() throws Pausable {
        Gone.direct();
        // ^ error: cannot find class 'MissingClasses$Gone'
        // ^ note: weaving 'MissingClasses' needs it, to tell whether 'MissingClasses$Gone.direct()', which
        // 'MissingClasses.callsIt()' calls, is pausable
        // ^ help: add its jar or folder to -cp or CLASSPATH
    }

    void callsItsHeir(Heir heir) throws Pausable {
        heir.inherited();
        // ^ error: cannot find class 'MissingClasses$Gone'
        // ^ note: weaving 'MissingClasses' needs it, to tell whether 'MissingClasses$Heir.inherited()', which
        // 'MissingClasses.callsItsHeir(MissingClasses$Heir)' calls, is pausable
        // ^ help: add its jar or folder to -cp or CLASSPATH
    }

    void plain() {
        Gone.direct();
    }
}
