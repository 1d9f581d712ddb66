/**
 * The threads of the built-in schedulers, and their queues. It runs jobs, and knows nothing of tasks. It may use
 * {@code frames} and {@code reflect}. Each field says which thread writes it.
 *
 * <p>It is no part of the API.
 */
package kilim.internal.sched;
