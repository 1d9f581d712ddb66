#include "weaver/emit/save.h"

#include "analysis/hierarchy/convention.h"
#include "weaver/emit/spill.h"

static void emit_value_to_save(struct emitter *emitter, const struct site *site, unsigned field)
{
    unsigned slot = site->field_slots[field];
    unsigned max_locals = emitter->flow->code.max_locals;
    if (slot == NO_SLOT)
        emit_zero(&emitter->out, type_of_field_type(emitter->out.types, shape_field_type(&site->shape, field)));
    else
        emit_load(&emitter->out, site->state.slots[slot].type,
                  slot < max_locals ? emitter_slot(emitter, slot) : emitter->temporary_of[slot - max_locals]);
}

/* Where the shared code keeps the number of the site that it is saving. */
static unsigned number_slot(const struct emitter *emitter, const struct site *layout)
{
    return emitter->first_temporary + layout->keeps_receiver;
}

static void emit_number(struct emitter *emitter, const struct site *layout)
{
    if (layout->group->is_shared)
        emit_load(&emitter->out, TYPE_INT, number_slot(emitter, layout));
    else
        emit_int(&emitter->out, emitter_site_number(emitter, layout));
}

/* Takes the stack apart as far down as it holds something to save. A return discards the rest. */
static void expose_waiting_values(struct emitter *emitter, const struct site *site)
{
    unsigned max_locals = emitter->flow->code.max_locals;
    unsigned deepest = site->waiting;
    for (unsigned field = 0; field < shape_field_count(&site->shape); field++)
        if (site->field_slots[field] >= max_locals && site->field_slots[field] - max_locals < deepest)
            deepest = site->field_slots[field] - max_locals;
    if (deepest == site->waiting)
        return;
    if (site->callee->result != TYPE_TOP)
        emit_op(&emitter->out, type_slots(site->callee->result) == 2 ? OP_POP2 : OP_POP);
    emit_spill(emitter, &site->state, deepest, site->waiting, number_slot(emitter, site) + site->group->is_shared);
}

static void emit_stores(struct emitter *emitter, const struct site *site)
{
    struct assembler *out = &emitter->out;
    struct state_use *use = emitter_state_class(emitter, site);
    if (emitter->protocol->has_save_methods && state_has_save_method(use)) {
        emit_fiber(&emitter->code);
        emit_number(emitter, site); /* fiber, number */
        for (unsigned field = 0; field < use->field_count; field++)
            emit_value_to_save(emitter, site, field);
        emit_indexed(out, OP_INVOKESTATIC, state_save_index(out->pool, use));
        emitter_needs_stack(emitter, depth_after_call(site) + 2 + use->slot_count);
        emitter->protocol->close_state(&emitter->code);
        return;
    }
    emitter_needs_stack(emitter, depth_after_call(site) + 5); /* fiber, state, state, value */
    emitter->protocol->open_state(&emitter->code, use);
    emit_op(out, OP_DUP);
    emit_number(emitter, site); /* state, state, number */
    emit_member(out, OP_PUTFIELD, &STATE_PC);
    for (unsigned field = 0; field < use->field_count; field++) {
        emit_op(out, OP_DUP);
        emit_value_to_save(emitter, site, field); /* state, state, value */
        emit_indexed(out, OP_PUTFIELD, state_field_index(out->pool, use, field));
    }
    emitter->protocol->close_state(&emitter->code);
}

/* Leaves the locals and the stack as every member of the group leaves them. */
static void emit_approach(struct emitter *emitter, const struct site *site)
{
    struct assembler *out = &emitter->out;
    const struct site *layout = site->group->layout;
    unsigned receiver = site_receiver_slot(emitter->flow, site);
    if (layout->has_receiver && site->has_receiver && site->recipes[receiver].source == SOURCE_FIELD &&
        site->recipes[receiver].field == layout->recipes[receiver].field)
        emit_receiver(emitter, site);
    else if (layout->has_receiver)
        emit_op(out, OP_ACONST_NULL);
    for (unsigned field = 0; field < shape_field_count(&layout->shape); field++) {
        unsigned slot = layout->field_slots[field];
        if (slot < emitter->flow->code.max_locals && !live_has(site->live, slot)) {
            emit_zero(out, layout->state.slots[slot].type);
            emit_store(out, layout->state.slots[slot].type, emitter_slot(emitter, slot));
        }
    }
    emit_int(out, emitter_site_number(emitter, site)); /* waiting values, result, receiver, number */
}

static void emit_shared_entry(struct emitter *emitter, const struct site *layout)
{
    struct assembler *out = &emitter->out;
    vtype *top = emitter->frame_stack + layout->waiting;
    unsigned more = 0;
    if (layout->callee->result != TYPE_TOP) {
        top[0] = layout->callee->result;
        top[1] = TYPE_TOP;
        more = type_slots(top[0]);
    }
    if (layout->has_receiver)
        top[more++] = type_of_class(out->types, SLICE(OBJECT));
    top[more++] = TYPE_INT;
    emit_state_frame(emitter, &layout->state, layout->losses.empty, layout->waiting, more);
    emit_shared_line(emitter);
    emit_store(out, TYPE_INT, number_slot(emitter, layout));
    if (layout->has_receiver) {
        emitter->temporary_of[layout->waiting] = emitter->first_temporary;
        emit_store(out, TYPE_OBJECT, emitter->first_temporary);
    }
}

/* The shared code stands at the group's last site, which puts it under the handlers that they all have. */
void emit_save(struct emitter *emitter, const struct site *site)
{
    struct assembler *out = &emitter->out;
    const struct group *group = site->group;
    if (group->is_shared) {
        label shared = emitter->save_labels + group->members.items[0]->number;
        emit_approach(emitter, site);
        if (site != group->members.items[group->members.count - 1]) {
            emit_branch(out, OP_GOTO, shared);
            return;
        }
        label_place(out, shared);
        emit_shared_entry(emitter, group->layout);
    }
    if (emitter->plan->frame_use == FRAME_SAVED) {
        expose_waiting_values(emitter, group->layout);
        emit_stores(emitter, group->layout);
    }
    emit_zero(out, emitter->flow->signature->result);
    emit_return(out, emitter->flow->signature->result);
    label_place(out, emitter->saved_labels + group->members.items[0]->number);
}
