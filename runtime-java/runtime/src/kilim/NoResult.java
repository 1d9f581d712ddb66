package kilim;

import java.util.Objects;

/** An action, as a computation whose result is null. */
final class NoResult implements Pausable.Spawn<Object> {
    private final Pausable.Fork action;

    NoResult(Pausable.Fork action) {
        this.action = Objects.requireNonNull(action, "body");
    }

    @Override
    public Object execute() throws Pausable, Exception {
        action.execute();
        return null;
    }
}
