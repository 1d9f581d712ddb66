#include "weaver/plan/displacement.h"

#include "analysis/hierarchy/third_protocol.h"

/* The instructions between the store and the load. */
struct finally {
    uint32_t first, end;
    unsigned slot;
};

struct finder {
    struct plan *plan;
    struct flow *flow;
    vtype throwable;
    const struct site **site_at; /* by instruction */
    LIST(struct finally) copies; /* an inner one comes before those around it */
};

static bool is_within(struct finally copy, uint32_t index)
{
    return copy.first <= index && index < copy.end;
}

/* Where the handler at `target` first loads its exception to throw it again, or 0. */
static uint32_t find_rethrow(struct flow *flow, uint32_t target, uint32_t end)
{
    int32_t slot = flow->insns[target].operand;
    if (flow->insns[target].op != OP_ASTORE)
        return 0;
    for (uint32_t index = target + 1; index + 1 < end; index++) {
        const struct insn *insn = &flow->insns[index];
        flow_spend(flow, 1, 0);
        if (opcode_is_store(insn->op) && insn->operand <= slot &&
            slot < insn->operand + (int32_t)opcode_local_slots(insn->op))
            break;
        if (insn->op == OP_ALOAD && insn->operand == slot && insn[1].op == OP_ATHROW)
            return index;
    }
    return 0;
}

static bool may_pause(const struct finder *finder, struct finally copy)
{
    for (uint32_t index = copy.first; index < copy.end; index++)
        if (finder->site_at[index])
            return true;
    return false;
}

/* ecj's try-with-resources looks like a `finally`, but a handler around it keeps the first exception. */
static bool outlives(const struct flow *flow, struct finally copy)
{
    const struct block *last = flow_block_at(flow, copy.end);
    for (size_t i = 0; i < last->handlers.count; i++)
        if (live_has(flow_handler_block(flow, last, i)->live, copy.slot))
            return true;
    return false;
}

static void find_copies(struct finder *finder)
{
    struct flow *flow = finder->flow;
    bool *catches_any = ARENA_NEW(flow->arena, bool, flow->insn_count);
    for (size_t i = 0; i < flow->handlers.count; i++)
        catches_any[flow->handlers.items[i].target] |= flow->handlers.items[i].catch_type == 0;
    for (uint32_t target = (uint32_t)flow->insn_count; target-- > 0;) {
        if (!catches_any[target])
            continue;
        struct finally copy = {target + 1, find_rethrow(flow, target, (uint32_t)flow->insn_count),
                               (unsigned)flow->insns[target].operand};
        if (may_pause(finder, copy) && !outlives(flow, copy))
            *LIST_ADD(flow->arena, finder->copies) = copy;
    }
}

/* A pausing call may throw once it has been resumed. */
static struct losses losses_at(const struct finder *finder, uint32_t index)
{
    return finder->site_at[index] ? finder->site_at[index]->losses : finder->plan->losses[index];
}

static bool has_exception(const struct finder *finder, struct finally copy, uint32_t index)
{
    const struct flow *flow = finder->flow;
    const struct block *block = flow_block_at(flow, index);
    if (!block->entry.slots || live_has(losses_at(finder, index).untrue, copy.slot))
        return false;
    const struct value *value =
        block->first < copy.first ? state_stack(flow, &block->entry) : &block->entry.slots[copy.slot];
    return value->type == finder->throwable;
}

static bool catches_cancellation(const struct flow *flow, const struct handler *handler)
{
    if (handler_catches_everything(flow, handler))
        return true;
    struct slice name = pool_class(&flow->file->pool, handler->catch_type);
    return slice_equals(name, SLICE(CANCELLATION)) || slice_equals(name, SLICE("java/lang/IllegalStateException")) ||
           slice_equals(name, SLICE("java/lang/RuntimeException")) || slice_equals(name, SLICE("java/lang/Exception"));
}

/* The handler that a cancellation goes to from this instruction, or null. */
static const struct handler *find_catcher(struct flow *flow, uint32_t index)
{
    const struct indexes *handlers = &flow_block_at(flow, index)->handlers;
    flow_spend(flow, handlers->count + 1, 0);
    for (size_t i = 0; i < handlers->count; i++)
        if (catches_cancellation(flow, &flow->handlers.items[handlers->items[i]]))
            return &flow->handlers.items[handlers->items[i]];
    return NULL;
}

/* Where a handler within the copy passes its exception on, or 0. ecj's last for a resource uses another local. */
static uint32_t find_way_on(struct flow *flow, struct finally copy, const struct handler *handler)
{
    uint32_t found = find_rethrow(flow, handler->target, copy.end);
    for (uint32_t index = handler->target; found == 0 && handler->catch_type == 0 && index < copy.end; index++)
        if (flow->insns[index].op == OP_ATHROW)
            found = index;
    return found;
}

/* Whether a cancellation from this instruction leaves the copy, and no later instruction can tell the runtime. */
static bool is_last_chance(const struct finder *finder, struct finally copy, uint32_t index)
{
    for (;;) {
        const struct handler *catcher = find_catcher(finder->flow, index);
        if (!catcher || !is_within(copy, catcher->target))
            return true;
        uint32_t next = find_way_on(finder->flow, copy, catcher);
        if (next <= index || has_exception(finder, copy, next))
            return false;
        index = next;
    }
}

/* No class of the JDK that a program can name extends CancellationException. Any other may. */
static struct indexes find_prior_handlers(struct flow *flow, struct finally copy, uint32_t index)
{
    const struct indexes *handlers = &flow_block_at(flow, index)->handlers;
    struct indexes prior = {0};
    for (size_t i = 0; i < handlers->count; i++) {
        const struct handler *handler = &flow->handlers.items[handlers->items[i]];
        if (catches_cancellation(flow, handler) || !is_within(copy, handler->target))
            break;
        if (!slice_starts_with(pool_class(&flow->file->pool, handler->catch_type), SLICE("java/")))
            *LIST_ADD(flow->arena, prior) = handlers->items[i];
    }
    return prior;
}

/* A constructor changes the type of a local that holds its object, and no one frame fits both before and after. */
static bool may_throw_cancellation(const struct finder *finder, const struct state *state, uint32_t index)
{
    enum opcode op = finder->flow->insns[index].op;
    for (unsigned slot = 0; op == OP_INVOKESPECIAL && !finder->site_at[index] && slot < finder->flow->code.max_locals;
         slot++)
        if (type_tag(state->slots[slot].type) == TYPE_UNINITIALISED)
            return false;
    return op == OP_ATHROW || (op >= OP_INVOKEVIRTUAL && op <= OP_INVOKEDYNAMIC);
}

static bool are_alike(const struct flow *flow, const struct displacement *a, const struct displacement *b)
{
    bool same = flow->block_of[a->insn] == flow->block_of[b->insn] && a->slots.count == b->slots.count &&
                memcmp(a->slots.items, b->slots.items, a->slots.count * sizeof *a->slots.items) == 0 &&
                memcmp(a->empty, b->empty, live_words(flow) * sizeof *a->empty) == 0;
    for (unsigned slot = 0; same && slot < flow->code.max_locals; slot++)
        same = a->state.slots[slot].type == b->state.slots[slot].type;
    return same;
}

static void consider(struct finder *finder, const struct state *state, uint32_t index)
{
    struct flow *flow = finder->flow;
    struct plan *plan = finder->plan;
    struct displacement found = {.insn = index, .state = *state, .empty = losses_at(finder, index).empty};
    flow_spend(flow, finder->copies.count + flow->code.max_locals, 0);
    for (size_t i = 0; i < finder->copies.count; i++) {
        struct finally copy = finder->copies.items[i];
        if (!is_within(copy, index) || !has_exception(finder, copy, index) || !is_last_chance(finder, copy, index))
            continue;
        if (found.slots.count == 0)
            found.prior_handlers = find_prior_handlers(flow, copy, index);
        *LIST_ADD(flow->arena, found.slots) = copy.slot;
    }
    if (found.slots.count == 0)
        return;
    size_t count = plan->displacements.count;
    if (count == 0 || !are_alike(flow, &plan->displacements.items[count - 1], &found)) {
        found.state = state_snapshot(flow, state);
        *LIST_ADD(flow->arena, plan->displacements) = found;
    }
    plan->displacement_at[index] = (uint32_t)plan->displacements.count;
}

void plan_displacements(struct plan *plan, struct flow *flow)
{
    if (flow->handlers.count == 0 || flow->has_subroutines)
        return;
    struct finder finder = {plan,
                            flow,
                            type_of_class(flow->types, SLICE("java/lang/Throwable")),
                            ARENA_NEW(flow->arena, const struct site *, flow->insn_count),
                            {0}};
    for (size_t i = 0; i < plan->sites.count; i++)
        finder.site_at[plan->sites.items[i].insn] = &plan->sites.items[i];
    find_copies(&finder);
    if (finder.copies.count == 0 || !may_call_third_protocol(flow->hierarchy))
        return;
    plan->displacement_at = ARENA_NEW(flow->arena, uint32_t, flow->insn_count);
    struct state state = state_new(flow);
    for (const struct block *block = flow->blocks; block < flow->blocks + flow->block_count; block++) {
        if (!block->entry.slots)
            continue;
        state_copy(flow, &state, &block->entry);
        for (uint32_t index = block->first; index < block->end; state_step(flow, &state, index++))
            if (may_throw_cancellation(&finder, &state, index))
                consider(&finder, &state, index);
    }
}
