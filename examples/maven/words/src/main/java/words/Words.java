package words;

import kilim.Generator;
import kilim.Pausable;

/** A generator that can give out a text word by word. */
public abstract class Words extends Generator<String> {
    protected void say(String text) throws Pausable {
        for (String word : text.split(" ")) {
            this.yield(spell(word));
        }
    }

    protected String spell(String word) {
        return word;
    }
}
