package namesakes.far;

import kilim.Pausable;
import namesakes.Main;
import probe.Program;

/** Neither method overrides anything. */
public class Middle extends Main.Top {
    public String pausing() {
        return "plain middle";
    }

    public String plain() throws Pausable {
        return Program.p("pausing middle");
    }
}
