#include "weaver/saving/temporaries.h"

enum { MOST_DIMENSIONS = 255 };

struct temporary {
    struct temporary *object; /* itself, or the builder that an append returns. Null if it is no temporary */
    uint32_t escape;          /* the first instruction that lets something else reach it */
    unsigned depth;           /* MOST_DIMENSIONS + 1 until it is given an element */
};

static bool is_builder(struct slice class_name)
{
    return slice_equals(class_name, SLICE("java/lang/StringBuilder")) ||
           slice_equals(class_name, SLICE("java/lang/StringBuffer"));
}

static bool makes_array(const struct insn *insn)
{
    return insn->op == OP_NEWARRAY || insn->op == OP_ANEWARRAY || insn->op == OP_MULTIANEWARRAY;
}

static struct temporary *temporary_of(const struct temporaries *temporaries, struct value value)
{
    return value.id >= ID_INSN && value.id < ID_MERGE ? temporaries->made_by[value.id - ID_INSN].object : NULL;
}

static unsigned depth_of(const struct temporary *temporary, uint32_t index)
{
    if (!temporary || temporary->escape < index)
        return 0;
    return temporary->depth > MOST_DIMENSIONS ? 1 : temporary->depth;
}

/* javac moves the operand stack to locals with no name around a `try` in a switch expression. */
static bool names_its_local(const struct temporaries *temporaries, uint32_t index)
{
    const struct flow *flow = temporaries->flow;
    flow_spend(temporaries->flow, temporaries->declared->count, 0);
    return temporaries->declared->count == 0 || index + 1 == flow->insn_count ||
           local_variable_at(temporaries->declared, (unsigned)flow->insns[index].operand,
                             flow->insns[index + 1].offset);
}

/* How many slots from the top of the stack the instruction hands on. */
static unsigned count_escaping(const struct temporaries *temporaries, const struct state *state, uint32_t index)
{
    struct flow *flow = temporaries->flow;
    const struct insn *insn = &flow->insns[index];
    if (insn->op == OP_ASTORE)
        return temporary_of(temporaries, state_stack(flow, state)[state->depth - 1]) &&
               names_its_local(temporaries, index);
    if (insn->op < OP_INVOKEVIRTUAL || insn->op > OP_INVOKEDYNAMIC)
        return insn->op == OP_PUTFIELD || insn->op == OP_PUTSTATIC || insn->op == OP_AASTORE;
    return flow_callee_signature(flow, insn)->slots;
}

static void note(struct temporaries *temporaries, const struct state *state, uint32_t index)
{
    struct flow *flow = temporaries->flow;
    const struct pool *pool = &flow->file->pool;
    const struct insn *insn = &flow->insns[index];
    const struct value *top = state_stack(flow, state) + state->depth;
    struct temporary *own = &temporaries->made_by[index];
    if (makes_array(insn) || (insn->op == OP_NEW && is_builder(pool_class(pool, (unsigned)insn->operand))))
        *own = (struct temporary){own, UINT32_MAX,
                                  insn->op == OP_MULTIANEWARRAY ? (unsigned)insn->extra : MOST_DIMENSIONS + 1};
    struct temporary *array = insn->op == OP_AASTORE ? temporary_of(temporaries, top[-3]) : NULL;
    if (array && top[-1].type != TYPE_NULL) {
        unsigned depth = 1 + depth_of(temporary_of(temporaries, top[-1]), index);
        array->depth = depth < array->depth ? depth : array->depth;
    }
    unsigned escaping = count_escaping(temporaries, state, index);
    for (const struct value *value = top - escaping; value < top; value++) {
        struct temporary *temporary = temporary_of(temporaries, *value);
        if (temporary && temporary->escape > index)
            temporary->escape = index;
    }
    if (insn->op != OP_INVOKEVIRTUAL)
        return;
    struct member_ref callee = pool_member(pool, (unsigned)insn->operand);
    if (is_builder(callee.owner) && slice_equals(callee.name, SLICE("append")))
        own->object = temporary_of(temporaries, *(top - escaping - 1));
}

static void find_all(struct temporaries *temporaries)
{
    struct flow *flow = temporaries->flow;
    struct state state = state_new(flow);
    temporaries->made_by = ARENA_NEW(flow->arena, struct temporary, flow->insn_count);
    for (const struct block *block = flow->blocks; block < flow->blocks + flow->block_count; block++) {
        if (!block->entry.slots)
            continue;
        state_copy(flow, &state, &block->entry);
        for (uint32_t index = block->first; index < block->end; state_step(flow, &state, index++))
            note(temporaries, &state, index);
    }
}

unsigned temporary_depth(struct temporaries *temporaries, struct value value, uint32_t index)
{
    const struct flow *flow = temporaries->flow;
    if (type_tag(value.type) != TYPE_OBJECT || value.id < ID_INSN || value.id >= ID_MERGE ||
        !(makes_array(&flow->insns[value.id - ID_INSN]) || is_builder(type_name(flow->types, value.type))))
        return 0;
    if (!temporaries->made_by)
        find_all(temporaries);
    return depth_of(temporary_of(temporaries, value), index + 1);
}
