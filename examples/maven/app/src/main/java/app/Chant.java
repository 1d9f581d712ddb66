package app;

import kilim.Pausable;
import vendor.Repeat;
import words.Words;

/** Pauses inside both libraries. */
public class Chant extends Words {
    @Override
    public void execute() throws Pausable, Exception {
        Repeat.times(2, () -> say("over under"));
    }

    @Override
    protected String spell(String word) {
        return word + "!";
    }

    public static void main(String[] args) {
        System.out.println(String.join(" ", new Chant()));
    }
}
