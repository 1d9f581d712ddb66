/* Emits a method that was read. */
#ifndef WEFT_WEAVER_ASSEMBLE_REASSEMBLE_H
#define WEFT_WEAVER_ASSEMBLE_REASSEMBLE_H

#include "flow/flow.h"
#include "weaver/assemble/assembler.h"

/* Emits the instructions other than nop, with their lines and handlers, and any frames that the flow has read. An
 * instruction's label is its index, so make insn_count + 1 labels before any others. May unwind. */
void emit_flow(struct assembler *out, const struct flow *flow);

#endif
