import java.io.NotSerializableException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import kilim.Generator;
import kilim.Pausable;
import kilim.Task;

/** Runs the classes of protocol-2.jar from code of today's protocol. Their own main method looks at their frames. */
public class SecondDriver extends Generator<String> {
    /** Its state is a spare when the stored classes pause, and they reuse it. */
    private void pauseOnce(String word) throws Pausable {
        this.yield("before");
        word.length();
    }

    @Override
    public void execute() throws Pausable {
        pauseOnce(toString());
        yieldAll(new Second());
    }

    private static void expectRefusal(Class<?> type, Callable<?> attempt) {
        try {
            attempt.call();
        } catch (Exception refusal) {
            if (type.isInstance(refusal) && refusal.getMessage().matches(".*Second.*older release.*Weave it again.*")) {
                return;
            }
            throw new AssertionError(refusal);
        }
        throw new AssertionError("there was no " + type.getName());
    }

    public static void main(String[] args) throws Pausable, Exception {
        List<Object> log = new ArrayList<>();
        Second second = new Second();
        log.add(second.next());
        expectRefusal(IllegalStateException.class, second::pausedStack);
        expectRefusal(IllegalStateException.class, second::pausedFrames);
        expectRefusal(NotSerializableException.class, second::saveStack);
        expectRefusal(CloneNotSupportedException.class, () -> second.copy(each -> each));
        second.forEach(log::add);

        SecondDriver mixed = new SecondDriver();
        mixed.next();
        mixed.next();
        expectRefusal(IllegalStateException.class, mixed::pausedStack);

        Second.Step slow = n -> {
            Task.sleep(n);
            return "slept";
        };
        Second.Step advised =
                (Second.Step) Proxy.newProxyInstance(Second.class.getClassLoader(), new Class<?>[] {Second.Step.class},
                        (proxy, method, arguments) -> "<" + method.invoke(slow, arguments) + ">");
        log.add(Task.spawn(() -> Second.underLock(advised)).joinValue());
        Pausable.Spawn<String> shipped = () -> slow.apply(1);
        log.add(Pausable.Spawn.class.getMethod("execute").invoke(shipped));
        System.out.println(log);
    }
}
