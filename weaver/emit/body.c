#include "weaver/emit/body.h"

#include "analysis/hierarchy/convention.h"
#include "weaver/emit/copy.h"
#include "weaver/emit/displace.h"
#include "weaver/emit/late.h"
#include "weaver/emit/pause.h"
#include "weaver/emit/resume.h"

static void find_guarded_handlers(struct emitter *emitter)
{
    const struct flow *flow = emitter->flow;
    emitter->is_guarded = ARENA_NEW(flow->arena, bool, flow->insn_count);
    for (size_t i = 0; i < emitter->plan->sites.count; i++) {
        const struct block *block = emitter->plan->sites.items[i].block;
        for (size_t j = 0; j < block->handlers.count; j++)
            emitter->is_guarded[flow_handler_block(flow, block, j)->first] = emitter->has_guarded_handlers = true;
    }
}

static void emit_blocks(struct emitter *emitter)
{
    struct assembler *out = &emitter->out;
    const struct flow *flow = emitter->flow;
    const struct plan *plan = emitter->plan;
    size_t site = 0;
    size_t late_use = 0;
    for (uint32_t index = 0; index < flow->insn_count; index++) {
        const struct block *block = flow_block_at(flow, index);
        label_place(out, index);
        label_place(out, emitter->body_labels + index);
        if (!block->entry.slots)
            continue;
        bool ends_tail = site > 0 && plan->sites.items[site - 1].tail_end == index;
        if (index == block->first && (block->frame || ends_tail))
            emit_entry_frame(emitter, block);
        if (flow->insns[index].starts_line)
            emitter->line = UINT32_MAX;
        emit_line_of(emitter, &flow->insns[index]);
        if (emitter->is_guarded[index]) {
            emitter_needs_stack(emitter, 3); /* exception, fiber, 0 */
            emitter->protocol->enter_handler(&emitter->code);
            label_place(out, emitter->body_labels + index);
        }
        if (site < plan->sites.count && plan->sites.items[site].insn == index) {
            emit_site(emitter, &plan->sites.items[site++]);
            continue;
        }
        if (late_use == plan->late_uses.count || plan->late_uses.items[late_use].insn != index) {
            emit_copy(emitter, index, (struct stretch){0});
        } else if (flow->insns[index].op == OP_INVOKESPECIAL) {
            emit_construction(emitter, &plan->late_uses.items[late_use++]);
        } else {
            emit_operands_for_test(emitter, &plan->late_uses.items[late_use++]);
            emit_copy(emitter, index, (struct stretch){0});
        }
        emit_displacement_handler(emitter, index, emitter->body_labels + index);
    }
    label_place(out, (label)flow->insn_count);
}

static void copy_range(struct emitter *emitter, const struct handler *handler, uint32_t first, uint32_t end)
{
    struct assembler *out = &emitter->out;
    label start = emitter->body_labels + first;
    if (label_offset(out, start) == label_offset(out, end))
        return;
    emit_handler(out, (struct placed_handler){start, end, handler->target, handler->catch_type});
    if (emitter->handler_numbers[handler->number] == 0)
        emitter->handler_numbers[handler->number] = (unsigned)out->handlers.count;
}

/* A handler may cover itself, but not its prologue: it would loop if that threw, and C1 would not compile it. */
static void copy_handlers(struct emitter *emitter)
{
    const struct flow *flow = emitter->flow;
    emitter->handler_numbers = ARENA_NEW(flow->arena, unsigned, flow_handlers_read(flow));
    for (size_t i = 0; i < flow->handlers.count; i++) {
        const struct handler *handler = &flow->handlers.items[i];
        bool splits =
            emitter->is_guarded[handler->target] && handler->start < handler->target && handler->target < handler->end;
        if (splits)
            copy_range(emitter, handler, handler->start, handler->target);
        copy_range(emitter, handler, splits ? handler->target : handler->start, handler->end);
    }
}

/* C1 walks a branch's target first, and gives up on a loop that it first meets at a handler. So if resuming can lead
 * to a handler, the target is the method's own code. */
static void emit_entry_test(struct emitter *emitter, label resume)
{
    struct assembler *out = &emitter->out;
    emitter->protocol->test_resuming(&emitter->code);
    if (emitter->has_guarded_handlers) {
        emit_branch(out, OP_IFEQ, 0);
        emit_branch(out, OP_GOTO, resume);
    } else if (!emit_branch(out, OP_IFNE, resume)) {
        return;
    }
    emit_state_frame(emitter, &emitter->flow->initial, NULL, 0, 0);
}

static void emit_all(struct emitter *emitter)
{
    struct assembler *out = &emitter->out;
    const struct flow *flow = emitter->flow;
    emitter->line = 0;
    emitter->tails.count = 0;
    labels_new(out, flow->insn_count + 1);
    emitter->body_labels = labels_new(out, flow->insn_count);
    emitter->return_labels = labels_new(out, emitter->plan->sites.count);
    emitter->next_labels = labels_new(out, emitter->plan->sites.count);
    emitter->save_labels = labels_new(out, emitter->plan->sites.count);
    emitter->saved_labels = labels_new(out, emitter->plan->sites.count);
    emitter->stub_labels = labels_new(out, emitter->plan->route_count);
    label resume = labels_new(out, 1);
    if (emitter->code.fiber_slot != flow->parameter_slots) {
        emit_load(out, emitter->fiber_type, flow->parameter_slots);
        emit_store(out, emitter->fiber_type, emitter->code.fiber_slot);
    }
    if (emitter->plan->overwrites_this) {
        emit_op(out, OP_ALOAD_0);
        emit_store(out, TYPE_OBJECT, emitter->code.this_slot);
    }
    if (emitter->plan->frame_use != FRAME_REPLAYED)
        emit_entry_test(emitter, resume);
    emit_blocks(emitter);
    copy_handlers(emitter);
    label_place(out, resume);
    if (emitter->plan->frame_use != FRAME_REPLAYED)
        emit_resume(emitter);
    emit_displacement_stubs(emitter);
}

/* The first slot after the parameters that does not split a long or double. Optimisers reuse parameters' slots. */
static unsigned find_fiber_slot(const struct flow *flow)
{
    bool *is_split = ARENA_NEW(flow->arena, bool, flow->code.max_locals + 1);
    for (size_t i = 0; i < flow->insn_count; i++)
        if (opcode_local_slots(flow->insns[i].op) == 2)
            is_split[flow->insns[i].operand + 1] = true;
    unsigned slot = flow->parameter_slots;
    while (is_split[slot])
        slot++;
    return slot;
}

void emit_twin_code(struct emitter *emitter, struct class_weaver *weaver, struct flow *flow, const struct plan *plan,
                    struct state_use *const *state_classes)
{
    *emitter = (struct emitter){
        .weaver = weaver,
        .protocol = weaver->protocol,
        .flow = flow,
        .plan = plan,
        .state_classes = state_classes,
        .first_site = tables_first_site(weaver->tables, plan),
        .code = {.out = &emitter->out, .file = flow->file, .is_static = flow->is_static},
    };
    emitter->fiber_type = type_of_class(flow->types, SLICE(FIBER));
    emitter->code.fiber_slot = find_fiber_slot(flow);
    emitter->code.this_slot = plan->overwrites_this ? emitter->code.fiber_slot + 1 : 0;
    emitter->shift = 1 + plan->overwrites_this;
    emitter->state_slot = emitter->code.fiber_slot + emitter->shift;
    emitter->code.level_slot = emitter->state_slot + 1;
    emitter->first_temporary = flow->code.max_locals + emitter->shift;
    emitter->frame_locals = ARENA_NEW(flow->arena, vtype, emitter->first_temporary + 2);
    emitter->frame_stack = ARENA_NEW(flow->arena, vtype, flow->code.max_stack + SHARED_SAVE_SLOTS);
    emitter->temporary_of = ARENA_NEW(flow->arena, unsigned, flow->code.max_stack + 1);
    find_guarded_handlers(emitter);
    assembler_init(&emitter->out, flow->types);
    emitter->out.max_stack = flow->code.max_stack > 0 ? flow->code.max_stack : 1;
    emitter->out.max_locals = emitter->first_temporary;
    do {
        flow_spend(flow, flow->insn_count * 64, 0);
        assembler_restart(&emitter->out);
        emit_all(emitter);
    } while (!emitter_is_too_large(emitter) && !assembler_resolve(&emitter->out));
}
