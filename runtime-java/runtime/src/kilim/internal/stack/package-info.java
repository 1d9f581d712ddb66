/** Reads the weaver's tables, and with them looks at, saves, restores and copies paused stacks. It is not API. */
package kilim.internal.stack;
