#include "weaver/saving/statics.h"

/* Of arrays and lambdas within each other, in which static fields are looked for. Format.java has it too. */
enum { MOST_NESTING = 2 };
/* Of collections within a static field's. StaticPath.java has it too. */
enum { MOST_LEVELS = 3 };

/* A value to trace back: how many elements have been taken from it, and within how many holders that lies. */
struct lead {
    struct value value;
    unsigned levels, nesting;
};

/* What is known of one id. */
struct node {
    const struct ingredient *inputs; /* the values that meet in it */
    const struct site *site;         /* for which `leads` has a bit for each lead that has been followed */
    unsigned leads;
};

struct static_finder {
    struct references *references;
    struct temporaries *temporaries;
    struct flow *flow;
    const struct plan *plan;
    struct node *made;   /* by instruction */
    struct node *merged; /* by id; null until it is needed */
    LIST(struct lead) pending;
    struct indexes written;
};

static bool may_read_static(const struct flow *flow, const struct insn *insn)
{
    if (insn->op != OP_GETSTATIC && insn->op != OP_INVOKESTATIC)
        return false;
    struct slice descriptor = pool_member(&flow->file->pool, (unsigned)insn->operand).descriptor;
    return insn->op == OP_GETSTATIC || slice_starts_with(descriptor, SLICE("()L")) ||
           slice_starts_with(descriptor, SLICE("()["));
}

struct static_finder *static_finder_new(struct references *references, struct temporaries *temporaries,
                                        const struct plan *plan)
{
    struct flow *flow = temporaries->flow;
    uint32_t index = 0;
    while (index < flow->insn_count && !may_read_static(flow, &flow->insns[index]))
        index++;
    if (index == flow->insn_count)
        return NULL;
    struct static_finder *finder = ARENA_NEW(flow->arena, struct static_finder, 1);
    *finder = (struct static_finder){
        .references = references,
        .temporaries = temporaries,
        .flow = flow,
        .plan = plan,
        .made = ARENA_NEW(flow->arena, struct node, flow->insn_count),
    };
    return finder;
}

static bool is_traceable(struct value value)
{
    return type_tag(value.type) == TYPE_OBJECT && value.id >= ID_INSN;
}

/* Notes what some slots of a state bring to a block. */
static void note_inputs(struct static_finder *finder, const struct state *state, unsigned start, unsigned end,
                        const struct block *to)
{
    flow_spend(finder->flow, end - start, 0);
    for (unsigned slot = start; slot < end; slot++) {
        struct value input = state->slots[slot];
        uint32_t id = to->first_merge_id + slot;
        if (to->entry.slots[slot].id != id || input.id == id || !is_traceable(input))
            continue;
        struct node *node = &finder->merged[id - ID_MERGE];
        if (!node->inputs || node->inputs->value.id != input.id)
            node->inputs = arena_copy(finder->flow->arena, &(struct ingredient){.value = input, .next = node->inputs},
                                      1, sizeof(struct ingredient));
    }
}

static void note_handlers(struct static_finder *finder, const struct block *block, const struct state *state,
                          unsigned start, unsigned end)
{
    const struct flow *flow = finder->flow;
    for (size_t i = 0; start < end && i < block->handlers.count; i++) {
        const struct block *handler = flow_handler_block(flow, block, i);
        if (handler->entry.slots)
            note_inputs(finder, state, start, end, handler);
    }
}

static void find_merges(struct static_finder *finder)
{
    struct flow *flow = finder->flow;
    struct state state = state_new(flow);
    finder->merged = ARENA_NEW(flow->arena, struct node, flow->merge_ids);
    for (const struct block *block = flow->blocks; block < flow->blocks + flow->block_count; block++) {
        if (!block->entry.slots)
            continue;
        state_copy(flow, &state, &block->entry);
        note_handlers(finder, block, &state, 0, flow->code.max_locals);
        for (uint32_t index = block->first; index < block->end; index++) {
            state_step(flow, &state, index);
            note_handlers(finder, block, &state, state.changed_start, state.changed_end);
        }
        for (size_t i = 0; i < block->successors.count; i++)
            note_inputs(finder, &state, 0, flow->code.max_locals + state.depth,
                        &flow->blocks[block->successors.items[i]]);
    }
}

static struct node *node_of(struct static_finder *finder, struct value value)
{
    if (value.id < ID_MERGE)
        return &finder->made[value.id - ID_INSN];
    if (!finder->merged)
        find_merges(finder);
    return &finder->merged[value.id - ID_MERGE];
}

static void add_lead(struct static_finder *finder, const struct site *site, struct lead lead)
{
    if (!is_traceable(lead.value) || lead.levels > MOST_LEVELS ||
        slice_equals(type_name(finder->flow->types, lead.value.type), SLICE("java/lang/String")))
        return;
    struct node *node = node_of(finder, lead.value);
    unsigned bit = 1U << (lead.nesting * (MOST_LEVELS + 1) + lead.levels);
    node->leads = node->site == site ? node->leads : 0;
    node->site = site;
    if (!(node->leads & bit))
        *LIST_ADD(finder->flow->arena, finder->pending) = lead;
    node->leads |= bit;
}

static void write_once(struct static_finder *finder, uint32_t number, struct table_bits *out)
{
    flow_spend(finder->flow, finder->written.count, 0);
    for (size_t i = 0; i < finder->written.count; i++)
        if (finder->written.items[i] == number)
            return;
    *LIST_ADD(finder->flow->arena, finder->written) = number;
    bits_add(out, 1, 1);
    bits_add_number(out, number);
}

/* Another method may take the elements of an array that it is given. The runtime sees for itself a loop over a
 * collection. */
static struct lead lead_of_argument(const struct flow *flow, struct value value, unsigned nesting)
{
    struct lead lead = {value, 0, nesting};
    struct slice type = is_traceable(value) ? type_name(flow->types, value.type) : SLICE("");
    while (lead.levels < MOST_LEVELS && lead.levels + 1 < type.size && type.at[lead.levels] == '[' &&
           strchr("[L", type.at[lead.levels + 1]))
        lead.levels++;
    return lead;
}

static void follow(struct static_finder *finder, const struct site *site, struct lead lead, struct table_bits *out)
{
    flow_spend(finder->flow, 1, 0);
    for (const struct ingredient *input = node_of(finder, lead.value)->inputs; input; input = input->next)
        add_lead(finder, site, (struct lead){input->value, lead.levels, lead.nesting});
    int reference = reference_to_static(finder->references, finder->flow, lead.value);
    if (reference != NO_REFERENCE)
        write_once(finder, (uint32_t)reference * (MOST_LEVELS + 1) + lead.levels, out);
    const struct ingredient *part =
        lead.nesting < MOST_NESTING ? ingredients_of(finder->temporaries, lead.value) : NULL;
    for (; part; part = part->next)
        if (part->insn < site->insn)
            add_lead(finder, site, lead_of_argument(finder->flow, part->value, lead.nesting + 1));
    enum pick pick = step_to_container(finder->temporaries, &lead.value);
    lead.levels += pick == PICK_ELEMENT;
    if (pick != PICK_NOTHING)
        add_lead(finder, site, lead);
}

/* The call's arguments count too, since the callee may keep them. */
static void write_fields(struct static_finder *finder, const struct site *site, struct table_bits *out)
{
    unsigned max_locals = finder->flow->code.max_locals;
    finder->written.count = 0;
    for (unsigned slot = 0; slot < max_locals + site->state.depth; slot++) {
        if (slot < max_locals && !live_has(site->live, slot))
            continue;
        struct value value = site->state.slots[slot];
        const struct loop *loop = plan_loop_of(finder->plan, value);
        if (slot >= site_receiver_slot(finder->flow, site))
            add_lead(finder, site, lead_of_argument(finder->flow, value, 0));
        else
            add_lead(finder, site, loop ? (struct lead){loop->source, 1, 0} : (struct lead){value, 0, 0});
    }
    while (finder->pending.count > 0)
        follow(finder, site, finder->pending.items[--finder->pending.count], out);
}

void statics_write(struct static_finder *finder, const struct site *site, struct table_bits *out)
{
    if (finder)
        write_fields(finder, site, out);
    bits_add(out, 0, 1);
}

struct indexes statics_written(const struct static_finder *finder)
{
    struct indexes references = {0};
    for (size_t i = 0; finder && i < finder->written.count; i++)
        *LIST_ADD(finder->flow->arena, references) = finder->written.items[i] / (MOST_LEVELS + 1);
    return references;
}
