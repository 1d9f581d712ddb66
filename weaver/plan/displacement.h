/* Finds where a new exception would take the place of one that is on its way through a `finally` block, or through a
 * `catch` block that always ends by throwing it again:
 *
 *     handler: astore thrown
 *              ...             the block's copy for exceptions. It counts only if it has a call that may wait
 *              aload thrown
 *              athrow
 *
 * A plain call may wait too, holding its thread. So every call counts, but for a few common ones of the JDK's.
 *
 * Stored saves fix what a method saves, so this comes after the rest of the plan and makes do with it. That has two
 * effects. A pausing call from which the block cannot reach its end displaces nothing: the exception was lost anyway.
 * And if a handler in the block will throw the new exception again, but may not have the local by then, the call that
 * threw it first is the one that displaces. From a handler for one class, it is taken to pass those for any other. */
#ifndef WEFT_WEAVER_PLAN_DISPLACEMENT_H
#define WEFT_WEAVER_PLAN_DISPLACEMENT_H

#include "weaver/plan/plan.h"

/* Fills in `displacements` and `displacement_at`, if the runtime wants to know. May unwind. */
void plan_displacements(struct plan *plan, struct flow *flow);

#endif
