/* Finds the loops over an iterator that a pause can interrupt.
 *
 *     [invoke entrySet, keySet, values or subList]
 *     invoke iterator
 *     astore it              and `it` then meets only hasNext(), next() and remove()
 *
 * Most iterators can be neither saved nor copied. So the runtime is told what such a loop is over, and each element
 * that it takes. Loop.java says what it does with that. */
#ifndef WEFT_WEAVER_PLAN_LOOPS_H
#define WEFT_WEAVER_PLAN_LOOPS_H

#include "weaver/plan/plan.h"

/* Fills in `loop_at` and `loop_stack`. Needs the sites. It makes the iterator of a map's entries live
 * wherever one of those is. May unwind. */
void plan_loops(struct plan *plan, struct flow *flow);

#endif
