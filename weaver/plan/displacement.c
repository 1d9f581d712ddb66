#include "weaver/plan/displacement.h"

#include "analysis/survey/runtime_classes.h"

/* The instructions between the store and the load. */
struct finally {
    uint32_t first, end;
    unsigned slot;
    vtype type;
};

struct finder {
    struct plan *plan;
    struct flow *flow;
    LIST(struct finally) copies; /* an inner one comes before those around it */
};

static bool is_within(struct finally copy, uint32_t index)
{
    return copy.first <= index && index < copy.end;
}

static bool overwrites(const struct insn *insn, int32_t slot)
{
    return opcode_is_store(insn->op) && insn->operand <= slot &&
           slot < insn->operand + (int32_t)opcode_local_slots(insn->op);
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
        if (overwrites(insn, slot))
            break;
        if (insn->op == OP_ALOAD && insn->operand == slot && insn[1].op == OP_ATHROW)
            return index;
    }
    return 0;
}

/* A search through all that a typed handler may run. */
struct walk {
    struct flow *flow;
    uint32_t target;
    bool *is_reached;       /* by block */
    bool *holds_caught;     /* by local: a handler that was reached stores its exception there */
    struct indexes reached; /* blocks */
};

static void reach(struct walk *walk, uint32_t block)
{
    if (!walk->is_reached[block])
        *LIST_ADD(walk->flow->arena, walk->reached) = block;
    walk->is_reached[block] = true;
}

static void reach_handler(struct walk *walk, uint32_t target)
{
    if (walk->flow->insns[target].op == OP_ASTORE)
        walk->holds_caught[walk->flow->insns[target].operand] = true;
    reach(walk, walk->flow->block_of[target]);
}

/* Goes on to the block's successors, and to those of its handlers whose `try` lies within the typed one. */
static void reach_from(struct walk *walk, const struct block *block)
{
    flow_spend(walk->flow, block->end - block->first + block->successors.count + block->handlers.count, 0);
    for (size_t i = 0; i < block->successors.count; i++)
        reach(walk, block->successors.items[i]);
    for (size_t i = 0; i < block->handlers.count; i++) {
        const struct handler *handler = &walk->flow->handlers.items[block->handlers.items[i]];
        if (handler->start > walk->target)
            reach_handler(walk, handler->target);
    }
}

/* Whether the block keeps the typed handler's exception, and goes on or throws something that has been caught. */
static bool stays_on_course(const struct walk *walk, const struct block *block)
{
    const struct insn *insns = walk->flow->insns;
    if (block->first < walk->target)
        return false;
    for (uint32_t index = block->first; index < block->end; index++)
        if (index != walk->target && overwrites(&insns[index], insns[walk->target].operand))
            return false;
    if (block->successors.count > 0)
        return true;
    const struct insn *last = &insns[block->end - 1];
    return block->end - block->first > 1 && last->op == OP_ATHROW && last[-1].op == OP_ALOAD &&
           walk->holds_caught[last[-1].operand];
}

/* Where the handler at `target` last loads its exception to throw it again, or 0 if it can end in another way. */
static uint32_t find_certain_rethrow(struct flow *flow, uint32_t target)
{
    if (find_rethrow(flow, target, (uint32_t)flow->insn_count) == 0)
        return 0;
    flow_spend(flow, flow->block_count, (flow->block_count + flow->code.max_locals) / sizeof(struct value));
    struct walk walk = {flow,
                        target,
                        ARENA_NEW(flow->arena, bool, flow->block_count),
                        ARENA_NEW(flow->arena, bool, flow->code.max_locals),
                        {0}};
    reach_handler(&walk, target);
    uint32_t found = 0;
    for (size_t i = 0; i < walk.reached.count; i++) {
        const struct block *block = &flow->blocks[walk.reached.items[i]];
        if (!stays_on_course(&walk, block))
            return 0;
        if (block->successors.count == 0 && block->end - 2 > found &&
            flow->insns[block->end - 2].operand == flow->insns[target].operand)
            found = block->end - 2;
        reach_from(&walk, block);
    }
    for (uint32_t block = flow->block_of[target]; block < flow->block_of[found]; block++)
        if (flow->blocks[block].entry.slots && !walk.is_reached[block])
            return 0;
    return found;
}

/* The first handler of this instruction that is for this very class or for everything, or null. */
static const struct handler *find_catcher(struct flow *flow, uint32_t index, unsigned catch_type)
{
    const struct indexes *handlers = &flow_block_at(flow, index)->handlers;
    flow_spend(flow, handlers->count + 1, 0);
    for (size_t i = 0; i < handlers->count; i++) {
        const struct handler *handler = &flow->handlers.items[handlers->items[i]];
        if (handler->catch_type == catch_type || handler_catches_everything(flow, handler))
            return handler;
    }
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

/* It passes over what compilers add to a handler, and the release of a lock. */
static bool call_may_wait(const struct finder *finder, uint32_t index)
{
    const struct insn *insn = &finder->flow->insns[index];
    if (finder->plan->site_at[index])
        return true;
    if (insn->op < OP_INVOKEVIRTUAL || insn->op > OP_INVOKEINTERFACE)
        return false;
    struct member_ref called = pool_member(&finder->flow->file->pool, (unsigned)insn->operand);
    bool unlocks = slice_starts_with(called.owner, SLICE("java/util/concurrent/locks/")) &&
                   slice_starts_with(called.name, SLICE("unlock"));
    return !unlocks && !slice_equals(called.owner, SLICE("java/lang/Throwable"));
}

/* javac's try-with-resources looks like a `catch` that throws again, but keeps whatever its one call throws. */
static bool may_wait(const struct finder *finder, struct finally copy, bool is_typed)
{
    for (uint32_t index = copy.first; index < copy.end; index++) {
        if (!call_may_wait(finder, index))
            continue;
        const struct handler *catcher = is_typed ? find_catcher(finder->flow, index, 0) : NULL;
        if (!catcher || !is_within(copy, catcher->target) || find_way_on(finder->flow, copy, catcher) > 0)
            return true;
    }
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
    bool *is_handler = ARENA_NEW(flow->arena, bool, flow->insn_count);
    for (size_t i = 0; i < flow->handlers.count; i++) {
        is_handler[flow->handlers.items[i].target] = true;
        catches_any[flow->handlers.items[i].target] |= flow->handlers.items[i].catch_type == 0;
    }
    for (uint32_t target = (uint32_t)flow->insn_count; target-- > 0;) {
        const struct state *entry = &flow_block_at(flow, target)->entry;
        if (!is_handler[target] || !entry->slots)
            continue;
        uint32_t end = catches_any[target] ? find_rethrow(flow, target, (uint32_t)flow->insn_count)
                                           : find_certain_rethrow(flow, target);
        if (end == 0)
            continue;
        struct finally copy = {target + 1, end, (unsigned)flow->insns[target].operand, state_stack(flow, entry)->type};
        if (may_wait(finder, copy, !catches_any[target]) && !outlives(flow, copy))
            *LIST_ADD(flow->arena, finder->copies) = copy;
    }
}

/* A pausing call may throw once it has been resumed. */
static struct losses losses_at(const struct finder *finder, uint32_t index)
{
    return finder->plan->site_at[index] ? finder->plan->site_at[index]->losses : finder->plan->losses[index];
}

static bool has_exception(const struct finder *finder, struct finally copy, uint32_t index)
{
    const struct flow *flow = finder->flow;
    const struct block *block = flow_block_at(flow, index);
    if (!block->entry.slots || live_has(losses_at(finder, index).untrue, copy.slot))
        return false;
    const struct value *value =
        block->first < copy.first ? state_stack(flow, &block->entry) : &block->entry.slots[copy.slot];
    return value->type == copy.type;
}

/* Whether an exception of this class from this instruction leaves the copy, and no later one can tell the runtime. */
static bool is_last_chance(const struct finder *finder, struct finally copy, uint32_t index, unsigned catch_type)
{
    for (;;) {
        const struct handler *catcher = find_catcher(finder->flow, index, catch_type);
        if (!catcher || !is_within(copy, catcher->target))
            return true;
        uint32_t next = find_way_on(finder->flow, copy, catcher);
        if (next <= index || has_exception(finder, copy, next))
            return false;
        index = next;
    }
}

static struct route find_route(const struct finder *finder, uint32_t index, unsigned catch_type)
{
    struct flow *flow = finder->flow;
    const struct handler *catcher = find_catcher(flow, index, catch_type);
    struct route route = {.catch_type = catch_type, .target = catcher ? catcher->target : 0};
    flow_spend(flow, finder->copies.count, 0);
    for (size_t i = 0; i < finder->copies.count; i++) {
        struct finally copy = finder->copies.items[i];
        if (is_within(copy, index) && has_exception(finder, copy, index) &&
            is_last_chance(finder, copy, index, catch_type))
            *LIST_ADD(flow->arena, route.slots) = copy.slot;
    }
    return route;
}

static bool have_same_slots(const struct route *a, const struct route *b)
{
    return a->slots.count == b->slots.count &&
           (a->slots.count == 0 ||
            memcmp(a->slots.items, b->slots.items, a->slots.count * sizeof *a->slots.items) == 0);
}

static bool are_in_one_copy(const struct finder *finder, uint32_t a, uint32_t b)
{
    flow_spend(finder->flow, finder->copies.count, 0);
    for (size_t i = 0; i < finder->copies.count; i++)
        if (is_within(finder->copies.items[i], a) && is_within(finder->copies.items[i], b))
            return true;
    return false;
}

/* One for each class that is caught within a copy, and one for the rest, less those that would change nothing. */
static void find_routes(const struct finder *finder, struct displacement *found)
{
    struct flow *flow = finder->flow;
    const struct indexes *handlers = &flow_block_at(flow, found->insn)->handlers;
    for (size_t i = 0; i < handlers->count; i++) {
        const struct handler *handler = &flow->handlers.items[handlers->items[i]];
        if (!are_in_one_copy(finder, found->insn, handler->target))
            break;
        if (!handler_catches_everything(flow, handler))
            *LIST_ADD(flow->arena, found->routes) = find_route(finder, found->insn, handler->catch_type);
    }
    struct route rest = find_route(finder, found->insn, 0);
    while (found->routes.count > 0 && have_same_slots(&found->routes.items[found->routes.count - 1], &rest))
        found->routes.count--;
    if (rest.slots.count > 0)
        *LIST_ADD(flow->arena, found->routes) = rest;
}

/* A constructor changes the type of a local that holds its object, and no one frame fits both before and after. */
static bool may_displace(const struct finder *finder, const struct state *state, uint32_t index)
{
    enum opcode op = finder->flow->insns[index].op;
    for (unsigned slot = 0;
         op == OP_INVOKESPECIAL && !finder->plan->site_at[index] && slot < finder->flow->code.max_locals; slot++)
        if (type_tag(state->slots[slot].type) == TYPE_UNINITIALISED)
            return false;
    return op == OP_ATHROW || (op >= OP_INVOKEVIRTUAL && op <= OP_INVOKEDYNAMIC);
}

static bool are_alike(const struct flow *flow, const struct displacement *a, const struct displacement *b)
{
    bool same = flow->block_of[a->insn] == flow->block_of[b->insn] && a->routes.count == b->routes.count &&
                memcmp(a->empty, b->empty, live_words(flow) * sizeof *a->empty) == 0;
    for (size_t i = 0; same && i < a->routes.count; i++)
        same = a->routes.items[i].catch_type == b->routes.items[i].catch_type &&
               have_same_slots(&a->routes.items[i], &b->routes.items[i]);
    for (unsigned slot = 0; same && slot < flow->code.max_locals; slot++)
        same = a->state.slots[slot].type == b->state.slots[slot].type;
    return same;
}

static void consider(struct finder *finder, const struct state *state, uint32_t index)
{
    struct flow *flow = finder->flow;
    struct plan *plan = finder->plan;
    struct displacement found = {.insn = index, .state = *state, .empty = losses_at(finder, index).empty};
    flow_spend(flow, flow->code.max_locals, 0);
    find_routes(finder, &found);
    if (found.routes.count == 0)
        return;
    size_t count = plan->displacements.count;
    if (count == 0 || !are_alike(flow, &plan->displacements.items[count - 1], &found)) {
        found.state = state_snapshot(flow, state);
        found.first_route = plan->route_count;
        plan->route_count += found.routes.count;
        *LIST_ADD(flow->arena, plan->displacements) = found;
    }
    plan->displacement_at[index] = (uint32_t)plan->displacements.count;
}

void plan_displacements(struct plan *plan, struct flow *flow)
{
    if (flow->handlers.count == 0 || flow->has_subroutines)
        return;
    struct finder finder = {plan, flow, {0}};
    find_copies(&finder);
    if (finder.copies.count == 0 || !is_user_of_weft_runtime(flow->hierarchy))
        return;
    plan->displacement_at = ARENA_NEW(flow->arena, uint32_t, flow->insn_count);
    struct state state = state_new(flow);
    for (const struct block *block = flow->blocks; block < flow->blocks + flow->block_count; block++) {
        if (!block->entry.slots)
            continue;
        state_copy(flow, &state, &block->entry);
        for (uint32_t index = block->first; index < block->end; state_step(flow, &state, index++))
            if (may_displace(&finder, &state, index))
                consider(&finder, &state, index);
    }
}
