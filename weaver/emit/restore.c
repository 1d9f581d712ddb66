#include "weaver/emit/restore.h"

#include "weaver/emit/spill.h"

static void emit_state(struct emitter *emitter, const struct site *site)
{
    emit_load(&emitter->out, TYPE_OBJECT, emitter->state_slot);
    emit_indexed(&emitter->out, OP_CHECKCAST, state_class_index(emitter->out.pool, emitter_state_class(emitter, site)));
}

/* Pushes what a slot held. For a saved value, that takes the state off the stack. */
static void emit_value(struct emitter *emitter, const struct site *site, unsigned slot, enum source source)
{
    struct assembler *out = &emitter->out;
    struct value value = site->state.slots[slot];
    if (source == SOURCE_FIELD) {
        emit_indexed(out, OP_GETFIELD,
                     state_field_index(out->pool, emitter_state_class(emitter, site), site->recipes[slot].field));
        if (site->recipes[slot].needs_cast)
            emit_indexed(out, OP_CHECKCAST, type_class_index(out->types, value.type));
    } else if (source == SOURCE_CONSTANT) {
        emit_insn(out, *value_constant(emitter->flow, value));
    } else if (source == SOURCE_THIS) {
        emit_load(out, TYPE_OBJECT, emitter->code.this_slot);
    } else {
        emit_zero(out, value.type);
    }
}

/* Without frames, the verifier merges even dead locals where paths meet. It loads their classes for that, and one may
 * be an optional dependency. A null merges with anything. */
static void emit_nulls_for_inference(struct emitter *emitter, const struct site *site, const enum source *sources)
{
    const struct flow *flow = emitter->flow;
    for (unsigned slot = !flow->is_static; slot < flow->parameter_slots; slot++)
        if (sources[slot] == SOURCE_NOTHING && site->state.slots[slot].type != flow->initial.slots[slot].type)
            emit_forget(emitter, flow->initial.slots[slot].type, emitter_slot(emitter, slot));
    if (emitter->plan->frame_use == FRAME_SAVED)
        emit_forget(emitter, TYPE_OBJECT, emitter->state_slot);
}

void emit_saved_value(struct emitter *emitter, const struct site *site, unsigned slot)
{
    if (site->recipes[slot].source == SOURCE_FIELD)
        emit_state(emitter, site);
    emit_value(emitter, site, slot, site->recipes[slot].source);
}

/* The local that its field is saved from, if that has the same type and gets its value back first; or NO_LOCAL. */
static int earlier_copy(const struct flow *flow, const struct site *site, const enum source *sources, unsigned slot)
{
    if (sources[slot] != SOURCE_FIELD)
        return NO_LOCAL;
    unsigned first = site->field_slots[site->recipes[slot].field];
    bool is_there = first < slot && first < flow->code.max_locals && sources[first] == SOURCE_FIELD &&
                    site->state.slots[first].type == site->state.slots[slot].type;
    return is_there ? (int)first : NO_LOCAL;
}

/* The state rides on top of the stack for as long as it is needed, since a local may take its slot. */
void emit_restore(struct emitter *emitter, const struct site *site, const enum source *sources, unsigned slot_count,
                  const struct member_ref *clear)
{
    struct assembler *out = &emitter->out;
    const struct flow *flow = emitter->flow;
    unsigned uses = clear != NULL;
    for (unsigned slot = 0; slot < slot_count; slot++)
        uses += sources[slot] == SOURCE_FIELD && earlier_copy(flow, site, sources, slot) == NO_LOCAL;
    if (uses > 0)
        emit_state(emitter, site);
    if (!flow->has_frames)
        emit_nulls_for_inference(emitter, site, sources);
    for (unsigned slot = 0; slot < slot_count; slot++) {
        if (sources[slot] == SOURCE_NOTHING)
            continue;
        if (clear && uses == 1) {
            emit_member(out, OP_INVOKEVIRTUAL, clear);
            uses = 0;
        }
        vtype type = site->state.slots[slot].type;
        int copy = earlier_copy(flow, site, sources, slot);
        if (copy != NO_LOCAL) {
            emit_load(out, type, emitter_slot(emitter, (unsigned)copy));
        } else {
            if (sources[slot] == SOURCE_FIELD && --uses > 0)
                emit_op(out, OP_DUP);
            emit_value(emitter, site, slot, sources[slot]); /* state, value */
        }
        if (slot < flow->code.max_locals) {
            emit_store(out, type, emitter_slot(emitter, slot));
        } else if (uses > 0 && type_slots(type) == 1) {
            emit_op(out, OP_SWAP); /* value, state */
        } else if (uses > 0) {
            emit_op(out, OP_DUP2_X1);
            emit_op(out, OP_POP2); /* value, state */
        }
    }
    if (clear && uses == 1)
        emit_member(out, OP_INVOKEVIRTUAL, clear);
}
