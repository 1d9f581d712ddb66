package continuations;

import static continuations.Programs.assertContains;
import static continuations.Programs.listOf;
import static continuations.Saves.clonedAtEveryStep;
import static continuations.Saves.roundTrip;
import static continuations.Saves.savedAtEveryStep;
import static continuations.Saves.started;
import static continuations.Saves.write;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import continuations.Saves.Script;
import java.io.NotSerializableException;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.ConcurrentModificationException;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.Test;

/** For-each loops in saved and cloned stacks. */
public class SavedLoopTest {
    private static final List<Integer> NUMBERS = Arrays.asList(1, 2, 3);
    private static final Map<String, Integer> SHARED = new HashMap<>(Collections.singletonMap("a", 1));

    private static void check(String expected, Saves.Body body) throws Exception {
        assertEquals(expected, savedAtEveryStep(body));
        assertEquals(expected, clonedAtEveryStep(body));
    }

    @Test
    public void theJdksCollectionsGoOn() throws Exception {
        for (Iterable<?> all : Arrays.<Iterable<?>>asList(NUMBERS, new ArrayList<>(NUMBERS), new LinkedList<>(NUMBERS),
                     new HashSet<>(NUMBERS), new TreeSet<>(NUMBERS), new ArrayDeque<>(NUMBERS), new Vector<>(NUMBERS),
                     new PriorityQueue<>(NUMBERS), new CopyOnWriteArrayList<>(NUMBERS), EnumSet.allOf(TimeUnit.class),
                     new ConcurrentLinkedQueue<>(NUMBERS), Collections.unmodifiableList(NUMBERS),
                     Collections.singleton(1), Collections.nCopies(3, null))) {
            check(listOf(all).toString(), out -> {
                for (Object element : all) {
                    out.yield(element);
                }
            });
        }
    }

    @Test
    public void loopsNestAndTakeViewsAndGenerators() throws Exception {
        check("[a2, a3, x, y, b2, b3, x, y]", out -> {
            Map<String, Integer> map = new TreeMap<>();
            map.put("a", 1);
            map.put("b", 2);
            for (String key : map.keySet()) {
                for (int number : new ArrayList<>(NUMBERS).subList(1, 3)) {
                    out.yield(key + number);
                }
                for (Object element : new Script(inner -> inner.yieldAll(Arrays.asList("x", "y")))) {
                    out.yield(element);
                }
            }
        });
    }

    static final class Countdown implements Iterator<Integer>, Serializable, Cloneable {
        private static final long serialVersionUID = 1L;

        private int left = 3;

        @Override
        public boolean hasNext() {
            return left > 0;
        }

        @Override
        public Integer next() {
            return left--;
        }

        @Override
        public Object clone() throws CloneNotSupportedException {
            return super.clone();
        }
    }

    @Test
    public void theProgramsOwnIteratorCopiesItself() throws Exception {
        check("[3, 2, 1]", out -> {
            for (int number : (Iterable<Integer>) Countdown::new) {
                out.yield(number);
            }
        });
    }

    @Test
    public void entriesWriteThroughToTheirRestoredMap() throws Exception {
        for (Map<TimeUnit, Integer> map :
                Arrays.<Map<TimeUnit, Integer>>asList(new HashMap<>(), new TreeMap<>(), new LinkedHashMap<>(4, 1, true),
                        new Hashtable<>(), new ConcurrentHashMap<>(), new EnumMap<>(TimeUnit.class),
                        new IdentityHashMap<>(), Collections.synchronizedMap(new HashMap<>()))) {
            map.put(TimeUnit.SECONDS, 1);
            map.put(TimeUnit.DAYS, 2);
            map.put(TimeUnit.HOURS, 3);
            List<Map<TimeUnit, Integer>> holder = new ArrayList<>(Arrays.asList(new HashMap<>(), map));
            assertEquals(
                    map.getClass().getName(), "[0, 0, 0, {SECONDS=10, HOURS=30, DAYS=20}]", savedAtEveryStep(out -> {
                        for (Map.Entry<TimeUnit, Integer> entry : holder.get(1).entrySet()) {
                            out.yield(0);
                            entry.setValue(entry.getValue() * 10);
                        }
                        out.yield(new TreeMap<>(holder.get(1)));
                    }));
        }
    }

    @Test
    public void aStaticMapIsTheOneThatTheFieldHolds() throws Exception {
        Script restored = roundTrip(started(out -> {
            for (Map.Entry<String, Integer> entry : SHARED.entrySet()) {
                out.yield(0);
                entry.setValue(2);
            }
        }));
        listOf(restored);
        assertEquals("{a=2}", SHARED.toString());
    }

    @Test
    public void aWorklistGoesOnInBoth() throws Exception {
        Script original = started(out -> {
            Queue<Integer> work = new ConcurrentLinkedQueue<>(Arrays.asList(1, 2));
            for (int job : work) {
                out.yield(job);
                if (job < 5) {
                    work.add(job + 2);
                }
            }
        });
        assertEquals("[2, 3, 4, 5, 6]", listOf(roundTrip(original)).toString());
        assertEquals("[2, 3, 4, 5, 6]", listOf(original).toString());
    }

    @Test
    public void aSnapshotDoesNotSeeWhatCameLater() throws Exception {
        check("[1, 2, 3]", out -> {
            List<Integer> list = new CopyOnWriteArrayList<>(NUMBERS);
            for (int number : list) {
                list.add(0, 9);
                list.add(9);
                out.yield(number);
            }
        });
    }

    static final class Key implements Serializable {
        private static final long serialVersionUID = 1L;

        final int number;

        Key(int number) {
            this.number = number;
        }
    }

    @Test
    public void aLoopKeepsItsOrderWhenHashesChange() throws Exception {
        for (Map<Key, Integer> map : Arrays.<Map<Key, Integer>>asList(new HashMap<>(), new ConcurrentHashMap<>())) {
            for (int i = 0; i < 20; i++) {
                map.put(new Key(i), i);
            }
            Script original = started(out -> {
                for (Map.Entry<Key, Integer> entry : map.entrySet()) {
                    out.yield(entry.getKey().number);
                    entry.setValue(-1);
                }
                out.yield(new HashSet<>(map.values()));
            });
            Script restored = roundTrip(original);
            restored.next();
            restored = roundTrip(restored);
            original.next();
            assertEquals(listOf(original).toString(), listOf(restored).toString());
        }
    }

    @Test
    public void anIteratorMayRemove() throws Exception {
        for (Collection<Integer> all : Arrays.<Collection<Integer>>asList(new ArrayList<>(NUMBERS),
                     new LinkedList<>(NUMBERS), new TreeSet<>(NUMBERS), new HashSet<>(NUMBERS),
                     new ArrayDeque<>(NUMBERS), new ConcurrentLinkedQueue<>(NUMBERS),
                     new ConcurrentSkipListSet<>(NUMBERS), Collections.synchronizedList(new ArrayList<>(NUMBERS)))) {
            assertEquals("[1, 2, 0, 3, [1, 3]]", savedAtEveryStep(out -> {
                for (Iterator<Integer> numbers = all.iterator(); numbers.hasNext();) {
                    int number = numbers.next();
                    out.yield(number);
                    if (number == 2) {
                        numbers.remove();
                        out.yield(0);
                    }
                }
                out.yield(all);
            }));
        }
    }

    @Test
    public void aRemovalThatMovesOtherElementsIsRefusedOnceItHasHappened() throws Exception {
        Script script = started(out -> {
            for (Iterator<Integer> heap = new PriorityQueue<>(NUMBERS).iterator(); heap.hasNext(); heap.remove()) {
                out.yield(heap.next());
            }
        });
        assertEquals("[2, 3]", listOf(roundTrip(script)).toString());
        script.next();
        assertContains(assertThrows(NotSerializableException.class, () -> write(script)).getMessage(), "removed");
        assertEquals("[3]", listOf(script).toString());
    }

    @Test
    public void aSetThatItsLoopHasEmptiedMayBeFilledAgain() throws Exception {
        assertEquals("[1, [2]]", savedAtEveryStep(out -> {
            Collection<Integer> set = new HashSet<>(Arrays.asList(1));
            for (Iterator<Integer> numbers = set.iterator(); numbers.hasNext();) {
                int number = numbers.next();
                numbers.remove();
                set.add(2);
                out.yield(number);
            }
            out.yield(set);
        }));
    }

    @Test
    public void aSharedCollectionIsStoredOnce() throws Exception {
        List<Integer> steps = IntStream.range(0, 1000).boxed().collect(Collectors.toCollection(ArrayList::new));
        for (Collection<Integer> route : Arrays.asList(steps, new HashSet<>(steps))) {
            Saves.Body walk = out -> {
                for (int step : route) {
                    out.yield(step);
                }
            };
            int one = write(new Script[] {started(walk)}).length;
            int hundred = write(Stream.generate(() -> started(walk)).limit(100).toArray()).length;
            assertTrue(one + " and " + hundred, hundred < 4 * one);
        }
    }

    @Test
    public void anEntryThatOutlivesItsLoopIsRefusedAlsoAfterRestoring() throws Exception {
        Script script = roundTrip(started(out -> {
            Map.Entry<String, Integer> kept = null;
            for (Map.Entry<String, Integer> entry : SHARED.entrySet()) {
                out.yield(0);
                kept = entry;
            }
            out.yield(1);
            kept.setValue(3);
        }));
        script.next();
        assertContains(assertThrows(NotSerializableException.class, () -> write(script)).getMessage(), "'kept'",
                "SimpleEntry");
    }

    @Test
    public void aLoopOverWhatHoldsTheContinuationOpensOnceThatIsWhole() throws Exception {
        List<Object> world = new ArrayList<>(Arrays.asList("a", null, "c"));
        Script agent = new Script(out -> {
            for (Object each : world) {
                out.yield(each instanceof Script ? "me" : each);
            }
        });
        world.set(1, agent);
        agent.next();
        assertEquals("[me, c]", listOf((Script) roundTrip(world).get(1)).toString());
    }

    @Test
    public void whatCannotBeMadeExactIsRefusedByName() {
        Iterator<Integer> once = new ArrayList<>(NUMBERS).iterator();
        Script shared = started(out -> {
            for (int number : (Iterable<Integer>) () -> once) {
                out.yield(number);
            }
        });
        assertContains(assertThrows(CloneNotSupportedException.class, shared::clone).getMessage(), "one iterator",
                "SavedLoopTest.java:");
        assertEquals("[2, 3]", listOf(shared).toString());

        Script view = started(out -> out.yieldAll(new TreeMap<>(Collections.singletonMap(1, 2)).values()));
        assertContains(assertThrows(NotSerializableException.class, () -> write(view)).getMessage(), "TreeMap$Values",
                "Loop over a copy", "SavedLoopTest.java:");

        Script stale = started(out -> {
            Queue<Integer> work = new ConcurrentLinkedQueue<>(NUMBERS);
            for (int job : work) {
                work.remove(2);
                out.yield(job);
            }
        });
        assertContains(assertThrows(NotSerializableException.class, () -> write(stale)).getMessage(), "has changed");
        assertEquals("[2, 3]", listOf(stale).toString());

        Script entry = started(out -> {
            Map.Entry<String, Integer> first = new HashMap<>(SHARED).entrySet().iterator().next();
            out.yield(0);
            first.setValue(1);
        });
        assertContains(
                assertThrows(NotSerializableException.class, () -> write(entry)).getMessage(), "'first'", "which map");
    }

    @Test
    public void aChangeDuringThePauseStillFails() throws Exception {
        List<Integer> list = new ArrayList<>(NUMBERS);
        Script original = started(out -> {
            for (int number : list) {
                out.yield(number);
            }
        });
        list.add(4);
        assertThrows(ConcurrentModificationException.class, roundTrip(original)::next);
        assertThrows(ConcurrentModificationException.class, original::next);
    }

    @Test
    public void anIteratorThatMayNotEndOrThatGoesBackIsLeftAlone() {
        Script endless = started(out -> {
            for (int number : (Iterable<Integer>) Stream.iterate(0, n -> n + 1)::iterator) {
                out.yield(number);
            }
        });
        Script removing = started(out -> {
            List<Integer> list = new ArrayList<>(NUMBERS);
            for (ListIterator<Integer> numbers = list.listIterator(); numbers.hasNext(); numbers.remove()) {
                out.yield(numbers.next());
            }
            out.yield(list);
        });
        assertContains(assertThrows(NotSerializableException.class, () -> write(endless)).getMessage(), "for-each");
        assertContains(assertThrows(CloneNotSupportedException.class, endless::clone).getMessage(), "for-each");
        assertContains(assertThrows(NotSerializableException.class, () -> write(removing)).getMessage(), "'numbers'");
        assertContains(assertThrows(CloneNotSupportedException.class, removing::clone).getMessage(), "'numbers'");
        assertEquals(1, endless.next());
        assertEquals("[2, 3, []]", listOf(removing).toString());
    }
}
