/* Tells the runtime when an exception leaves a block that was going to throw another again: see plan/displacement.h.
 * The normal path gains no instruction. Every function here may unwind.
 *
 *             ...a call or an athrow in the block...     its routes are its first handlers, and may lead to STUB
 *     STUB:   throw displaces(thrown, onItsWay)          under the handlers that the instruction has */
#ifndef WEFT_WEAVER_EMIT_DISPLACE_H
#define WEFT_WEAVER_EMIT_DISPLACE_H

#include "weaver/emit/emitter.h"

/* Sends exceptions along the routes of instruction `index`, if it has any, from the code between `start` and here. It
 * must come before the instruction's own handlers are emitted. */
void emit_displacement_handler(struct emitter *emitter, uint32_t index, label start);

/* All those stubs. */
void emit_displacement_stubs(struct emitter *emitter);

/* The same for a call that is being resumed, from `start` to here. A route that displaces nothing goes to `throw_path`.
 * Route i's stub is to be at the result + i. The site must have a displacement. */
label emit_resumed_displacement_handlers(struct emitter *emitter, const struct site *site, label start,
                                         label throw_path);

/* One such stub, after its frame. It finds the exceptions in the state. */
void emit_resumed_displacement_stub(struct emitter *emitter, const struct site *site, const struct route *route);

#endif
