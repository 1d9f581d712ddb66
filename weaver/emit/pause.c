#include "weaver/emit/pause.h"

#include "weaver/emit/displace.h"
#include "weaver/emit/save.h"
#include "weaver/emit/spill.h"
#include "weaver/plan/dispatch.h"

/* Copies the receiver, from under the arguments, to the first temporary. */
static void keep_receiver(struct emitter *emitter, const struct site *site)
{
    struct assembler *out = &emitter->out;
    unsigned arguments = site->waiting + 1;
    if (site->callee->slots == 1) {
        emit_op(out, OP_SWAP);
        emit_op(out, OP_DUP_X1); /* receiver, a, receiver */
    } else if (site->callee->slots == 2) {
        emit_op(out, OP_DUP2_X1);
        emit_op(out, OP_POP2);
        emit_op(out, OP_DUP_X2); /* receiver, a, b, receiver */
    } else {
        emit_spill(emitter, &site->state, arguments, site->state.depth, emitter->first_temporary + 1);
        emit_op(out, OP_DUP); /* receiver, receiver */
    }
    emitter->temporary_of[site->waiting] = emitter->first_temporary;
    emit_store(out, TYPE_OBJECT, emitter->first_temporary);
    if (site->callee->slots > 2)
        emit_reload(emitter, &site->state, arguments, site->state.depth);
}

static void emit_near_branch(struct emitter *emitter, enum opcode op, label target)
{
    if (emit_branch(&emitter->out, op, target))
        flow_fail(emitter->flow, "has too many live values at a pausing call: split it");
}

static void emit_receiver_test(struct emitter *emitter, const struct site *site, label plain_call)
{
    struct assembler *out = &emitter->out;
    struct member_ref callee = pool_member(out->pool, (unsigned)emitter->flow->insns[site->insn].operand);
    emit_receiver(emitter, site);
    emit_int(out, receiver_test_key(emitter->flow->file->name, callee.name, site->callee->count));
    emit_indexed(out, OP_INVOKESTATIC, emitter->weaver->receiver_test);
    emit_near_branch(emitter, OP_IFNE, plain_call);
}

void emit_site(struct emitter *emitter, const struct site *site)
{
    struct assembler *out = &emitter->out;
    const struct insn *call = &emitter->flow->insns[site->insn];
    bool is_replayed = emitter->plan->frame_use == FRAME_REPLAYED;
    label next = emitter->next_labels + site->number;
    label plain_call = labels_new(out, 1);
    if (emitter_is_too_large(emitter))
        return;
    emitter_needs_stack(emitter, site->state.depth + (site->keeps_receiver || site->tests_receiver ? 2 : 1));
    /* Saving and restoring put up to a state or a receiver and a wide value on top of the result, or of an exception.
     */
    emitter_needs_stack(emitter, depth_after_call(site) + 3);
    if (site->block->handlers.count > 0)
        emitter_needs_stack(emitter, 1 + 3);
    if (site->keeps_receiver)
        keep_receiver(emitter, site);
    if (site->tests_receiver)
        emit_receiver_test(emitter, site, plain_call);
    label twin_call = label_here(out);
    emit_twin_call(emitter, site); /* waiting values, result */
    emit_displacement_handler(emitter, site->insn, twin_call);
    label_place(out, emitter->return_labels + site->number);
    if (is_replayed && !site->tests_receiver)
        return;
    if (is_replayed) {
        emit_branch(out, OP_GOTO, next);
    } else {
        emitter->protocol->test_paused(&emitter->code);
        emit_near_branch(emitter, OP_IFEQ, next);
        emit_save(emitter, site);
    }
    if (site->tests_receiver) {
        label_place(out, plain_call);
        emit_state_frame(emitter, &site->state, site->losses.empty, site->state.depth, 0);
        emit_line_of(emitter, call);
        emit_insn(out, *call);
        emit_displacement_handler(emitter, site->insn, plain_call);
    }
    label_place(out, next);
    emit_next_frame(emitter, site);
    if (site->keeps_receiver) {
        emit_line_of(emitter, call);
        emit_forget(emitter, TYPE_OBJECT, emitter->first_temporary);
    }
}
