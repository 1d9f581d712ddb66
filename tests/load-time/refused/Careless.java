/** Calls a pausable method from a plain one, without naming the runtime. */
public class Careless {
    public static void main(String[] args) throws Exception {
        System.out.println("started");
        Waits.briefly();
    }
}

class Waits {
    static void briefly() throws kilim.Pausable {
        kilim.Fiber.yield();
    }
}
