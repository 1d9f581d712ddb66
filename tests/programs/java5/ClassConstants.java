import java.util.Arrays;
import kilim.Pausable;
import probe.Box;
import probe.Program;

/** Constants of every kind stay live across a pause, in locals and on the stack. */
public class ClassConstants extends Program {
    public void execute() throws Pausable {
        Class<?> type = String[].class;
        Object text = "interned";
        CharSequence sequence = "sequence";
        long big = Long.MIN_VALUE;
        char letter = '\u8000';
        // Enough constants that the last needs ldc_w.
        // repeat 260: log("constant #");
        float last = 1.25f;
        for (int i = 0; i < 2; i++) {
            log(Arrays.asList(int.class, Box.class, "on the stack", 40000, -2L, 0.5, p(i)));
            log(type + " " + text.equals("interned") + sequence.length() + big + (int) letter + last);
        }
    }
}
