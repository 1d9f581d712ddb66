import java.math.BigInteger;
import kilim.Generator;
import kilim.Pausable;

/** An endless sequence, written as a plain loop. It computes only the elements that are asked for. */
public class Fibonacci extends Generator<BigInteger> {
    @Override
    public void execute() throws Pausable {
        BigInteger current = BigInteger.ZERO;
        BigInteger next = BigInteger.ONE;
        while (true) {
            this.yield(current);
            BigInteger sum = current.add(next);
            current = next;
            next = sum;
        }
    }

    /** Prints the first ten numbers, and the hundredth. */
    public static void main(String[] args) {
        int index = 0;
        for (BigInteger number : new Fibonacci()) {
            if (index < 10 || index == 100) {
                System.out.println("fib(" + index + ") = " + number);
            }
            if (index++ == 100) {
                break;
            }
        }
    }
}
