/**
 * A fiber's saved frames, its segments, and the calls of bodies. It may use {@code reflect}. One thread at a time owns
 * a fiber, and all that it holds.
 *
 * <p>It is no part of the API.
 */
package kilim.internal.frames;
