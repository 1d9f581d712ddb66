package kilim;

import jdk.internal.vm.ContinuationScope;

public final class Fiber {
    static final ContinuationScope SCOPE = new ContinuationScope("benchmark");

    private Fiber() {}

    public static void yield() throws Pausable {
        jdk.internal.vm.Continuation.yield(SCOPE);
    }
}
