import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import kilim.Continuation;
import kilim.Fiber;
import kilim.Pausable;

/** Pauses through the classes that the JDK generates for proxies and for reflection. */
public class Proxied extends Continuation {
    private static final int ENOUGH_TO_GENERATE_AN_ACCESSOR = 20;

    public interface Step {
        void take() throws Pausable;
    }

    @Override
    public void execute() throws Pausable {
        Step real = () -> Fiber.yield();
        Step proxy = (Step) Proxy.newProxyInstance(Step.class.getClassLoader(), new Class<?>[] {Step.class},
                (Object self, Method method, Object[] args) -> method.invoke(real, args));
        for (int i = 0; i < ENOUGH_TO_GENERATE_AN_ACCESSOR; i++) {
            proxy.take();
        }
    }

    public static void main(String[] args) {
        Proxied proxied = new Proxied();
        int pauses = 0;
        while (!proxied.run()) {
            pauses++;
        }
        System.out.println(pauses + " pauses, " + proxied.ex());
    }
}
