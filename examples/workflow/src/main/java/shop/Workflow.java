package shop;

import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import kilim.Continuation;
import kilim.Fiber;
import kilim.Pausable;

/** Steps, timers and compensation. At each pause, {@link Orders} saves the workflow until it is due again. */
abstract class Workflow extends Continuation implements Serializable {
    private static final long serialVersionUID = 1L;

    /** A request to a service, which acts once for each key however often it is asked. */
    interface Effect extends Serializable {
        void perform(String key) throws Refusal;
    }

    private record Compensation(String name, Effect effect) implements Serializable {}

    final String id;
    private final Deque<Compensation> compensations = new ArrayDeque<>();

    /** Not saved: each process gives its own. */
    transient Services services;
    transient Instant due;

    Workflow(String id) {
        this.id = id;
    }

    /**
     * Saves, and then performs the effect. So whichever process or release takes over after a crash makes this same
     * request again, and no earlier one. The key is made of the name, which must stay the same in every release.
     */
    final void step(String name, Effect effect) throws Pausable, Refusal {
        pauseUntil(Instant.now());
        effect.perform(id + "/" + name);
    }

    final void undoWith(String name, Effect effect) {
        compensations.push(new Compensation(name, effect));
    }

    /** Undoes the steps so far, the last one first. */
    final void compensate() throws Pausable, Refusal {
        while (!compensations.isEmpty()) {
            Compensation last = compensations.pop();
            step(last.name(), last.effect());
        }
    }

    final void sleep(Duration duration) throws Pausable {
        Instant end = Instant.now().plus(duration);
        while (Instant.now().isBefore(end)) {
            pauseUntil(end);
        }
    }

    /** Returns sooner if an answer arrives. */
    final void pauseUntil(Instant time) throws Pausable {
        due = time;
        Fiber.yield();
    }
}
