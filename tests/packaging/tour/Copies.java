package tour;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kilim.Continuation;
import kilim.Fiber;
import kilim.Pausable;
import kilim.PausedFrame;

/** A continuation that is cloned and saved in a loop, with a static list in hand and a state class of this package. */
final class Copies extends Continuation implements Cloneable, Serializable {
    private static final long serialVersionUID = 1;
    private static final List<String> LEDGER = new ArrayList<>();

    private double result = 1;

    interface Step extends Serializable {
        String take(String what) throws Pausable;
    }

    static final class Pour implements Step {
        private static final long serialVersionUID = 1;

        @Override
        public String take(String what) throws Pausable {
            Fiber.yield();
            return what;
        }
    }

    @Override
    public void execute() throws Pausable {
        float a = (float) result;
        float b = a * 2;
        float c = a * 3;
        double d = a * 4;
        result = 100;
        for (Map.Entry<String, Step> step : steps().entrySet()) {
            LEDGER.add(step.getValue().take(step.getKey()));
        }
        result += a + b + c + d;
    }

    private static Map<String, Step> steps() {
        Map<String, Step> steps = new HashMap<>();
        steps.put("tea", new Pour());
        return steps;
    }

    /** Where it is paused, by the names from before any shrinker. */
    private String describe() {
        PausedFrame inner = pausedFrames().get(0);
        return inner.location().getMethodName() + " " + inner.variables().get("what");
    }

    static String cloned() throws Exception {
        Copies original = new Copies();
        original.runOrThrow();
        return ((Copies) original.clone()).finish() + " " + original.finish();
    }

    static String saved() throws Exception {
        Copies original = new Copies();
        original.runOrThrow();
        return ((Copies) new ObjectInputStream(new ByteArrayInputStream(original.bytes())).readObject()).finish();
    }

    private byte[] bytes() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(this);
        }
        return bytes.toByteArray();
    }

    private String finish() throws Exception {
        LEDGER.clear();
        return describe() + " " + runOrThrow() + " " + result + " " + LEDGER;
    }
}
