import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Paths;

/** Swap CLASS FILE replaces a class of the running shop, as a debugger does after an edit. It is its own agent. */
public final class Swap {
    private static Instrumentation instrumentation;

    private Swap() {}

    public static void premain(String options, Instrumentation given) {
        instrumentation = given;
    }

    public static void main(String[] args) throws Exception {
        Class<?> shop = Class.forName("shop.Shop");
        shop.getMethod("checkOut").invoke(null);
        byte[] edited = Files.readAllBytes(Paths.get(args[1]));
        instrumentation.redefineClasses(new ClassDefinition(Class.forName(args[0]), edited));
        System.out.println(shop.getMethod("checkOut").invoke(null));
    }
}
