package continuations;

import static continuations.Programs.assertContains;
import static continuations.Programs.continuation;
import static continuations.Programs.generator;
import static continuations.Programs.listOf;
import static java.util.Arrays.asList;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNotNull;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertSame;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import kilim.Continuation;
import kilim.Fiber;
import kilim.Generator;
import kilim.Pausable;
import org.junit.Test;

/** How continuations and generators fail, are closed and are misused. */
public class EndingTest {
    private final List<Object> seen = new ArrayList<>();
    private Continuation running;

    private Generator<Integer> counter() {
        return generator(self -> {
            try {
                for (int i = 0;; i++) {
                    self.yield(i);
                }
            } finally {
                seen.add("finally");
            }
        });
    }

    @Test
    public void aNewRunClearsTheException() throws Exception {
        IOException problem = new IOException();
        Continuation once = continuation(() -> {
            seen.add("began");
            if (seen.size() == 1) {
                throw problem;
            }
            Fiber.yield();
        });
        assertSame(problem, assertThrows(IOException.class, once::runOrThrow));
        assertSame(problem, once.ex());
        assertFalse(once.run());
        assertNull(once.ex());
        assertTrue(once.runOrThrow());
    }

    @Test
    public void aRunningContinuationRefusesToBeEnteredAndGoesOn() throws Exception {
        running = continuation(() -> {
            for (int i = 0; i < 2; i++) {
                assertContains(assertThrows(IllegalStateException.class, running::run).getMessage(), "is running");
                assertThrows(IllegalStateException.class, running::reset);
                assertThrows(IllegalStateException.class, running::close);
                Fiber.yield();
            }
        });
        assertEquals(2, Programs.finish(running));
        assertEquals(asList(1, 2), listOf(generator(self -> {
            self.yield(1);
            assertThrows(IllegalStateException.class, self::hasNext);
            assertThrows(IllegalStateException.class, self::close);
            self.yield(2);
        })));
    }

    @Test
    public void closeRunsFinallyBlocksInnermostFirstAndPassesCatchException() {
        Continuation paused = continuation(() -> {
            try {
                Fiber.segment(() -> {
                    try {
                        Fiber.yield();
                    } catch (Exception e) {
                        seen.add("caught");
                    } finally {
                        Fiber.yield();
                        seen.add("inner");
                    }
                    return seen.add("went on");
                });
            } finally {
                seen.add("outer");
            }
        });
        paused.close();
        assertFalse(paused.run());
        paused.close();
        paused.close();
        assertEquals(asList("inner", "outer"), seen);
        assertNull(paused.ex());
        assertFalse(paused.run());
    }

    @Test
    public void closeThrowsWhatAResourceThrows() {
        IOException problem = new IOException();
        Continuation paused = continuation(() -> {
            try (Closeable resource = () -> { throw problem; }) {
                Fiber.yield();
                seen.add(resource);
            }
        });
        paused.run();
        assertSame(problem, assertThrows(IOException.class, paused::close));
    }

    @Test
    public void closeGivesUpOnCodeThatWillNotEnd() {
        Continuation stubborn = continuation(() -> {
            while (true) {
                try {
                    Fiber.yield();
                } catch (Throwable ignored) {
                    // the mistake under test
                }
            }
        });
        stubborn.run();
        assertContains(assertThrows(IllegalStateException.class, stubborn::close).getMessage(), "catches Throwable");
    }

    @Test
    public void aClosedGeneratorIsEmptyUntilItIsReset() {
        Generator<Integer> numbers = counter();
        try (Generator<Integer> resource = numbers) {
            seen.add(resource.next());
            assertTrue(resource.hasNext());
        }
        assertFalse(numbers.hasNext());
        numbers.reset();
        seen.add(numbers.next());
        assertEquals(asList(0, "finally", 0), seen);
    }

    @Test
    public void aStreamIsLazyAndClosesItsGenerator() {
        try (Stream<Integer> numbers = counter().stream()) {
            seen.add(numbers.filter(n -> n % 2 == 1).limit(3).collect(Collectors.toList()));
        }
        assertEquals(asList(asList(1, 3, 5), "finally"), seen);
    }

    @Test
    public void closeReachesThroughYieldAll() {
        Generator<Integer> started = counter();
        started.next();
        for (Generator<Integer> inner : asList(counter(), started)) {
            Generator<Integer> outer = generator(self -> self.yieldAll(inner));
            outer.next();
            outer.close();
            assertFalse(inner.hasNext());
        }
        assertEquals(asList("finally", "finally"), seen);
    }

    /** Fails where a frame would be saved, as a state class that cannot be loaded does. */
    static final class FailsToPause extends Generator<Integer> {
        boolean catches;

        void failing() throws Pausable {
            throw new AssertionError();
        }

        void failing(Fiber fiber) throws Pausable {
            this.yield(1, fiber);
            throw new SecurityException();
        }

        @Override
        public void execute() throws Pausable {
            try {
                failing();
            } catch (SecurityException failure) {
                if (!catches) {
                    throw failure;
                }
            }
            this.yield(2);
        }
    }

    @Test
    public void aFailureWhileSavingAFrameSurfaces() {
        FailsToPause generator = new FailsToPause();
        assertThrows(SecurityException.class, generator::hasNext);
        assertFalse(generator.hasNext());
        generator.reset();
        generator.catches = true;
        assertContains(assertThrows(IllegalStateException.class, generator::next).getMessage(), "lost an element");
    }

    private static void atEachDepth(Runnable action) {
        try {
            atEachDepth(action);
        } catch (StackOverflowError ignored) {
            // the deepest call
        }
        action.run();
    }

    private static int sumDown(Generator<Integer> out, int n) throws Pausable, Exception {
        out.yield(n);
        return n == 0 ? 0 : n + (n % 3 == 0 ? Fiber.segment(() -> sumDown(out, n - 1)) : sumDown(out, n - 1));
    }

    @Test
    public void afterAnOverflowAGeneratorGoesOnRightlyOrHasEnded() throws Exception {
        List<Integer> all = asList(7, 6, 5, 4, 3, 2, 1, 0, 28);
        Pausable.Fork1<Generator<Integer>> body = self -> self.yield(sumDown(self, 7));
        assertEquals(all, listOf(generator(body)));
        Pausable.Spawn<Object> failing = () -> {
            throw new IOException();
        };
        assertNotNull(assertThrows(IOException.class, generator(self -> Fiber.segment(failing))::next));
        for (int skipped = 0; skipped < all.size(); skipped++) {
            List<Generator<Integer>> generators = new ArrayList<>();
            while (generators.size() < 200) {
                Generator<Integer> generator = generator(body);
                for (int i = 0; i < skipped; i++) {
                    generator.next();
                }
                generators.add(generator);
            }
            int[] next = {0};
            boolean[] answered = new boolean[generators.size()];
            Runnable step = () -> {
                if (next[0] < answered.length) {
                    int index = next[0]++;
                    answered[index] = generators.get(index).hasNext();
                }
            };
            Thread small = new Thread(null, () -> atEachDepth(step), "small", 1 << 18);
            small.start();
            small.join();
            for (int i = 0; i < answered.length; i++) {
                List<Integer> rest = listOf(generators.get(i));
                if (answered[i] || !rest.isEmpty()) {
                    assertEquals(all.subList(skipped, all.size()), rest);
                }
                generators.get(i).reset();
                assertEquals(all, listOf(generators.get(i)));
            }
        }
    }
}
