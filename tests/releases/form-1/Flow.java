import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import kilim.Continuation;
import kilim.Fiber;
import kilim.Pausable;

/** The program that wrote saves.zip. Its bytecode must never change. */
public class Flow extends Continuation implements Serializable {
    private static final long serialVersionUID = 1;

    private final List<String> done = new ArrayList<>();

    interface Step extends Serializable {
        void take() throws Pausable;
    }

    interface Undo extends Serializable {
        void run();
    }

    void step(String name) throws Pausable {
        done.add(name);
        Fiber.yield();
    }

    void prepare(List<Undo> undo, String order) {
        undo.add(() -> done.add("release:" + order));
        undo.add(() -> done.add("refund:" + order));
    }

    @Override
    public void execute() throws Pausable {
        List<Undo> undo = new ArrayList<>();
        prepare(undo, "o1");
        Step inner = () -> step("inner");
        try {
            switch (Thread.State.valueOf("NEW")) {
            case NEW:
                inner.take();
                break;
            default:
            }
        } finally {
            step("close");
        }
        undo.forEach(Undo::run);
    }

    @Override
    public String toString() {
        return String.join(" ", done);
    }
}
