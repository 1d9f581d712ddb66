package words;

import kilim.Generator;
import kilim.Pausable;

/** The words of a text, found as they are asked for. */
public class Words extends Generator<String> {
    private final String text;

    public Words(String text) {
        this.text = text;
    }

    @Override
    public void execute() throws Pausable {
        for (String word : text.split(" ")) {
            this.yield(word);
        }
    }

    public static void main(String[] args) {
        System.out.println(String.join(", ", new Words("warp and weft")));
    }
}
