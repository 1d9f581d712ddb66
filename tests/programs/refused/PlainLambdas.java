import java.util.concurrent.Callable;
import kilim.Pausable;

/** A lambda is pausable only if its interface's method is. */
public class PlainLambdas {
    static String pausing() throws Pausable {
        return "";
        // ^ note: 'PlainLambdas.pausing()' is pausable
        // ^ note: 'PlainLambdas.pausing()' is pausable
    }

    void body() throws Pausable {
        Callable<String> plain = () -> pausing();
        // ^ error: a lambda in 'PlainLambdas.body()' calls a pausable method but is not pausable
        // ^ help: 'Callable.call()' is not pausable: use a functional interface whose method declares 'throws Pausable'
    }

    void reference() {
        Callable<String> plain = PlainLambdas::pausing;
        // ^ error: 'PlainLambdas.reference()' passes a reference to a pausable method as 'Callable.call()', which is
        // not pausable
        // ^ help: use a functional interface whose method declares 'throws Pausable'
    }
}
