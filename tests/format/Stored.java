import java.io.Serializable;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import kilim.Continuation;
import kilim.Fiber;
import kilim.Generator;
import kilim.Mailbox;
import kilim.Pausable;
import kilim.Task;

/**
 * The source of protocol-1.jar, which was made once, with 'javac --release 8' and 'weft -o', and must never be made
 * again. It uses everything that woven code can ask of the runtime.
 */
public class Stored extends Continuation {
    static final List<Object> LOG = new ArrayList<>();

    interface Step extends Serializable {
        long apply(int n) throws Pausable;
    }

    static int twice(int n) throws Pausable {
        Fiber.yield();
        Fiber.yield();
        return n * 2;
    }

    static void fail() throws Pausable {
        Fiber.yield();
        Fiber.yield();
        throw new IllegalStateException("thrown");
    }

    /** Needs a state class that the runtime does not ship. */
    static double mix(float a, float b, double c, double d, double e, String text) throws Pausable {
        return twice(text.length()) + a + b + c + d + e + text.length();
    }

    @Override
    public void execute() throws Pausable {
        Step step = Stored::twice;
        String name = "kept" + LOG.size();
        try {
            LOG.add(step.apply(21));
            fail();
        } catch (IllegalStateException e) {
            LOG.add(name + " " + e.getMessage());
        }
        LOG.add(mix(1, 2, 3, 4, 5, name));
    }

    public static void main(String[] args) throws Exception {
        Stored stored = new Stored();
        int pauses = 0;
        while (!stored.run()) {
            pauses++;
        }
        LOG.add(pauses);
        for (String word : new Generator<String>() {
                 @Override
                 public void execute() throws Pausable {
                     this.yield("generated");
                 }
             }) {
            LOG.add(word);
        }
        Mailbox<String> box = new Mailbox<>();
        Task<?> task = Task.spawn(() -> box.get() + (Task.getCurrentTask() != null));
        box.putb("task ");
        LOG.add(task.joinb().result);
        try {
            Stored.class.getDeclaredMethod("twice", int.class).invoke(null, 1);
        } catch (InvocationTargetException e) {
            LOG.add(e.getCause().getMessage().contains("twice"));
        }
        System.out.println(LOG);
    }
}
