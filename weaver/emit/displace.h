/* Tells the runtime when a cancellation leaves a `finally` block that was running for an exception: see
 * plan/displacement.h. The normal path gains no instruction. Every function here may unwind.
 *
 *             ...a call or an athrow in the block...     its first handler is STUB, for a CancellationException
 *     STUB:   throw displaces(cancellation, thrown)      under the handlers that the instruction has */
#ifndef WEFT_WEAVER_EMIT_DISPLACE_H
#define WEFT_WEAVER_EMIT_DISPLACE_H

#include "weaver/emit/emitter.h"

/* Sends a cancellation to the stub of instruction `index`, if it has one, from the code between `start` and here. It
 * must come before the instruction's own handlers are emitted. */
void emit_displacement_handler(struct emitter *emitter, uint32_t index, label start);

/* All those stubs. */
void emit_displacement_stubs(struct emitter *emitter);

/* The same for a call that is being resumed, from `call.start` to `call.end`, whose stub is to be at `call.target`.
 * What one of the prior handlers would catch goes to `throw_path`. The site must have a displacement. */
void emit_resumed_displacement_handler(struct emitter *emitter, const struct site *site, struct placed_handler call,
                                       label throw_path);

/* That stub, after its frame. It finds the exceptions in the state. */
void emit_resumed_displacement_stub(struct emitter *emitter, const struct site *site);

#endif
