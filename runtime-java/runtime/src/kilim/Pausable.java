package kilim;

import kilim.internal.frames.Bodies;

/**
 * Marks a method that can pause: name it in the {@code throws} clause. It is never thrown.
 *
 * <p>The nested interfaces are the types of pausable lambdas, and the static methods apply such lambdas in turn.
 */
public class Pausable extends Exception {
    private static final long serialVersionUID = 1L;

    private Pausable() {}

    /**
     * A pausable computation with a result.
     *
     * @param <T> the result's type
     */
    public interface Spawn<T> {
        /** Computes the result. */
        T execute() throws Pausable, Exception;

        /** The woven form, for driving a fiber by hand. The weaver overrides it. */
        default T execute(Fiber fiber) throws Pausable, Exception {
            return Bodies.spawn(this);
        }
    }

    /** A pausable action. */
    public interface Fork {
        /** Performs the action. */
        void execute() throws Pausable, Exception;

        /** The woven form, for driving a fiber by hand. The weaver overrides it. */
        default void execute(Fiber fiber) throws Pausable, Exception {
            Bodies.fork(this);
        }
    }

    /**
     * A pausable action with one argument.
     *
     * @param <A> the argument's type
     */
    public interface Fork1<A> {
        /** Performs the action on {@code argument}. */
        void execute(A argument) throws Pausable, Exception;

        /** The woven form, for driving a fiber by hand. The weaver overrides it. */
        default void execute(A argument, Fiber fiber) throws Pausable, Exception {
            Bodies.fork1(this, argument);
        }
    }

    /**
     * A pausable function.
     *
     * @param <X> the argument's type
     * @param <Y> the result's type
     * @param <E> what it may throw
     */
    public interface Pfun<X, Y, E extends Throwable> {
        /** Returns the function's value at {@code argument}. */
        Y apply(X argument) throws Pausable, E;

        /** The woven form, for driving a fiber by hand. The weaver overrides it. */
        default Y apply(X argument, Fiber fiber) throws Pausable, E {
            return Bodies.apply(this, argument);
        }
    }

    /**
     * A pausable consumer.
     *
     * @param <X> the argument's type
     * @param <E> what it may throw
     */
    public interface Psumer<X, E extends Throwable> {
        /** Consumes {@code argument}. */
        void apply(X argument) throws Pausable, E;

        /** The woven form, for driving a fiber by hand. The weaver overrides it. */
        default void apply(X argument, Fiber fiber) throws Pausable, E {
            Bodies.consume(this, argument);
        }
    }

    /** Returns {@code first(value)}. */
    public static <X, Y, E extends Throwable> Y chain(X value, Pfun<X, Y, E> first) throws Pausable, E {
        return first.apply(value);
    }

    /** Returns {@code second(first(value))}. */
    public static <X, Y, Z, E extends Throwable, F extends Throwable> Z chain(
            X value, Pfun<X, Y, E> first, Pfun<Y, Z, F> second) throws Pausable, E, F {
        return second.apply(first.apply(value));
    }

    /** Returns {@code third(second(first(value)))}. */
    public static <W, X, Y, Z, E extends Throwable, F extends Throwable, G extends Throwable> Z chain(
            W value, Pfun<W, X, E> first, Pfun<X, Y, F> second, Pfun<Y, Z, G> third) throws Pausable, E, F, G {
        return third.apply(second.apply(first.apply(value)));
    }

    /** Passes {@code value} to a consumer, and returns it. */
    public static <X, E extends Throwable> X apply(X value, Psumer<X, E> first) throws Pausable, E {
        first.apply(value);
        return value;
    }

    /** Passes {@code value} to two consumers in turn, and returns it. */
    public static <X, E extends Throwable, F extends Throwable> X apply(
            X value, Psumer<X, E> first, Psumer<X, F> second) throws Pausable, E, F {
        first.apply(value);
        second.apply(value);
        return value;
    }

    /** Passes {@code value} to three consumers in turn, and returns it. */
    public static <X, E extends Throwable, F extends Throwable, G extends Throwable> X apply(
            X value, Psumer<X, E> first, Psumer<X, F> second, Psumer<X, G> third) throws Pausable, E, F, G {
        first.apply(value);
        second.apply(value);
        third.apply(value);
        return value;
    }

    /** Passes {@code value} to each consumer in turn, and returns it. */
    @SafeVarargs
    public static <X, E extends Throwable> X applyAll(X value, Psumer<X, E>... consumers) throws Pausable, E {
        for (Psumer<X, E> consumer : consumers) {
            consumer.apply(value);
        }
        return value;
    }
}
