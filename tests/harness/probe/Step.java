package probe;

import kilim.Pausable;

/** A pausable function for lambdas and anonymous classes to implement. */
public interface Step {
    long apply(int count, long amount) throws Pausable;
}
