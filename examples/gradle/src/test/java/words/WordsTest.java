package words;

import static org.junit.Assert.assertEquals;

import kilim.Pausable;
import org.junit.Test;

public class WordsTest {
    @Test
    public void aSubclassCanPauseToo() {
        Words signed = new Words("yours truly") {
            @Override
            public void execute() throws Pausable {
                super.execute();
                this.yield("Weft");
            }
        };
        assertEquals("yours/truly/Weft", String.join("/", signed));
    }
}
