/**
 * Sockets for tasks: reading, writing and connecting pause the task instead of blocking its thread. Start with
 * {@link kilim.nio.NioSelectorScheduler}.
 */
package kilim.nio;
