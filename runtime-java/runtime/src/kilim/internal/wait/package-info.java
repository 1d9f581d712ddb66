/**
 * Who waits, and the one way to wait, with the lines, deadlines and locks that are built on it.
 *
 * <p>Start at {@code Strands} and {@code Waits}. It may use {@code sched} and the layers below, and calls up through
 * {@code Host}. The thread that runs a strand owns it, but for its state.
 *
 * <p>It is no part of the API.
 */
package kilim.internal.wait;
