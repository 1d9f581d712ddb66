#include "weaver/saving/finally_copies.h"

#include <inttypes.h>

#include "weaver/saving/code_hash.h"

/* How far apart the calls of close() and addSuppressed() lie in what javac makes of a resource. */
enum { CLOSE_DISTANCE = 8 };

/* The instructions from `start` up to `end`, which are the block of the handler at `handler`, or a copy of it. */
struct copy {
    uint32_t handler, start, end;
};

struct finder {
    struct neighbours *neighbours;
    struct flow *flow;
    struct finally_copies found;
    LIST(struct copy) copies;
};

static bool calls(const struct flow *flow, size_t index, struct slice name)
{
    return index < flow->insn_count && opcode_is_call(flow->insns[index].op) &&
           slice_equals(pool_member(&flow->file->pool, (unsigned)flow->insns[index].operand).name, name);
}

/* The first such call from `start` on that is near it, or 0. */
static uint32_t near_call(const struct flow *flow, uint32_t start, struct slice name)
{
    for (uint32_t index = start; index < start + CLOSE_DISTANCE && index < flow->insn_count; index++)
        if (opcode_is_call(flow->insns[index].op))
            return calls(flow, index, name) ? index : 0;
    return 0;
}

/* Where the handler's block ends; the end of the code if it never completes; or 0 if the handler has none. */
static uint32_t block_end(struct flow *flow, const struct handler *handler)
{
    const struct insn *store = &flow->insns[handler->target];
    if (store->op != OP_ASTORE || !handler_catches_everything(flow, handler))
        return 0;
    if (handler->catch_type != 0) {
        uint32_t close = near_call(flow, handler->target, SLICE("close"));
        return close && near_call(flow, close + 1, SLICE("addSuppressed")) ? close + 1 : 0;
    }
    flow_spend(flow, flow->insn_count, 0);
    for (const struct insn *insn = store + 1; insn + 1 < flow->insns + flow->insn_count; insn++) {
        if (insn->op == OP_ASTORE && insn->operand == store->operand)
            break;
        if (insn->op == OP_ALOAD && insn->operand == store->operand && insn[1].op == OP_ATHROW)
            return (uint32_t)(insn - flow->insns);
    }
    return (uint32_t)flow->insn_count;
}

/* Copies have locals of their own, and may have lambdas of their own. */
static bool are_alike(const struct insn *a, const struct insn *b)
{
    enum operands operands = OPCODES[a->op].operands;
    return a->op == b->op && (a->operand == b->operand || operands >= OPERANDS_LOCAL || a->op == OP_INVOKEDYNAMIC);
}

static void join(struct finder *finder, uint32_t a, uint32_t b)
{
    a = finally_last_copy(&finder->found, a);
    b = finally_last_copy(&finder->found, b);
    finder->found.last[a < b ? a : b] = a < b ? b : a;
}

/* Where the copy at `start` ends, or 0 if there is none. One copy may lack a goto that another has. */
static uint32_t compare(struct finder *finder, struct copy block, uint32_t start, bool joins)
{
    const struct flow *flow = finder->flow;
    const struct insn *insns = flow->insns;
    uint32_t at = start;
    uint32_t own = block.start;
    bool completes = block.end < flow->insn_count;
    uint32_t limit = start < block.handler ? block.handler : (uint32_t)flow->insn_count;
    while (own < block.end && at < limit) {
        if (are_alike(&insns[at], &insns[own]) && (completes || insns[at].line == insns[own].line)) {
            if (joins)
                join(finder, at, own);
            at++;
            own++;
        } else if (completes && insns[own].op == OP_GOTO) {
            own++;
        } else if (completes && insns[at].op == OP_GOTO && at > start) {
            at++;
        } else {
            break;
        }
    }
    flow_spend(finder->flow, at - start + 1, 0);
    return at > start && (own == block.end || !completes) ? at : 0;
}

static bool is_covered(const struct flow *flow, uint32_t index, uint32_t target)
{
    const struct block *block = flow_block_at(flow, index);
    for (size_t i = 0; i < block->handlers.count; i++)
        if (flow->handlers.items[block->handlers.items[i]].target == target)
            return true;
    return false;
}

static void try_copy(struct finder *finder, struct copy block, uint32_t start)
{
    uint32_t end = start < finder->flow->insn_count ? compare(finder, block, start, false) : 0;
    if (end == 0)
        return;
    compare(finder, block, start, true);
    *LIST_ADD(finder->flow->arena, finder->copies) = (struct copy){block.handler, start, end};
}

/* A copy lies in a gap of what the handler covers. Only ecj puts the last one after the handler. */
static void find_copies(struct finder *finder, struct copy block, uint32_t first)
{
    const struct flow *flow = finder->flow;
    size_t before = finder->copies.count;
    for (uint32_t index = first + 1; index < block.handler; index++) {
        if (finder->copies.count > before && index < finder->copies.items[finder->copies.count - 1].end)
            continue;
        if (flow_block_at(flow, index)->first == index && !is_covered(flow, index, block.handler) &&
            (is_covered(flow, index - 1, block.handler) || !opcode_falls_through(flow->insns[index - 1].op)))
            try_copy(finder, block, index);
    }
    const struct insn *last = &flow->insns[block.handler - 1];
    if (last->op == OP_GOTO && (uint32_t)last->operand == block.end + 2 &&
        (finder->copies.count == before || finder->copies.items[finder->copies.count - 1].end < block.handler - 1))
        try_copy(finder, block, block.end + 2);
    if (block.end == flow->insn_count) /* then it is as long as its copies */
        block.end = block.start + (finder->copies.count == before
                                       ? 0
                                       : finder->copies.items[before].end - finder->copies.items[before].start);
    block.end = block.end < flow->insn_count ? block.end : (uint32_t)flow->insn_count;
    *LIST_ADD(flow->arena, finder->copies) = block;
}

static bool starts_handler(const struct flow *flow, uint32_t index)
{
    for (size_t i = 0; i < flow->handlers.count; i++)
        if (flow->handlers.items[i].target == index)
            return true;
    return false;
}

/* Each catch clause of the statement starts a range of the handler. */
static const char *clause_of(const struct flow *flow, struct copy copy)
{
    const struct handler *clause = NULL;
    const struct handler *end = flow->handlers.items + flow->handlers.count;
    for (const struct handler *range = flow->handlers.items; range < end; range++)
        for (const struct handler *each = flow->handlers.items; range->target == copy.handler && each < end; each++)
            if (each->catch_type && each->target == range->start && each->target <= copy.start &&
                (!clause || each->target > clause->target))
                clause = each;
    return clause
               ? arena_format(flow->arena, "catch-%.*s", SLICE_ARGS(pool_class(&flow->file->pool, clause->catch_type)))
               : "";
}

static const char *jump_of(const struct flow *flow, uint32_t jump)
{
    uint32_t head = 0;
    uint32_t tail = 0;
    for (uint32_t index = jump; index < flow->insn_count; index++) {
        uint32_t target = (uint32_t)flow->insns[index].operand;
        if (opcode_has_target(flow->insns[index].op) && target <= jump && target >= head) {
            head = target;
            tail = index;
        }
    }
    uint32_t target = (uint32_t)flow->insns[jump].operand;
    return head <= target && target <= tail ? "continue" : "break";
}

/* A constant result is in no save, so only a copy that returns the same one will do. */
static const char *return_of(struct finder *finder, struct copy copy, const struct insn *load)
{
    const struct flow *flow = finder->flow;
    const struct value *slots = flow_block_at(flow, copy.start)->entry.slots;
    const struct insn *constant = slots ? value_constant(flow, slots[load->operand]) : NULL;
    return constant ? arena_format(flow->arena, "return-%08" PRIx32,
                                   code_hash_of_insn(finder->neighbours, flow, (uint32_t)(constant - flow->insns)))
                    : "return";
}

static const char *exit_of(struct finder *finder, struct copy copy)
{
    struct flow *flow = finder->flow;
    flow_spend(flow, flow->insn_count + flow->handlers.count * flow->handlers.count + finder->copies.count, 0);
    if (copy.start == copy.handler + 1)
        return "throw";
    if (copy.start > copy.handler || copy.end == copy.handler ||
        (flow->insns[copy.end].op == OP_GOTO && starts_handler(flow, copy.end + 1)))
        return copy.start > copy.handler ? "" : clause_of(flow, copy);
    uint32_t next = copy.end;
    for (size_t i = 0; i < finder->copies.count; i++) /* the blocks around it come later in the list */
        if (finder->copies.items[i].start == next && finder->copies.items[i].end < flow->insn_count)
            next = finder->copies.items[i].end;
    const struct insn *insn = &flow->insns[next];
    return insn->op == OP_GOTO        ? jump_of(flow, next)
           : opcode_is_load(insn->op) ? return_of(finder, copy, insn)
                                      : "return";
}

static void name_exits(struct finder *finder)
{
    struct flow *flow = finder->flow;
    for (size_t i = 0; i < finder->copies.count; i++) {
        struct copy copy = finder->copies.items[i];
        const char *exit = exit_of(finder, copy);
        flow_spend(flow, copy.end - copy.start, 0);
        for (uint32_t index = copy.start; index < copy.end; index++) {
            const char **known = &finder->found.exits[index];
            if (opcode_is_call(flow->insns[index].op))
                *known = *known ? arena_format(flow->arena, "%s,%s", *known, exit) : exit;
        }
    }
}

/* javac 8 has two calls in each copy, of which only one can run. */
static void join_closes(struct finder *finder)
{
    const struct flow *flow = finder->flow;
    for (uint32_t index = 0; index < flow->insn_count; index++) {
        uint32_t between = calls(flow, index, SLICE("close")) ? near_call(flow, index + 1, SLICE("addSuppressed")) : 0;
        if (between && calls(flow, between + 3, SLICE("close")) && flow->insns[between + 1].op == OP_GOTO)
            join(finder, index, between + 3);
    }
}

struct finally_copies finally_copies_find(struct neighbours *neighbours, struct flow *flow)
{
    struct finder finder = {.neighbours = neighbours, .flow = flow};
    for (size_t i = 0; i < flow->handlers.count; i++) {
        const struct handler *handler = &flow->handlers.items[i];
        bool is_new = handler->start < handler->target;
        for (size_t j = 0; j < i && is_new; j++)
            is_new = flow->handlers.items[j].target != handler->target;
        uint32_t end = is_new ? block_end(flow, handler) : 0;
        flow_spend(flow, i, 0);
        if (end == 0)
            continue;
        if (!finder.found.last) {
            finder.found.last = arena_alloc_raw(flow->arena, flow->insn_count, sizeof(uint32_t));
            finder.found.exits = ARENA_NEW(flow->arena, const char *, flow->insn_count);
            for (uint32_t index = 0; index < flow->insn_count; index++)
                finder.found.last[index] = index;
        }
        find_copies(&finder, (struct copy){handler->target, handler->target + 1, end}, handler->start);
    }
    if (finder.found.last) {
        join_closes(&finder);
        name_exits(&finder);
    }
    return finder.found;
}
