/**
 * Saves, restores and copies paused stacks, by the weaver's tables. It is the highest of the internal layers. The
 * thread that owns a continuation does all of it, and any thread may share the tables.
 *
 * <p>It is no part of the API.
 */
package kilim.internal.save;
