import kilim.Pausable;
import probe.Program;

/** Pauses in finally blocks, which old compilers turn into subroutines, nested and left in every way. */
public class FinallyBlocks extends Program {
    public void execute() throws Pausable {
        for (int way = 0; way < 5; way++) {
            try {
                log(leave(way));
                log(nested(way));
            } catch (IllegalStateException e) {
                log(e.getMessage());
            }
            log(overruled(way));
        }
    }

    long leave(int way) throws Pausable {
        long result = 100;
        for (int i = 0; i < 2; i++) {
            try {
                if (way == 0) {
                    return result + p(i);
                } else if (way == 1) {
                    break;
                } else if (way == 2) {
                    continue;
                } else if (way == 3) {
                    fail("thrown");
                }
            } finally {
                result += p(10);
            }
            result *= 2;
        }
        return result;
    }

    static String nested(int way) throws Pausable {
        String path = "";
        try {
            try {
                if (way == 0) {
                    return p("early");
                }
            } finally {
                try {
                    path += way == 1 ? fail("in finally") : p(1);
                } catch (IllegalStateException e) {
                    path += p("c");
                } finally {
                    try {
                        path += p("x");
                    } finally {
                        path += p("y");
                    }
                }
            }
        } finally {
            log(p(path));
        }
        return path;
    }

    static double overruled(int way) throws Pausable {
        while (true) {
            try {
                return way % 2 == 0 ? fail("swallowed") : 0.5;
            } finally {
                if (p(way) < 2) {
                    return p(way);
                }
                break;
            }
        }
        return -1;
    }
}
