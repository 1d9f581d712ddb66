package kilim;

import java.util.concurrent.Callable;

/**
 * A call whose checked exception the compiler knows, for {@link Task#callBlockingChecked(CheckedCallable)}.
 *
 * @param <V> the result's type
 * @param <E> what it may throw
 */
public interface CheckedCallable<V, E extends Exception> extends Callable<V> {
    @Override V call() throws E;
}
