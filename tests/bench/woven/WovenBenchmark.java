package woven;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Runs one row in each JVM. */
@State(Scope.Thread)
public class WovenBenchmark {
    @Param("generator") public String name;

    @Param("old") public String age;

    private Row row;

    /** Moves the row to the old generation, where any long-lived continuation ends up and stores cost most. */
    @Setup
    public void choose() {
        row = rowFor(name);
        for (int i = 0; i < 10; i++) {
            row.step();
        }
        if (!"young".equals(age)) {
            System.gc();
        }
    }

    @Benchmark
    public long step() {
        return row.step();
    }

    private static Row rowFor(String name) {
        if (name.startsWith("again")) {
            return new Basics.PauseAgain(Integer.parseInt(name.substring("again".length())));
        }
        if (name.startsWith("down")) {
            return new Basics.DownAndUp(Integer.parseInt(name.substring("down".length())));
        }
        switch (name) {
        case "plain":
            return new Basics.PlainCalls();
        case "call":
            return new Basics.Calls();
        case "generator":
            return new Basics.Counter();
        case "throw":
            return new Basics.ThrowAndCatch();
        case "layers":
            return new Programs.Layers();
        case "tree":
            return new Programs.Tree();
        case "lambdas":
            return new Programs.Lambdas();
        case "many":
            return new Programs.Many();
        case "loop":
            return new Programs.HotLoop();
        case "inner-loop":
            return new Programs.HotInnerLoop();
        default:
            throw new IllegalArgumentException(name);
        }
    }
}
