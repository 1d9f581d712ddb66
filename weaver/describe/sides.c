#include "weaver/describe/sides.h"

#include <inttypes.h>

enum { UNREACHED = UINT32_MAX };

/* Blocks go by their positions, and a loop is what a jump backwards closes. */
struct sides {
    struct flow *flow;
    const uint32_t *numbers;
    uint32_t event_count;
    uint32_t *loop_ends; /* by head: just past the last block that jumps back to it, or 0 */
    bool **loops;        /* by head, and then by block from the head on: whether it can get back there */
    uint32_t *horizons;  /* by block: the first block that is still in the same turn, on the best way there */
    bool *chosen;        /* by event */
};

static uint32_t edge_count(const struct block *block)
{
    return block->entry.slots ? (uint32_t)(block->successors.count + block->handlers.count) : 0;
}

/* javac lets a handler cover its own start, which makes no loop. */
static uint32_t edge_target(const struct flow *flow, uint32_t from, uint32_t edge)
{
    const struct block *block = &flow->blocks[from];
    if (edge < block->successors.count)
        return block->successors.items[edge];
    uint32_t target = (uint32_t)(flow_handler_block(flow, block, edge - block->successors.count) - flow->blocks);
    return target > from ? target : UNREACHED;
}

static bool *find_loop(struct sides *sides, uint32_t head)
{
    struct flow *flow = sides->flow;
    uint32_t end = sides->loop_ends[head];
    bool *is_in = ARENA_NEW(flow->arena, bool, end - head);
    is_in[0] = true;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (uint32_t from = end; from-- > head;) {
            flow_spend(flow, 1 + edge_count(&flow->blocks[from]), 0);
            for (uint32_t edge = 0; !is_in[from - head] && edge < edge_count(&flow->blocks[from]); edge++) {
                uint32_t to = edge_target(flow, from, edge);
                is_in[from - head] = to >= head && to < end && is_in[to - head];
                has_grown |= is_in[from - head];
            }
        }
    }
    return is_in;
}

struct sides *sides_new(struct flow *flow, const uint32_t *numbers, uint32_t event_count)
{
    struct sides *sides = ARENA_NEW(flow->arena, struct sides, 1);
    *sides = (struct sides){flow,
                            numbers,
                            event_count,
                            ARENA_NEW(flow->arena, uint32_t, flow->block_count),
                            ARENA_NEW(flow->arena, bool *, flow->block_count),
                            ARENA_NEW(flow->arena, uint32_t, flow->block_count),
                            ARENA_NEW(flow->arena, bool, event_count + 2)};
    for (uint32_t from = 0; from < flow->block_count; from++)
        for (uint32_t edge = 0; edge < edge_count(&flow->blocks[from]); edge++)
            if (edge_target(flow, from, edge) <= from)
                sides->loop_ends[edge_target(flow, from, edge)] = from + 1;
    for (uint32_t head = 0; head < flow->block_count; head++)
        if (sides->loop_ends[head] > 0)
            sides->loops[head] = find_loop(sides, head);
    return sides;
}

/* After a jump back, only what lies beyond that loop is still to come. */
static void find_horizons(struct sides *sides, uint32_t start)
{
    struct flow *flow = sides->flow;
    uint32_t *horizons = sides->horizons;
    memset(horizons, 0xff, flow->block_count * sizeof *horizons);
    horizons[start] = start;
    for (uint32_t from = start, next; from < flow->block_count; from = next) {
        next = from + 1;
        flow_spend(flow, 1 + edge_count(&flow->blocks[from]), 0);
        for (uint32_t edge = 0; horizons[from] != UNREACHED && edge < edge_count(&flow->blocks[from]); edge++) {
            uint32_t to = edge_target(flow, from, edge);
            uint32_t horizon = to <= from && sides->loop_ends[to] > horizons[from] && to <= start ? sides->loop_ends[to]
                                                                                                  : horizons[from];
            if (to != UNREACHED && horizon < horizons[to]) {
                horizons[to] = horizon;
                next = to < next ? to : next;
            }
        }
    }
}

static void write_chosen(struct sides *sides, const char *name, struct buffer *out)
{
    bool *chosen = sides->chosen;
    chosen[0] = false;
    for (uint32_t number = 1; number <= sides->event_count; number++) {
        if (chosen[number] && !chosen[number - 1]) {
            buffer_format(out, "%s%" PRIu32, name, number);
            name = ",";
        } else if (chosen[number] && !chosen[number + 1]) {
            buffer_format(out, "-%" PRIu32, number);
        }
    }
}

bool sides_describe(struct sides *sides, uint32_t pause, struct buffer *out)
{
    struct flow *flow = sides->flow;
    uint32_t start = flow->block_of[pause];
    find_horizons(sides, start);
    flow_spend(flow, flow->insn_count + flow->block_count, 0);
    for (uint32_t number = 0; number <= sides->event_count; number++)
        sides->chosen[number] = number > sides->numbers[pause];
    for (uint32_t index = pause + 1; index < flow->insn_count; index++)
        if (sides->horizons[flow->block_of[index]] <= flow->block_of[index])
            sides->chosen[sides->numbers[index]] = false;
    write_chosen(sides, " skips=", out);
    size_t size = out->size;
    for (uint32_t head = 0; head <= start; head++) {
        if (start >= sides->loop_ends[head] || !sides->loops[head][start - head])
            continue;
        flow_spend(flow, flow->insn_count, 0);
        memset(sides->chosen, 0, sides->event_count + 1);
        for (uint32_t index = flow->blocks[head].first; index < flow->blocks[sides->loop_ends[head] - 1].end; index++)
            sides->chosen[sides->numbers[index]] |= sides->loops[head][flow->block_of[index] - head];
        write_chosen(sides, " loop=", out);
    }
    return out->size > size;
}
