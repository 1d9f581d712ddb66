package kilim;

public abstract class Continuation {
    private Exception failure;
    private final jdk.internal.vm.Continuation continuation = new jdk.internal.vm.Continuation(Fiber.SCOPE, () -> {
        try {
            execute();
        } catch (Exception e) {
            failure = e;
        }
    });

    public abstract void execute() throws Exception;

    public boolean run() {
        continuation.run();
        return continuation.isDone();
    }

    public Exception ex() {
        return failure;
    }
}
