/**
 * Weft's runtime: methods that pause and resume.
 *
 * <p>A method that declares {@code throws} {@link kilim.Pausable} can pause once its class has been woven.
 * {@link kilim.Continuation} and {@link kilim.Generator} run such code on the caller's thread. A {@link kilim.Task}
 * runs it on a {@link kilim.Scheduler}, and talks to other tasks and threads through a {@link kilim.Mailbox}.
 */
package kilim;
