/* Writes the class file of a state class.
 * For Kilim's runtime it has only fields. For Weft's it is
 *
 *     public final class S_OI extends State {
 *         public Object f0;
 *         public int f1;
 *         public static S_OI claim(Fiber fiber)    // the state in the next free place, or else a new one there
 *         public static State saveForWeftProtocol3(Fiber fiber, int pc, Object f0, int f1)
 *         public static void save(Fiber fiber, int pc, Object f0, int f1)    // for protocols 1 and 2
 *         public void clear()                      // nulls the references
 *     } */
#ifndef WEFT_WEAVER_STATE_STATE_BUILDER_H
#define WEFT_WEAVER_STATE_STATE_BUILDER_H

#include "analysis/hierarchy/summary.h"
#include "weaver/state/state_use.h"

/* The bytes, in the class arena. May unwind. */
struct slice state_class_build(struct job *job, enum runtime runtime, const struct state_use *state);

#endif
