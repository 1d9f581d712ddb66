package kilim.internal.frames;

import java.util.Objects;
import kilim.Pausable;

/** An action, as a computation whose result is null. */
public final class NoResult implements Pausable.Spawn<Object> {
    private final Pausable.Fork action;

    /** Wraps an action. */
    public NoResult(Pausable.Fork action) {
        this.action = Objects.requireNonNull(action, "body");
    }

    @Override
    public Object execute() throws Pausable, Exception {
        action.execute();
        return null;
    }
}
