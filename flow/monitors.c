/* How many monitors may be held on entry to each block.
 *
 * Compilers release a monitor in a catch-all handler, and leave instructions that cannot throw outside its range. So
 * only instructions that can throw lead to handlers, and to none past the first that catches everything. */
#include "flow/passes.h"

/* Ends the count in a loop that locks and never unlocks. */
enum { MAX_MONITORS = 255 };

unsigned monitors_after(const struct insn *insn, unsigned before)
{
    if (insn->op == OP_MONITORENTER && before < MAX_MONITORS)
        return before + 1;
    return insn->op == OP_MONITOREXIT && before > 0 ? before - 1 : before;
}

static bool raise_to(struct block *block, unsigned monitors)
{
    if (monitors <= block->monitors)
        return false;
    block->monitors = monitors;
    return true;
}

static bool run_block(struct flow *flow, const struct block *block)
{
    flow_spend(flow, block->end - block->first + block->handlers.count + block->successors.count, 0);
    unsigned held = block->monitors;
    unsigned held_at_throw = 0;
    for (const struct insn *insn = &flow->insns[block->first]; insn < &flow->insns[block->end]; insn++) {
        enum control control = OPCODES[insn->op].control;
        if ((control == CONTROL_THROWS || control == CONTROL_THROW) && held > held_at_throw)
            held_at_throw = held;
        held = monitors_after(insn, held);
    }
    bool changed = false;
    for (size_t i = 0; i < block->successors.count; i++)
        changed |= raise_to(&flow->blocks[block->successors.items[i]], held);
    for (size_t i = 0; i < block->handlers.count; i++) {
        changed |= raise_to(flow_handler_block(flow, block, i), held_at_throw);
        if (handler_catches_everything(flow, &flow->handlers.items[block->handlers.items[i]]))
            break;
    }
    return changed;
}

void flow_count_monitors(struct flow *flow)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = 0; i < flow->block_count; i++)
            if (flow->blocks[i].entry.slots)
                changed |= run_block(flow, &flow->blocks[i]);
    }
}
