package continuations;

import static continuations.Programs.assertContains;
import static continuations.Programs.listOf;
import static continuations.Saves.clonedAtEveryStep;
import static continuations.Saves.read;
import static continuations.Saves.roundTrip;
import static continuations.Saves.savedAtEveryStep;
import static continuations.Saves.started;
import static continuations.Saves.write;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import continuations.Saves.Script;
import java.io.InvalidObjectException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import kilim.Continuation;
import kilim.Fiber;
import kilim.Generator;
import kilim.Pausable;
import org.junit.Test;

/** What the frames hold beside the source's own variables: static fields, unfinished expressions and inner objects. */
@SuppressWarnings("serial")
public class ExactCopiesTest {
    private static final List<Object> LEDGER = new ArrayList<>();
    private static List<Object> current;

    private static int ask(Script out) throws Pausable {
        out.yield("?");
        return ++out.count;
    }

    private static void record(List<Object> list, Script out) throws Pausable {
        list.add(ask(out));
    }

    /** Before Java 11, it reads the private field through a method of the compiler's. */
    static final class Nested implements Saves.Body {
        @Override
        public void run(Script out) throws Pausable {
            LEDGER.add(ask(out));
        }
    }

    @Test
    public void aStaticFieldIsReadAgain() throws Exception {
        LEDGER.clear();
        savedAtEveryStep(out -> {
            LEDGER.add(ask(out));
            record(LEDGER, out);
            new Nested().run(out);
            System.out.print(ask(out) > 0 ? "" : "never");
            switch (TimeUnit.values()[ask(out)]) {
            case HOURS:
                LEDGER.add("hours");
                break;
            default:
                LEDGER.add("other");
            }
        });
        assertEquals("[1, 2, 3, hours]", LEDGER.toString());
    }

    @Test
    public void aStaticFieldMayBeSetAfterRestoring() throws Exception {
        current = new ArrayList<>();
        byte[] saved = write(started(out -> current.add(ask(out))));
        current = null;
        Script restored = (Script) read(saved);
        assertContains(assertThrows(IllegalStateException.class, restored::hasNext).getMessage(), "current", "null");
        current = new ArrayList<>();
        listOf(restored);
        assertEquals("[1]", current.toString());
    }

    @Test
    public void whatAStaticFieldNoLongerHoldsIsSavedItself() throws Exception {
        current = new ArrayList<>(Arrays.asList("old"));
        Script script = started(out -> {
            List<Object> mine = current;
            out.yield(0);
            out.yield(mine);
        });
        current = new ArrayList<>();
        assertEquals("[[old]]", listOf(roundTrip(script)).toString());
    }

    @Test
    public void aCloneHasItsOwnUnfinishedExpressions() throws Exception {
        assertEquals("[?, ?, [1, 2], ?, ?, a3b4, ?, ?, [[5], [7, 6]]]", clonedAtEveryStep(out -> {
            out.yield(Arrays.asList(ask(out), ask(out)));
            out.yield(new StringBuilder("a").append(ask(out)).append("b").append(ask(out)).toString());
            int[][] grid = {{ask(out)}, {7, ask(out)}};
            out.yield(Arrays.deepToString(grid));
            grid[0][0] = -1;
        }));
    }

    @Test
    public void anArrayThatTheSourceNamesIsShared() throws Exception {
        int[][] seen = new int[1][];
        Script original = started(out -> {
            int[] named = new int[1];
            seen[0] = named;
            named[0] = ask(out);
        });
        listOf(original.clone());
        assertEquals(1, seen[0][0]);
    }

    static final class Tally {
        int total;

        Tally add(int amount) {
            total += amount;
            return this;
        }
    }

    static final class Basket { final List<Integer> items = new ArrayList<>(); }

    private static int sumInto(List<Integer> list, int number) {
        list.add(number);
        return list.size();
    }

    private static int sumInto(Basket basket, int number) {
        return sumInto(basket.items, number);
    }

    @Test
    public void aCloneHasItsOwnNewObjectsOrIsRefused() throws Exception {
        assertEquals("[?, 1, ?, 1]", clonedAtEveryStep(out -> {
            out.yield(new Tally().add(ask(out)).total);
            out.yield(sumInto(new ArrayList<>(), ask(out)));
        }));
        Script script = started(out -> sumInto(new Basket(), ask(out)));
        assertContains(assertThrows(CloneNotSupportedException.class, script::clone).getMessage(), "Basket", "clone()");
    }

    @Test
    public void lambdasInAnArrayTurnToTheCloneAndThoseInAListAreRefused() throws Exception {
        assertEquals("[1, 2]", clonedAtEveryStep(out -> {
            Saves.Body[] steps = {other -> out.yield(1), other -> out.yield(2)};
            for (Saves.Body step : steps) {
                step.run(null);
            }
        }));
        Script script = started(out -> {
            for (Saves.Body step : Arrays.<Saves.Body>asList(other -> out.yield(1), other -> out.yield(2))) {
                step.run(null);
            }
        });
        assertContains(assertThrows(CloneNotSupportedException.class, script::clone).getMessage(), "in an array");
    }

    static final class Stepping extends Generator<Integer> implements Cloneable {
        private int steps;
        private final Saves.Body step = none -> this.yield(++steps);

        @Override
        public void execute() throws Pausable, Exception {
            step.run(null);
            step.run(null);
        }
    }

    @Test
    public void aPausableLambdaInAFieldTurnsToTheClone() throws Exception {
        Stepping original = new Stepping();
        original.next();
        assertEquals("[2]", listOf((Stepping) original.copy(each -> each)).toString());
        assertEquals("[2]", listOf(original).toString());
    }

    static final class Walking extends Generator<Integer> implements Cloneable {
        final class Walker {
            int steps;

            void walk() throws Pausable {
                while (steps < 3) {
                    Walking.this.yield(++steps);
                }
            }
        }

        @Override
        public void execute() throws Pausable {
            new Walker().walk();
        }
    }

    static final class Helper {
        private final Script out;

        Helper(Script out) {
            this.out = out;
        }

        void say() throws Pausable {
            out.yield(1);
            out.yield(2);
        }
    }

    @Test
    public void aCloneThatWouldDriveTheOriginalIsRefused() throws Exception {
        Walking inner = new Walking();
        inner.next();
        assertContains(assertThrows(CloneNotSupportedException.class, () -> inner.copy(each -> each)).getMessage(),
                "Walker", "would drive", "ExactCopiesTest.java:");
        assertEquals("[2, 3]", listOf(inner).toString());
        Script held = started(out -> new Helper(out).say());
        assertContains(assertThrows(CloneNotSupportedException.class, held::clone).getMessage(), "Helper");
    }

    @Test
    public void sharedLambdasAreCopiedOnceHoweverDeep() throws Exception {
        Script original = started(out -> {
            Runnable bottom = () -> out.count++;
            Runnable chain = bottom;
            for (int i = 0; i < 50_000; i++) {
                Runnable left = chain;
                Runnable right = chain;
                chain = () -> (out.count < 0 ? left : bottom).equals(right);
            }
            out.yield(0);
            bottom.run();
            out.yield(chain == null ? -1 : out.count);
        });
        assertEquals("[1][1]", "" + listOf(original.clone()) + listOf(original));
    }

    @Test
    public void aMapperGetsEachObjectOnce() throws Exception {
        Script original = started(out -> {
            List<Integer> totals = new ArrayList<>();
            List<Integer> alias = totals;
            Map<String, Integer> stock = new HashMap<>();
            stock.put("tea", 1);
            stock.put("milk", 2);
            for (Map.Entry<String, Integer> entry : stock.entrySet()) {
                LEDGER.contains(ask(out));
                entry.setValue(entry.getValue() * 10);
                alias.add(entry.getValue());
            }
            out.yield(totals.size() + " " + stock.get("tea") + " " + stock.get("milk"));
        });
        List<Object> seen = new ArrayList<>();
        Script copy = (Script) original.copy(each -> {
            assertFalse(each == LEDGER || each == original || seen.stream().anyMatch(other -> other == each));
            seen.add(each);
            return each instanceof List ? new ArrayList<>((List<?>) each)
            : each instanceof Map       ? new HashMap<>((Map<?, ?>) each)
                                        : each;
        });
        assertEquals("[?, 2 10 20][?, 2 10 20]", "" + listOf(copy) + listOf(original));
    }

    @Test
    public void whatAMapperGivesMustFit() {
        Script original = started(out -> {
            StringBuilder text = new StringBuilder();
            out.yield(0);
            out.yield(text.length());
        });
        assertContains(assertThrows(CloneNotSupportedException.class,
                               () -> original.copy(each -> each instanceof StringBuilder ? 7 : each))
                               .getMessage(),
                "'text'", "Integer");
    }

    /** Like a record, it is made only once its contents have been read. */
    static final class Holder implements Serializable {
        final Script script;

        Holder(Script script) {
            this.script = script;
        }

        private Object writeReplace() {
            return new Form(script);
        }
    }

    static final class Form implements Serializable {
        final Script script;

        Form(Script script) {
            this.script = script;
        }

        private Object readResolve() {
            return new Holder(script);
        }
    }

    @Test
    public void aVariableThatACycleLeavesUnmadeIsRefused() throws Exception {
        Script script = started(out -> {
            Object owner = new Holder(out);
            out.yield(0);
            out.yield(owner);
        });
        Object holder = script.pausedFrames().get(0).variables().get("owner");
        assertContains(assertThrows(InvalidObjectException.class, () -> roundTrip(holder)).getMessage(), "'owner'");
        Script restored = roundTrip(script);
        assertSame(restored, ((Holder) restored.next()).script);
    }

    static final class Order extends Continuation implements Serializable, Cloneable {
        int charges;

        @Override
        public void execute() throws Pausable {
            charges++;
            Fiber.yield();
        }
    }

    @Test
    public void whatHasEndedStaysSo() throws Exception {
        Order order = new Order();
        assertFalse(order.isDone() || order.runOrThrow() || roundTrip(order).isDone());
        assertTrue(order.runOrThrow());
        for (Order ended : Arrays.asList(roundTrip(order), (Order) order.copy(each -> each), order)) {
            assertTrue(ended.isDone());
            assertContains(assertThrows(IllegalStateException.class, ended::runOrThrow).getMessage(), "reset()");
            assertEquals(1, ended.charges);
            ended.reset();
            assertFalse(ended.isDone() || ended.runOrThrow());
            ended.close();
            assertTrue(ended.isDone());
            assertFalse(ended.run() || ended.isDone());
        }
        Script script = started(out -> out.yield(1));
        assertFalse(script.isDone() || script.hasNext());
        assertTrue(script.isDone() && roundTrip(script).isDone());
    }
}
