#include "weaver/plan/loops.h"

#include "analysis/hierarchy/convention.h"

/* What the runtime's call at the start of a loop puts on the stack, beyond the receiver. */
enum { SLOTS_TO_OPEN = 4 };

/* Follows one iterator from its store, through the blocks in which its local is live. */
struct walk {
    struct flow *flow;
    const struct site **site_at; /* by instruction */
    uint32_t *walked_by;         /* by block: the last loop's call that reached it, plus one */
    struct indexes pending;      /* blocks */
    struct indexes steps;        /* instructions */
    struct loop loop;
    unsigned slot;
    bool is_paused;
};

static struct member_ref virtual_callee(const struct flow *flow, uint32_t index)
{
    const struct insn *insn = &flow->insns[index];
    bool is_virtual = insn->op == OP_INVOKEVIRTUAL || insn->op == OP_INVOKEINTERFACE;
    return is_virtual ? pool_member(&flow->file->pool, (unsigned)insn->operand) : (struct member_ref){0};
}

static bool is_getter(struct member_ref callee, struct slice name)
{
    return slice_equals(callee.name, name) && slice_starts_with(callee.descriptor, SLICE("()L"));
}

/* The runtime's iterator takes the other's place, so no frame may give the local a narrower type. */
static bool takes_any_iterator(const struct walk *walk, const struct state *state)
{
    vtype type = state->slots[walk->slot].type;
    return type_tag(type) == TYPE_OBJECT && slice_equals(type_name(walk->flow->types, type), SLICE(ITERATOR));
}

static bool reach(struct walk *walk, const struct block *block)
{
    uint32_t number = (uint32_t)(block - walk->flow->blocks);
    if (!live_has(block->live, walk->slot) || walk->walked_by[number] == walk->loop.call + 1)
        return true;
    walk->walked_by[number] = walk->loop.call + 1;
    *LIST_ADD(walk->flow->arena, walk->pending) = number;
    return block->entry.slots && takes_any_iterator(walk, &block->entry);
}

/* The instruction before this one has loaded the iterator. */
static bool note_step(struct walk *walk, uint32_t index)
{
    struct member_ref callee = virtual_callee(walk->flow, index);
    if (!slice_equals(callee.owner, SLICE(ITERATOR)) || !slice_starts_with(callee.descriptor, SLICE("()")))
        return false;
    if (slice_equals(callee.name, SLICE("remove")))
        return walk->loop.removes = true;
    *LIST_ADD(walk->flow->arena, walk->steps) = index;
    return slice_equals(callee.name, SLICE("hasNext")) || slice_equals(callee.name, SLICE("next"));
}

/* Goes to the end of the block, or to where the local is written. False if the iterator is put to another use. */
static bool walk_from(struct walk *walk, uint32_t first)
{
    struct flow *flow = walk->flow;
    const struct block *block = flow_block_at(flow, first);
    bool fits = true;
    for (size_t i = 0; i < block->handlers.count; i++)
        fits &= reach(walk, flow_handler_block(flow, block, i));
    flow_spend(flow, block->end - first + block->handlers.count, 0);
    for (uint32_t index = first; fits && index < block->end; index++) {
        const struct insn *insn = &flow->insns[index];
        const struct site *site = walk->site_at[index];
        if (opcode_is_store(insn->op) && (unsigned)insn->operand == walk->slot)
            return true;
        if (insn->op == OP_ALOAD && (unsigned)insn->operand == walk->slot)
            fits = index + 1 < flow->insn_count && note_step(walk, index + 1);
        else if (site)
            fits = takes_any_iterator(walk, &site->state);
        walk->is_paused |= site && live_has(site->live, walk->slot);
    }
    for (size_t i = 0; fits && i < block->successors.count; i++)
        fits = reach(walk, &flow->blocks[block->successors.items[i]]);
    return fits;
}

static enum loop_view view_before(const struct walk *walk, uint32_t call)
{
    const struct flow *flow = walk->flow;
    if (call == flow_block_at(flow, call)->first || walk->site_at[call - 1])
        return VIEW_ITSELF;
    struct member_ref callee = virtual_callee(flow, call - 1);
    if (slice_equals(callee.name, SLICE("subList")) && slice_starts_with(callee.owner, SLICE("java/util/")))
        return VIEW_SUBLIST;
    return is_getter(callee, SLICE("keySet"))     ? VIEW_KEYS
           : is_getter(callee, SLICE("values"))   ? VIEW_VALUES
           : is_getter(callee, SLICE("entrySet")) ? VIEW_ENTRIES
                                                  : VIEW_ITSELF;
}

/* Whether the value is an element that the loop has taken. */
static bool is_element(const struct walk *walk, struct value value)
{
    if (value.id < ID_INSN || value.id >= ID_MERGE)
        return false;
    uint32_t maker = flow_before_casts(walk->flow, value.id - ID_INSN);
    bool found = false;
    for (size_t i = 0; i < walk->steps.count && type_tag(value.type) == TYPE_OBJECT; i++)
        found |= walk->steps.items[i] == maker;
    return found;
}

/* Makes the iterator live if one of its entries is, as it is not in a turn that is sure to leave the loop. */
static bool keep_for_entry(const struct walk *walk, const struct state *state, uint64_t *live)
{
    struct flow *flow = walk->flow;
    if (!state->slots || state->slots[walk->slot].id != ID_INSN + walk->loop.call || live_has(live, walk->slot) ||
        !takes_any_iterator(walk, state))
        return false;
    flow_spend(flow, (uint64_t)(flow->code.max_locals + state->depth) * walk->steps.count, 0);
    for (unsigned slot = 0; slot < flow->code.max_locals + state->depth; slot++) {
        if ((slot >= flow->code.max_locals || live_has(live, slot)) && is_element(walk, state->slots[slot])) {
            live_add(live, walk->slot);
            return true;
        }
    }
    return false;
}

/* Only the loop knows which map an entry is of. */
static void keep_for_entries(struct walk *walk, struct plan *plan)
{
    struct flow *flow = walk->flow;
    flow_spend(flow, flow->block_count + plan->sites.count, 0);
    for (size_t i = 0; i < flow->block_count; i++)
        keep_for_entry(walk, &flow->blocks[i].entry, flow->blocks[i].live);
    for (size_t i = 0; i < plan->sites.count; i++)
        walk->is_paused |= keep_for_entry(walk, &plan->sites.items[i].state, plan->sites.items[i].live);
}

/* Leaves the loop that starts with this instruction in `walk`, if there is one. */
static bool find_loop(struct walk *walk, uint32_t call)
{
    const struct flow *flow = walk->flow;
    if (flow->insns[call + 1].op != OP_ASTORE || walk->site_at[call] || !flow_block_at(flow, call)->entry.slots)
        return false;
    struct member_ref callee = virtual_callee(flow, call);
    bool descends = is_getter(callee, SLICE("descendingIterator"));
    if (!descends && !is_getter(callee, SLICE("iterator")))
        return false;
    walk->loop = (struct loop){.call = call, .view = descends ? VIEW_DESCENDING : view_before(walk, call)};
    walk->slot = (unsigned)flow->insns[call + 1].operand;
    walk->pending.count = walk->steps.count = 0;
    walk->is_paused = false;
    const struct block *next = flow_block_at(flow, call + 2);
    bool fits = flow->block_of[call] == flow->block_of[call + 1] &&
                (next->first == call + 2 ? reach(walk, next) : walk_from(walk, call + 2));
    while (fits && walk->pending.count > 0)
        fits = walk_from(walk, flow->blocks[walk->pending.items[--walk->pending.count]].first);
    return fits;
}

static void add_loop(struct plan *plan, const struct walk *walk)
{
    struct flow *flow = walk->flow;
    struct loop *loop = arena_copy(flow->arena, &walk->loop, 1, sizeof *loop);
    if (!plan->loop_at)
        plan->loop_at = ARENA_NEW(flow->arena, struct loop *, flow->insn_count);
    plan->loop_at[loop_start(loop)] = plan->loop_at[loop->call] = loop;
    for (size_t i = 0; i < walk->steps.count; i++)
        plan->loop_at[walk->steps.items[i]] = loop;
}

static void find_sources(struct plan *plan, struct flow *flow)
{
    struct state state = state_new(flow);
    for (const struct block *block = flow->blocks; block < flow->blocks + flow->block_count; block++) {
        if (!block->entry.slots)
            continue;
        state_copy(flow, &state, &block->entry);
        for (uint32_t index = block->first; index < block->end; state_step(flow, &state, index++)) {
            struct loop *loop = plan->loop_at[index];
            if (!loop)
                continue;
            bool opens = index == loop_start(loop);
            unsigned depth = state.depth + (opens ? SLOTS_TO_OPEN : 1);
            unsigned arguments = flow_callee_signature(flow, &flow->insns[index])->slots;
            if (opens && state.depth > arguments)
                loop->source = state_stack(flow, &state)[state.depth - arguments - 1];
            plan->loop_stack = depth > plan->loop_stack ? depth : plan->loop_stack;
        }
    }
}

void plan_loops(struct plan *plan, struct flow *flow)
{
    if (plan->sites.count == 0 || flow->hierarchy->runtime != RUNTIME_WEFT)
        return;
    struct walk walk = {
        .flow = flow, .site_at = plan->site_at, .walked_by = ARENA_NEW(flow->arena, uint32_t, flow->block_count)};
    for (uint32_t call = 0; call + 2 < flow->insn_count; call++) {
        if (!find_loop(&walk, call))
            continue;
        if (walk.loop.view == VIEW_ENTRIES)
            keep_for_entries(&walk, plan);
        if (walk.is_paused)
            add_loop(plan, &walk);
    }
    if (plan->loop_at)
        find_sources(plan, flow);
}
