/**
 * What the runtime finds out about classes and stack traces: twins, receivers, overrides and missing weaving. It is the
 * lowest layer. Any thread may use any of it.
 *
 * <p>It is no part of the API.
 */
package kilim.internal.reflect;
