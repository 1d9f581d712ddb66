package words;

import static org.junit.Assert.assertEquals;

import kilim.Pausable;
import org.junit.Test;

public class WordsTest {
    @Test
    public void pausesAfterEachWord() {
        Words words = new Words() {
            @Override
            public void execute() throws Pausable {
                say("one two");
            }
        };
        assertEquals("one", words.next());
        assertEquals("two", words.next());
    }
}
