package continuations;

import static continuations.Programs.assertContains;
import static continuations.Programs.listOf;
import static continuations.Saves.read;
import static continuations.Saves.savedAtEveryStep;
import static continuations.Saves.started;
import static continuations.Saves.write;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;

import continuations.Saves.Script;
import java.io.NotSerializableException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Consumer;
import kilim.Pausable;
import org.junit.Before;
import org.junit.Test;

/** Objects that belong to a static field, though it does not hold them itself or a frame does not. */
@SuppressWarnings("serial")
public class SavedStaticsTest {
    private static final List<Step> STEPS = new ArrayList<>();
    private static final Step[][] GRID = {{new Step()}, {new Step(), new Step()}};
    private static final Map<String, List<Step>> BY_NAME = new HashMap<>();
    private static final Set<Step> HASHED = new HashSet<>();
    private static final Step[][] ROWS = {{}, {new Step()}};
    private static final Set<Step> ORDERED = new CopyOnWriteArraySet<>();
    private static final Map<String, Step> SORTED = new ConcurrentSkipListMap<>();
    private static List<Object> ledger;

    /** It is not serialisable, so a save that tried to copy one would fail. */
    static final class Step {
        int runs;

        void run(Script out) throws Pausable {
            out.yield(runs);
            runs++;
        }

        @Override
        public String toString() {
            return Integer.toString(runs);
        }
    }

    interface Sink extends Consumer<Object>, Serializable {}

    private static List<Object> ledger() {
        return ledger;
    }

    private static Object ask(Script out) throws Pausable {
        out.yield("?");
        return ++out.count;
    }

    private static void addToAll(Script out, Object... lists) throws Pausable {
        Object answer = ask(out);
        for (Object list : lists) {
            assertSame(ledger, list);
            ledger.add(answer);
        }
    }

    @Before
    public void fill() {
        STEPS.clear();
        STEPS.addAll(Arrays.asList(new Step(), new Step()));
        ledger = new ArrayList<>();
    }

    @Test
    public void whatALoopTakesFromOneIsTheRealElement() throws Exception {
        BY_NAME.put("a", Arrays.asList(new Step(), new Step()));
        BY_NAME.put("b", Arrays.asList(new Step()));
        savedAtEveryStep(out -> {
            for (Step step : STEPS) {
                step.run(out);
            }
            for (List<Step> steps : BY_NAME.values()) {
                for (Step step : steps) {
                    step.run(out);
                }
            }
        });
        assertEquals("[1, 1] {a=[1, 1], b=[1]}", STEPS + " " + BY_NAME);
    }

    @Test
    public void soIsWhatAnIndexTakesAndWhatOutlivesItsLoop() throws Exception {
        savedAtEveryStep(out -> {
            GRID[1][1].run(out);
            Step found = null;
            for (Step step : STEPS) {
                found = step;
                break;
            }
            found.run(out);
        });
        assertEquals("[[0], [0, 1]] [1, 0]", Arrays.deepToString(GRID) + " " + STEPS);
    }

    private static void runAll(Iterable<Step> steps, Script out) throws Pausable {
        for (Step step : steps) {
            step.run(out);
        }
    }

    private static void runLast(Step[][] steps, Script out) throws Pausable {
        steps[1][0].run(out);
    }

    @Test
    public void soIsWhatAnotherMethodTakes() throws Exception {
        ORDERED.add(new Step());
        savedAtEveryStep(out -> {
            runAll(STEPS, out);
            runAll(ORDERED, out);
            runLast(ROWS, out);
            Step[][] captured = ROWS;
            Saves.Body lambda = same -> captured[1][0].run(same);
            lambda.run(out);
        });
        assertEquals("[1, 1] [1] [[], [2]]", STEPS + " " + ORDERED + " " + Arrays.deepToString(ROWS));
    }

    @Test
    public void anEntryThatNeverChangesKeepsItsRealValueOverManySaves() throws Exception {
        SORTED.put("a", new Step());
        savedAtEveryStep(out -> {
            for (Map.Entry<String, Step> entry : SORTED.entrySet()) {
                out.yield(0);
                out.yield(1);
                entry.getValue().runs++;
            }
        });
        assertEquals("{a=1}", SORTED.toString());
    }

    @Test
    public void anElementThatHasGoneIsRefused() throws Exception {
        byte[] saved = write(started(out -> {
            Step last = null;
            for (Step step : STEPS) {
                last = step;
            }
            last.run(out);
        }));
        STEPS.remove(1);
        Script restored = (Script) read(saved);
        assertContains(assertThrows(IllegalStateException.class, restored::hasNext).getMessage(), "STEPS", "lacks");
    }

    @Test
    public void anElementThatCouldNotBeFoundAgainIsRefused() throws Exception {
        HASHED.add(new Step());
        Script script = started(out -> {
            for (Step step : HASHED) {
                step.run(out);
            }
        });
        assertContains(
                assertThrows(NotSerializableException.class, () -> write(script)).getMessage(), "HASHED", "equals()");
        listOf(script);
        assertEquals("[1]", HASHED.toString());
    }

    @Test
    public void itMayComeFromAGetterOrLieInAnArrayOrALambda() throws Exception {
        savedAtEveryStep(out -> {
            ledger().add(ask(out));
            addToAll(out, ledger, ledger);
            Sink reference = ledger::add;
            reference.accept(ask(out));
            List<Object> mine = ledger;
            Sink lambda = each -> mine.add(each);
            lambda.accept(ask(out));
        });
        assertEquals("[1, 2, 2, 3, 4]", ledger.toString());
    }

    @Test
    public void itMayComeByOneOfSeveralPaths() throws Exception {
        List<Object> own = new ArrayList<>();
        savedAtEveryStep(out -> {
            (out.count == 0 ? ledger : own).add(ask(out));
            Object chosen = own;
            try {
                chosen = ledger;
                throw new IllegalStateException();
            } catch (IllegalStateException expected) {
                ((List<?>) chosen).remove(ask(out));
                ledger.add(chosen == ledger);
            }
        });
        assertEquals("[1, true]", ledger.toString());
    }

    @Test
    public void aLambdaGetsTheFieldThatIsSetAfterRestoring() throws Exception {
        byte[] saved = write(started(out -> {
            Sink reference = ledger::add;
            reference.accept(ask(out));
        }));
        ledger = null;
        Script restored = (Script) read(saved);
        ledger = new ArrayList<>();
        listOf(restored);
        assertEquals("[1]", ledger.toString());
    }

    @Test
    public void aMapperDoesNotGetThem() throws Exception {
        Script script = started(out -> runAll(STEPS, out));
        listOf((Script) script.copy(each -> each instanceof Step ? new Step() : each));
        assertEquals("[1, 1]", STEPS.toString());
    }
}
