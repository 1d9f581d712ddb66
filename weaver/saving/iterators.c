#include "weaver/saving/iterators.h"

#define ITERATOR "java/util/Iterator"

struct walk {
    struct iterator_finder *finder;
    uint32_t mark;
    unsigned slot;
    size_t pending_count;
};

static bool steps_iterator(const struct flow *flow, const struct insn *insn)
{
    if (insn->op != OP_INVOKEINTERFACE)
        return false;
    struct member_ref callee = pool_member(&flow->file->pool, (unsigned)insn->operand);
    return slice_equals(callee.owner, SLICE(ITERATOR)) && slice_starts_with(callee.descriptor, SLICE("()")) &&
           (slice_equals(callee.name, SLICE("hasNext")) || slice_equals(callee.name, SLICE("next")));
}

static void reach(struct walk *walk, const struct block *block)
{
    uint32_t number = (uint32_t)(block - walk->finder->flow->blocks);
    if (live_has(block->live, walk->slot) && walk->finder->walked_by[number] != walk->mark) {
        walk->finder->walked_by[number] = walk->mark;
        walk->finder->pending[walk->pending_count++] = number;
    }
}

/* Goes to the end of the block, or to where the slot is written. False if the value is put to another use. */
static bool walk_from(struct walk *walk, uint32_t first)
{
    struct flow *flow = walk->finder->flow;
    const struct block *block = flow_block_at(flow, first);
    for (size_t i = 0; i < block->handlers.count; i++)
        reach(walk, flow_handler_block(flow, block, i));
    flow_spend(flow, block->end - first + block->handlers.count, 0);
    for (const struct insn *insn = flow->insns + first; insn < flow->insns + block->end; insn++) {
        if (opcode_is_store(insn->op) && (unsigned)insn->operand == walk->slot)
            return true;
        if (insn->op == OP_ALOAD && (unsigned)insn->operand == walk->slot &&
            (insn + 1 == flow->insns + flow->insn_count || !steps_iterator(flow, insn + 1)))
            return false;
    }
    for (size_t i = 0; i < block->successors.count; i++)
        reach(walk, &flow->blocks[block->successors.items[i]]);
    return true;
}

static bool is_only_stepped(struct iterator_finder *finder, uint32_t call)
{
    const struct flow *flow = finder->flow;
    if (call + 2 >= flow->insn_count || flow->insns[call + 1].op != OP_ASTORE)
        return false;
    struct walk walk = {finder, call + 1, (unsigned)flow->insns[call + 1].operand, 0};
    bool only = walk_from(&walk, call + 2);
    while (only && walk.pending_count > 0)
        only = walk_from(&walk, flow->blocks[finder->pending[--walk.pending_count]].first);
    return only;
}

static bool is_collection(struct hierarchy *hierarchy, struct slice name)
{
    struct class_node *node = hierarchy_find(hierarchy, name);
    hierarchy_link(hierarchy, node);
    return slice_equals(name, SLICE("java/util/Collection")) || class_implements(node, SLICE("java/util/Collection"));
}

static enum iterator_use decide(struct iterator_finder *finder, uint32_t call, struct member_ref callee)
{
    if (!finder->walked_by) {
        finder->walked_by = ARENA_NEW(finder->flow->arena, uint32_t, finder->flow->block_count);
        finder->pending = ARENA_NEW(finder->flow->arena, uint32_t, finder->flow->block_count);
    }
    if (!is_only_stepped(finder, call))
        return ITERATOR_OTHER;
    return is_collection(finder->flow->hierarchy, callee.owner) ? ITERATOR_COLLECTION_LOOP : ITERATOR_LOOP;
}

enum iterator_use iterator_use_of(struct iterator_finder *finder, struct value value)
{
    struct flow *flow = finder->flow;
    if (type_tag(value.type) != TYPE_OBJECT || !slice_ends_with(type_name(flow->types, value.type), SLICE("Iterator")))
        return ITERATOR_NONE;
    if (value.id < ID_INSN || value.id >= ID_MERGE || !opcode_is_call(flow->insns[value.id - ID_INSN].op))
        return value.id >= ID_MERGE ? ITERATOR_OTHER : ITERATOR_NONE;
    uint32_t call = value.id - ID_INSN;
    struct member_ref callee = pool_member(&flow->file->pool, (unsigned)flow->insns[call].operand);
    if (!slice_ends_with(callee.name, SLICE("terator")))
        return ITERATOR_NONE;
    if (!slice_equals(type_name(flow->types, value.type), SLICE(ITERATOR)))
        return ITERATOR_OTHER;
    if (!finder->uses)
        finder->uses = ARENA_NEW(flow->arena, uint8_t, flow->insn_count);
    if (finder->uses[call] == 0)
        finder->uses[call] = (uint8_t)decide(finder, call, callee);
    return finder->uses[call];
}
