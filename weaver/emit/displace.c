#include "weaver/emit/displace.h"

#include "analysis/hierarchy/convention.h"
#include "weaver/emit/restore.h"
#include "weaver/plan/displacement.h"

static const struct member_ref DISPLACES = MEMBER_REF(CONSTANT_METHOD, THIRD_PROTOCOL_CLASS, "displaces",
                                                      "(L" CANCELLATION ";Ljava/lang/Throwable;)Ljava/lang/Throwable;");

static unsigned cancellation_index(struct emitter *emitter)
{
    return type_class_index(emitter->out.types, type_of_class(emitter->out.types, SLICE(CANCELLATION)));
}

static void emit_handlers_again(struct emitter *emitter, const struct indexes *handlers, label start, label end)
{
    flow_spend(emitter->flow, 0, handlers->count * 2);
    for (size_t i = 0; i < handlers->count; i++) {
        const struct handler *handler = &emitter->flow->handlers.items[handlers->items[i]];
        emit_handler(&emitter->out, (struct placed_handler){start, end, handler->target, handler->catch_type});
    }
}

void emit_displacement_handler(struct emitter *emitter, uint32_t index, label start)
{
    const struct displacement *displacement = plan_displacement_at(emitter->plan, index);
    if (!displacement)
        return;
    label end = label_here(&emitter->out);
    label stub = emitter->stub_labels + (label)(displacement - emitter->plan->displacements.items);
    emit_handlers_again(emitter, &displacement->prior_handlers, start, end);
    emit_handler(&emitter->out, (struct placed_handler){start, end, stub, cancellation_index(emitter)});
}

/* The cancellation is on the stack. The exceptions are in the state of the `resumed` site, or else in their locals. */
static void emit_stub(struct emitter *emitter, const struct displacement *displacement, const struct site *resumed)
{
    struct assembler *out = &emitter->out;
    emitter_needs_stack(emitter, 2);
    emit_line_of(emitter, &emitter->flow->insns[resumed ? resumed->insn : displacement->insn]);
    for (size_t i = 0; i < displacement->slots.count; i++) {
        if (i > 0)
            emit_indexed(out, OP_CHECKCAST, cancellation_index(emitter));
        if (resumed)
            emit_saved_value(emitter, resumed, displacement->slots.items[i]);
        else
            emit_load(out, TYPE_OBJECT, emitter_slot(emitter, displacement->slots.items[i]));
        emit_member(out, OP_INVOKESTATIC, &DISPLACES); /* cancellation */
    }
    emit_op(out, OP_ATHROW);
}

void emit_displacement_stubs(struct emitter *emitter)
{
    struct assembler *out = &emitter->out;
    for (uint32_t i = 0; i < emitter->plan->displacements.count && !emitter_is_too_large(emitter); i++) {
        const struct displacement *displacement = &emitter->plan->displacements.items[i];
        label_place(out, emitter->stub_labels + i);
        emitter->frame_stack[0] = type_of_class(out->types, SLICE(CANCELLATION));
        emit_state_frame(emitter, &displacement->state, displacement->empty, 0, 1);
        emit_stub(emitter, displacement, NULL);
        emit_handlers_again(emitter, &flow_block_at(emitter->flow, displacement->insn)->handlers,
                            emitter->stub_labels + i, label_here(out));
    }
}

void emit_resumed_displacement_handler(struct emitter *emitter, const struct site *site, struct placed_handler call,
                                       label throw_path)
{
    const struct indexes *prior = &plan_displacement_at(emitter->plan, site->insn)->prior_handlers;
    for (size_t i = 0; i < prior->count; i++)
        emit_handler(&emitter->out, (struct placed_handler){call.start, call.end, throw_path,
                                                            emitter->flow->handlers.items[prior->items[i]].catch_type});
    call.catch_type = cancellation_index(emitter);
    emit_handler(&emitter->out, call);
}

void emit_resumed_displacement_stub(struct emitter *emitter, const struct site *site)
{
    emit_stub(emitter, plan_displacement_at(emitter->plan, site->insn), site);
}
