package protectedaccess.base;

import kilim.Pausable;
import probe.Program;

public class Base {
    protected int field = 1;

    protected int work(int n) throws Pausable {
        return Program.p(n) + field;
    }

    protected static int shared() throws Pausable {
        return Program.p(100);
    }
}
