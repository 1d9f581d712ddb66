#include "weaver/emit/copy.h"

#include "weaver/emit/displace.h"
#include "weaver/emit/loop.h"
#include "weaver/protocol/lock_methods.h"

/* Emits the call through the runtime, if it is a lock's. */
static bool emit_lock_call(struct emitter *emitter, const struct insn *call)
{
    const struct lock_method *method =
        emitter->protocol->watches_locks ? lock_method_called(emitter->flow->hierarchy, emitter->out.pool, call) : NULL;
    if (!method || !method->is_routed)
        return false;
    emit_member(&emitter->out, OP_INVOKESTATIC, &method->in_runtime);
    return true;
}

void emit_copy(struct emitter *emitter, uint32_t index, struct stretch tail)
{
    struct assembler *out = &emitter->out;
    const struct flow *flow = emitter->flow;
    struct insn insn = flow->insns[index];
    enum operands operands = OPCODES[insn.op].operands;
    if (operands == OPERANDS_TARGET) {
        uint32_t target = (uint32_t)insn.operand;
        if (emit_branch(out, insn.op, target >= tail.first && target < tail.end ? tail.labels + target : target))
            emit_entry_frame(emitter, flow_block_at(flow, index + 1));
    } else if (operands == OPERANDS_SWITCH) {
        emit_switch(out, insn.op, &flow->switches.items[insn.operand], 0);
    } else if (insn.op == OP_INVOKESTATIC &&
               survey_callee(emitter->weaver->survey, (unsigned)insn.operand).kind == CALLEE_CURRENT_TASK) {
        emitter->protocol->current_task(&emitter->code, (unsigned)insn.operand);
    } else if (emitter->plan->loop_at && emitter->plan->loop_at[index]) {
        emit_loop_call(emitter, emitter->plan->loop_at[index], index);
    } else if (!emit_lock_call(emitter, &insn)) {
        if (operands == OPERANDS_LOCAL || operands == OPERANDS_INCREMENT)
            insn.operand = (int32_t)emitter_slot(emitter, (unsigned)insn.operand);
        emit_insn(out, insn);
        if (emitter->plan->is_allocated_late[index]) { /* the new stays, to initialise the class where it did */
            emit_op(out, OP_POP);
            emit_op(out, OP_ACONST_NULL);
        }
    }
}

void emit_continuation(struct emitter *emitter, const struct site *site)
{
    struct assembler *out = &emitter->out;
    const struct flow *flow = emitter->flow;
    if (site->tail_end == 0) {
        emit_branch(out, OP_GOTO, emitter->next_labels + site->number);
        return;
    }
    struct stretch tail = {site->insn + 1, site->tail_end, 0};
    tail.labels = labels_new(out, tail.end - tail.first + 1) - tail.first;
    *LIST_ADD(flow->arena, emitter->tails) = tail;
    for (uint32_t index = tail.first; index < tail.end; index++) {
        label_place(out, tail.labels + index);
        if (index == flow_block_at(flow, index)->first)
            emit_entry_frame(emitter, flow_block_at(flow, index));
        emit_line_of(emitter, &flow->insns[index]);
        emit_copy(emitter, index, tail);
        emit_displacement_handler(emitter, index, tail.labels + index);
    }
    label_place(out, tail.labels + tail.end);
    if (opcode_falls_through(flow->insns[tail.end - 1].op))
        emit_branch(out, OP_GOTO, tail.end);
}
