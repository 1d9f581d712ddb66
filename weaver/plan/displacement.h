/* Finds where a cancellation would take the place of an exception that is on its way through a `finally` block:
 *
 *     any: astore thrown
 *          ...                 the block's copy for exceptions. It counts only if it has a call that may pause
 *          aload thrown
 *          athrow
 *
 * Stored saves fix what a method saves, so this comes after the rest of the plan and makes do with it. That has two
 * effects. A pausing call from which the block cannot reach its end displaces nothing: the exception was lost anyway.
 * And if a handler in the block will throw the cancellation again, but may not have the local by then, the call that
 * threw it first is the one that displaces. */
#ifndef WEFT_WEAVER_PLAN_DISPLACEMENT_H
#define WEFT_WEAVER_PLAN_DISPLACEMENT_H

#include "weaver/plan/plan.h"

#define CANCELLATION "java/util/concurrent/CancellationException"

/* Fills in `displacements` and `displacement_at`, if the runtime wants to know. May unwind. */
void plan_displacements(struct plan *plan, struct flow *flow);

#endif
