package kilim;

public abstract class Generator<T> extends Continuation {
    private T element;

    public boolean hasNext() {
        return element != null || !run();
    }

    public T next() {
        T next = element;
        element = null;
        return next;
    }

    public void yield(T value) throws Pausable {
        element = value;
        Fiber.yield();
    }
}
