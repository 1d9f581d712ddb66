#include "weaver/emit/resume.h"

#include "analysis/hierarchy/convention.h"
#include "weaver/emit/copy.h"
#include "weaver/emit/displace.h"
#include "weaver/emit/restore.h"
#include "weaver/emit/spill.h"

/* "Paused again" returns with the callee's result still on the stack, so there is one exit for each kind of result. */
enum { RESULT_KINDS = TYPE_OBJECT + 1 };

struct resumer {
    struct emitter *emitter;
    bool has_state;
    label exits;
    bool uses_exit[RESULT_KINDS];
};

/* The frame of all the resuming code: the parameters, the fiber, the state and its level. */
static void emit_resume_frame(const struct resumer *resumer, vtype on_stack)
{
    struct emitter *emitter = resumer->emitter;
    if (!emitter->flow->has_frames)
        return;
    flow_spend(emitter->flow, emitter->flow->code.max_locals, emitter->state_slot / 2);
    emitter_list_locals(emitter, &emitter->flow->initial, NULL);
    unsigned count = emitter->state_slot;
    if (resumer->has_state)
        emitter->frame_locals[count++] = type_of_class(emitter->out.types, SLICE(STATE));
    if (resumer->has_state && emitter->protocol->has_level)
        emitter->frame_locals[count++] = TYPE_INT;
    emit_frame(&emitter->out, emitter->frame_locals, count, &on_stack, on_stack != TYPE_TOP);
}

/* Goes to `labels` + n if the number on the stack is that of site n, which is one of `count` from `first` on. */
static void emit_site_switch(struct emitter *emitter, uint32_t first, size_t count, label labels)
{
    struct assembler *out = &emitter->out;
    int32_t *keys = ARENA_NEW(out->arena, int32_t, count);
    uint32_t *targets = ARENA_NEW(out->arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        keys[i] = emitter->first_site + (int32_t)(first + i);
        targets[i] = first + i;
    }
    emit_switch(out, OP_TABLESWITCH, &(struct switch_table){count - 1, keys, targets}, labels);
}

/* Goes to `other` unless the number on the stack is that of this site. True if what follows needs a frame. */
static bool emit_site_test(struct emitter *emitter, const struct site *site, label other)
{
    int32_t number = emitter_site_number(emitter, site);
    if (number != 0)
        emit_int(&emitter->out, number);
    return emit_branch(&emitter->out, number == 0 ? OP_IFNE : OP_IF_ICMPNE, other);
}

/* Goes on after whichever member was resumed. Its number is on the stack, if there is a choice. */
static void emit_way_back(struct emitter *emitter, const struct group *group)
{
    const struct site *first = group->members.items[0];
    if (group->members.count > 2) {
        emit_site_switch(emitter, first->number, group->members.count, emitter->next_labels);
        return;
    }
    if (group->members.count == 2 && emit_site_test(emitter, first, emitter->next_labels + first->number + 1))
        emit_next_frame(emitter, first);
    emit_continuation(emitter, first);
}

static void emit_return_path(struct emitter *emitter, const struct group *group, enum source *sources)
{
    struct assembler *out = &emitter->out;
    const struct site *layout = group->layout;
    unsigned slot_count = site_receiver_slot(emitter->flow, layout);
    vtype result = layout->waiting > 0 ? layout->callee->result : TYPE_TOP;
    unsigned result_slot =
        emitter->first_temporary > emitter->state_slot ? emitter->first_temporary : emitter->code.level_slot;
    unsigned number_slot = result_slot + (result == TYPE_TOP ? 0 : type_slots(result));
    if (result != TYPE_TOP)
        emit_store(out, result, result_slot);
    if (group->members.count > 1) {
        emit_load(out, TYPE_OBJECT, emitter->state_slot);
        emit_member(out, OP_GETFIELD, &STATE_PC);
        emit_store(out, TYPE_INT, number_slot);
    }
    for (unsigned slot = 0; slot < slot_count; slot++)
        sources[slot] = layout->recipes[slot].source;
    emit_restore(emitter, layout, sources, slot_count,
                 layout->shape.counts[FIELD_OBJECT] > 0 ? emitter->protocol->clear : NULL);
    if (result != TYPE_TOP)
        emit_load(out, result, result_slot);
    emit_forget(emitter, result, result_slot);
    if (group->members.count > 1)
        emit_load(out, TYPE_INT, number_slot); /* waiting values, result, number */
    emit_way_back(emitter, group);
}

/* Handlers need only their live locals back. */
static void emit_throw_path(const struct resumer *resumer, const struct site *site, enum source *sources)
{
    struct emitter *emitter = resumer->emitter;
    struct assembler *out = &emitter->out;
    struct flow *flow = emitter->flow;
    const struct indexes *handlers = &site->block->handlers;
    flow_spend(flow, flow->code.max_locals * handlers->count, handlers->count * 2);
    for (unsigned slot = 0; slot < flow->code.max_locals; slot++) {
        bool is_live = false;
        for (size_t i = 0; i < handlers->count; i++)
            is_live |= live_has(flow_handler_block(flow, site->block, i)->live, slot);
        sources[slot] = is_live ? site->recipes[slot].source : SOURCE_NOTHING;
    }
    emit_resume_frame(resumer, type_of_class(out->types, SLICE("java/lang/Throwable")));
    emitter->protocol->leave(&emitter->code);
    emit_restore(emitter, site, sources, flow->code.max_locals, NULL);
    label start = label_here(out);
    emitter->protocol->unwound(&emitter->code);
    emit_op(out, OP_ATHROW);
    label end = label_here(out);
    for (size_t i = 0; i < handlers->count; i++) {
        const struct handler *handler = &flow->handlers.items[handlers->items[i]];
        emit_handler(out, (struct placed_handler){start, end, handler->target, handler->catch_type});
    }
}

/* Calls down again, with zeros for the arguments. Returns where the call starts. */
static label emit_call_again(struct emitter *emitter, const struct site *site)
{
    struct assembler *out = &emitter->out;
    emit_line_of(emitter, &emitter->flow->insns[site->insn]);
    if (site->has_receiver)
        emit_saved_value(emitter, site, site_receiver_slot(emitter->flow, site));
    for (unsigned i = 0; i < site->callee->count; i++)
        emit_zero(out, site->callee->parameters[i]);
    label start = label_here(out);
    emit_twin_call(emitter, site); /* result */
    return start;
}

/* The stub of the site's route i, if it has one, starts at `stubs` + i. It throws on as the site's call does. */
static void emit_stubs(const struct resumer *resumer, const struct site *site, label stubs, label throw_path)
{
    struct emitter *emitter = resumer->emitter;
    struct assembler *out = &emitter->out;
    const struct displacement *displacement = plan_displacement_at(emitter->plan, site->insn);
    for (uint32_t i = 0; displacement && i < displacement->routes.count; i++) {
        if (displacement->routes.items[i].slots.count == 0)
            continue;
        label_place(out, stubs + i);
        emit_resume_frame(resumer, type_of_class(out->types, SLICE("java/lang/Throwable")));
        emit_resumed_displacement_stub(emitter, site, &displacement->routes.items[i]);
        if (site->block->handlers.count > 0)
            emit_handler(out, (struct placed_handler){stubs + i, label_here(out), throw_path, 0});
    }
}

/* Site n's part starts at `labels` + n. */
static void emit_group(struct resumer *resumer, const struct group *group, label labels, enum source *sources)
{
    struct emitter *emitter = resumer->emitter;
    struct assembler *out = &emitter->out;
    const struct site *layout = group->layout;
    label start = 0;
    label end = labels_new(out, 1);
    label throw_path = labels_new(out, 1);
    label *stubs = ARENA_NEW(emitter->flow->arena, label, group->members.count);
    for (uint32_t i = 0; i < group->members.count; i++) {
        const struct site *site = group->members.items[i];
        if (i > 0)
            emit_branch(out, OP_GOTO, end);
        label_place(out, labels + site->number);
        if (site->number > 0 || emitter->plan->sites.count > 2)
            emit_resume_frame(resumer, TYPE_TOP);
        label call = emit_call_again(emitter, site);
        start = i == 0 ? call : start;
        if (plan_displacement_at(emitter->plan, site->insn))
            stubs[i] = emit_resumed_displacement_handlers(emitter, site, call, throw_path);
    }
    label_place(out, end);
    if (group->members.count > 1) {
        emit_resume_frame(resumer, layout->callee->result);
        emit_shared_line(emitter);
    }

    enum type_tag kind = type_tag(layout->callee->result);
    resumer->uses_exit[kind] = true;
    (resumer->has_state ? emitter->protocol->test_paused_again : emitter->protocol->test_paused)(&emitter->code);
    if (emit_branch(out, OP_IFNE, resumer->exits + kind))
        emit_resume_frame(resumer, layout->callee->result);
    emit_return_path(emitter, group, sources);
    if (layout->block->handlers.count > 0) {
        label_place(out, throw_path);
        emit_handler(out, (struct placed_handler){start, end, throw_path, 0});
        emit_throw_path(resumer, layout, sources);
    }
    for (size_t i = 0; i < group->members.count; i++)
        emit_stubs(resumer, group->members.items[i], stubs[i], throw_path);
}

/* Goes to `labels` + n for site n. Site 0 comes next. */
static void emit_dispatch(struct resumer *resumer, label labels)
{
    struct emitter *emitter = resumer->emitter;
    struct assembler *out = &emitter->out;
    size_t count = emitter->plan->sites.count;
    emitter->protocol->fetch_state(&emitter->code);
    if (count > 1)
        emit_op(out, OP_DUP);
    emit_store(out, TYPE_OBJECT, emitter->state_slot);
    resumer->has_state = true;
    if (count == 1)
        return;
    emit_member(out, OP_GETFIELD, &STATE_PC);
    if (count > 2)
        emit_site_switch(emitter, 0, count, labels);
    else if (emit_site_test(emitter, emitter->plan->sites.items, labels + 1))
        emit_resume_frame(resumer, TYPE_TOP);
}

void emit_resume(struct emitter *emitter)
{
    struct assembler *out = &emitter->out;
    const struct flow *flow = emitter->flow;
    size_t count = emitter->plan->sites.count;
    struct resumer resumer = {.emitter = emitter, .exits = labels_new(out, RESULT_KINDS)};
    label labels = labels_new(out, count);
    enum source *sources = ARENA_NEW(out->arena, enum source, flow->code.max_locals + flow->code.max_stack);
    emit_resume_frame(&resumer, TYPE_TOP);
    emit_line_of(emitter, &flow->insns[emitter->plan->sites.items[0].insn]);
    if (emitter->plan->frame_use == FRAME_SAVED)
        emit_dispatch(&resumer, labels);
    for (size_t i = 0; i < emitter->plan->groups.count && !emitter_is_too_large(emitter); i++)
        emit_group(&resumer, emitter->plan->groups.items[i], labels, sources);
    for (vtype kind = 0; kind < RESULT_KINDS; kind++) {
        if (!resumer.uses_exit[kind])
            continue;
        label_place(out, resumer.exits + kind);
        emit_resume_frame(&resumer, kind == TYPE_OBJECT ? type_of_class(out->types, SLICE(OBJECT)) : kind);
        emit_zero(out, flow->signature->result);
        emit_return(out, flow->signature->result);
    }
}
