/** The worker pool, its queues and the runtime's low-level helpers. It is not exported, and may change at any time. */
package kilim.internal;
