/* Tells the runtime how far a loop has got: see plan/loops.h. The program's own calls stay where they were, so each
 * keeps its own profile.
 *
 *     it = list.iterator()              it = loop(list, list.iterator(), how, fiber)
 *     it = map.values().iterator()      it = loopOverView(map, view = map.values(), view.iterator(), how, fiber)
 *     it = list.subList(a, b).iterator()    it = loopOverPart(list, a, b, how, fiber)
 *     it.hasNext()                      iteratorOf(it).hasNext()
 *     it.next()                         took(it, iteratorOf(it).next()) */
#ifndef WEFT_WEAVER_EMIT_LOOP_H
#define WEFT_WEAVER_EMIT_LOOP_H

#include "weaver/emit/emitter.h"

/* In place of an instruction that the plan has a loop at. May unwind. */
void emit_loop_call(struct emitter *emitter, const struct loop *loop, uint32_t index);

#endif
