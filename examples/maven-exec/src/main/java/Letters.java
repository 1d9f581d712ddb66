import kilim.Generator;
import kilim.Pausable;

/** The first letters of the alphabet. */
public class Letters extends Generator<String> {
    @Override
    public void execute() throws Pausable {
        for (char letter = 'a'; letter <= 'c'; letter++) {
            this.yield(String.valueOf(letter));
        }
    }

    public static void main(String[] args) {
        System.out.println(String.join(", ", new Letters()));
    }
}
