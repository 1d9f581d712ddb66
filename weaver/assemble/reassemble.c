#include "weaver/assemble/reassemble.h"

void emit_flow(struct assembler *out, const struct flow *flow)
{
    unsigned line = 0;
    size_t next_frame = 0;
    for (uint32_t index = 0; index < flow->insn_count; index++) {
        struct insn insn = flow->insns[index];
        label_place(out, index);
        if (next_frame < flow->frames.count && flow->frames.items[next_frame].insn == index) {
            const struct declared_frame *frame = &flow->frames.items[next_frame++];
            emit_frame(out, frame->locals, frame->local_count, frame->stack, frame->depth);
        }
        if (insn.op == OP_NOP)
            continue;
        if (insn.line != 0 && (insn.starts_line || insn.line != line))
            emit_line(out, insn.line);
        line = insn.line;
        if (OPCODES[insn.op].operands == OPERANDS_TARGET)
            emit_branch(out, insn.op, (label)insn.operand);
        else if (OPCODES[insn.op].operands == OPERANDS_SWITCH)
            emit_switch(out, insn.op, &flow->switches.items[insn.operand], 0);
        else
            emit_insn(out, insn);
    }
    label_place(out, (label)flow->insn_count);
    for (size_t i = 0; i < flow->handlers.count; i++) {
        const struct handler *handler = &flow->handlers.items[i];
        emit_handler(out, (struct placed_handler){handler->start, handler->end, handler->target, handler->catch_type});
    }
}
