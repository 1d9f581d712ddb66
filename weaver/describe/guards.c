#include "weaver/describe/guards.h"

#include <inttypes.h>
#include <stdlib.h>

#include "weaver/describe/phrases.h"
#include "weaver/record/words.h"

struct guard {
    const struct guard *outer; /* null for the method itself */
    const char *text;
    unsigned depth;
};

struct finder {
    struct neighbours *neighbours;
    struct flow *flow;
    const uint32_t *numbers;
    const struct guard **guards; /* by block: what all the ways to it so far have in common */
};

static const struct guard *guard_new(struct flow *flow, const struct guard *outer, const char *text)
{
    return arena_copy(flow->arena, &(struct guard){outer, text, outer ? outer->depth + 1 : 0}, 1, sizeof(struct guard));
}

static void arrive(struct finder *finder, uint32_t block, const struct guard *guard)
{
    const struct guard *known = finder->guards[block] ? finder->guards[block] : guard;
    flow_spend(finder->flow, known->depth + guard->depth, 0);
    while (known != guard && known->outer && guard->outer) {
        bool is_deeper = known->depth > guard->depth;
        known = is_deeper ? known->outer : known;
        guard = is_deeper ? guard : guard->outer;
    }
    finder->guards[block] = known->outer ? guard : known;
}

/* The instructions come in pairs, each the other's opposite. */
static const char *outcome_of(enum opcode op, bool jumps)
{
    static const char *const NAMES[] = {"eq", "ne", "lt", "ge", "gt", "le"};
    unsigned number = op >= OP_IFNULL ? op - OP_IFNULL : (unsigned)(op - OP_IFEQ) % 6;
    return NAMES[number ^ !jumps];
}

/* javac makes a second switch on the position of the string: ldc, equals, ifeq, the position, istore. */
static const char *string_label(const struct flow *flow, uint32_t index, int32_t key)
{
    const struct insn *insns = flow->insns;
    for (uint32_t store = index; store-- > 4 && insns[index - 1].op == OP_ILOAD && insns[store].op != OP_ASTORE;) {
        const struct insn *number = &insns[store - 1];
        if (insns[store].op == OP_ISTORE && insns[store].operand == insns[index - 1].operand &&
            insns[store - 4].op == OP_LDC && insns[store - 2].op == OP_IFEQ &&
            (number->op < OP_BIPUSH ? number->op - OP_ICONST_0 : number->operand) == key)
            return phrase_text(phrase_of_constant(flow, store - 4));
    }
    return NULL;
}

/* A switch on patterns has them as the arguments of its bootstrap method. */
static const char *pattern_label(const struct finder *finder, uint32_t index, int32_t key)
{
    const struct flow *flow = finder->flow;
    const struct bootstraps *bootstraps = finder->neighbours->own.bootstraps;
    if (flow->insns[index - 1].op != OP_INVOKEDYNAMIC || key < 0)
        return NULL;
    struct slice entry =
        bootstraps->items[bootstrap_number(&flow->file->pool, bootstraps, (unsigned)flow->insns[index - 1].operand)];
    return (size_t)key < bootstrap_argument_count(entry)
               ? phrase_text(phrase_of_pool_entry(flow, bootstrap_argument(flow->job, entry, (size_t)key), index))
               : NULL;
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static const char *cases_of(struct finder *finder, uint32_t index, uint32_t target, const struct slice *constants)
{
    struct flow *flow = finder->flow;
    const struct switch_table *table = &flow->switches.items[flow->insns[index].operand];
    LIST(const char *) labels = {0};
    flow_spend(flow, table->count, 0);
    for (size_t i = 0; i < table->count && target != table->targets[table->count] && index > 0; i++) {
        if (table->targets[i] != target)
            continue;
        const char *label = constants ? arena_text(flow->arena, constants[i].size > 0 ? constants[i] : SLICE("null"))
                                      : pattern_label(finder, index, table->keys[i]);
        label = label ? label : string_label(flow, index, table->keys[i]);
        label = label ? label : arena_format(flow->arena, "%" PRId32, table->keys[i]);
        *LIST_ADD(flow->arena, labels) = label;
    }
    if (labels.count == 0)
        return "default";
    struct buffer text = {.arena = flow->arena};
    qsort((void *)labels.items, labels.count, sizeof *labels.items, compare_texts);
    for (size_t i = 0; i < labels.count; i++) {
        buffer_append(&text, i > 0 ? SLICE("+") : SLICE(""));
        for (struct slice rest = slice_of(labels.items[i]); rest.size > 0;)
            words_add_name(&text, words_take_until(&rest, '"'));
    }
    return arena_text(flow->arena, phrase_shorten(flow->arena, buffer_slice(&text)));
}

/* The head of the loop that ends just before `to` and has `from` in it, or else `to`. */
static uint32_t loop_left(const struct flow *flow, uint32_t from, uint32_t to)
{
    const struct indexes *last = &flow->blocks[to - 1].successors;
    for (size_t i = 0; i < last->count; i++)
        if (last->items[i] <= from)
            return last->items[i];
    return to;
}

static void leave(struct finder *finder, uint32_t from, const struct guard *guard)
{
    struct flow *flow = finder->flow;
    const struct block *block = &flow->blocks[from];
    uint32_t last = block->end - 1;
    enum control control = finder->numbers[last] > 0 ? OPCODES[flow->insns[last].op].control : CONTROL_NEXT;
    const struct slice *constants = control == CONTROL_SWITCH ? switch_labels(finder->neighbours, flow, last) : NULL;
    for (size_t i = 0; i < block->successors.count; i++) {
        uint32_t to = block->successors.items[i];
        bool is_repeat = false;
        for (size_t j = 0; j < i; j++)
            is_repeat |= block->successors.items[j] == to;
        const char *outcome = to <= from || is_repeat     ? NULL
                              : control == CONTROL_BRANCH ? outcome_of(flow->insns[last].op, i == 0)
                              : control == CONTROL_SWITCH ? cases_of(finder, last, flow->blocks[to].first, constants)
                                                          : NULL;
        uint32_t head = to > from && !is_repeat ? loop_left(flow, from, to) : to;
        if (head != to) /* every way on comes out of the loop */
            arrive(finder, to, finder->guards[head]);
        else if (to > from && !is_repeat)
            arrive(finder, to,
                   outcome ? guard_new(flow, guard,
                                       arena_format(flow->arena, "/%" PRIu32 ":%s", finder->numbers[last], outcome))
                           : guard);
    }
    for (size_t i = 0; i < block->handlers.count; i++)
        if (flow_handler_block(flow, block, i) > block)
            arrive(finder, (uint32_t)(flow_handler_block(flow, block, i) - flow->blocks), guard);
}

static const struct guard *enter(struct finder *finder, const struct block *block, const struct guard *guard)
{
    struct flow *flow = finder->flow;
    flow_spend(flow, flow->handlers.count, 0);
    for (size_t i = 0; i < flow->handlers.count; i++) {
        const struct handler *handler = &flow->handlers.items[i];
        if (handler->target == block->first && handler->catch_type != 0)
            return guard_new(
                flow, guard,
                arena_format(flow->arena, "%s:catch-%s", *guard->text ? guard->text : "/0",
                             phrase_class(flow->arena, pool_class(&flow->file->pool, handler->catch_type))));
    }
    return guard;
}

/* A block that only a jump back leads to, as in ecj's loops, lies where the one before it does. */
const char **guards_find(struct neighbours *neighbours, struct flow *flow, const uint32_t *numbers)
{
    struct finder finder = {neighbours, flow, numbers, ARENA_NEW(flow->arena, const struct guard *, flow->block_count)};
    const char **texts = ARENA_NEW(flow->arena, const char *, flow->block_count);
    const struct guard *guard = guard_new(flow, NULL, "");
    for (uint32_t index = 0; index < flow->block_count; index++) {
        guard = enter(&finder, &flow->blocks[index], finder.guards[index] ? finder.guards[index] : guard);
        finder.guards[index] = guard;
        texts[index] = guard->text;
        if (flow->blocks[index].entry.slots)
            leave(&finder, index, guard);
    }
    return texts;
}
