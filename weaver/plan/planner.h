/* The steps that make a plan, in order. */
#ifndef WEFT_WEAVER_PLAN_PLANNER_H
#define WEFT_WEAVER_PLAN_PLANNER_H

#include "weaver/plan/padding.h"
#include "weaver/plan/recovery.h"

/* One serves all the methods of a class. */
struct planner {
    struct recoveries recoveries;
    struct used_shapes shapes;
};

/* False, with diagnostics, if the method pauses where it may not. They speak of the survey's method `surveyed`.
 * May unwind. */
bool plan_make(struct plan *plan, struct planner *planner, struct flow *flow, size_t surveyed);

#endif
