#include "weaver/saving/temporaries.h"

#include "analysis/classfile/descriptor.h"

enum { MOST_DIMENSIONS = 255 };

struct temporary {
    struct temporary *object; /* itself, or the builder that an append returns. Null if it is no temporary */
    uint32_t escape;          /* the first instruction that lets something else reach it */
    unsigned depth;           /* MOST_DIMENSIONS + 1 until it is given an element */
    bool may_be_spilled;      /* it stays a temporary in a local that has no name */
    const struct ingredient *ingredients;
    struct value container; /* for an instruction that picks */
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

/* What a static method returns may have other owners, unless it is a builder. */
static bool makes_object(const struct flow *flow, const struct insn *insn)
{
    return insn->op == OP_NEW ||
           (insn->op == OP_INVOKESTATIC &&
            slice_ends_with(pool_member(&flow->file->pool, (unsigned)insn->operand).descriptor, SLICE("Builder;")));
}

/* The other call sites that javac makes return a string or a primitive. */
static bool makes_lambda(struct flow *flow, const struct insn *insn)
{
    vtype result = flow_callee_signature(flow, insn)->result;
    return type_tag(result) == TYPE_OBJECT && !slice_equals(type_name(flow->types, result), SLICE("java/lang/String"));
}

/* Whether a method is taken to return its receiver. */
static bool is_chained(const struct flow *flow, const struct insn *insn)
{
    if (insn->op != OP_INVOKEVIRTUAL && insn->op != OP_INVOKEINTERFACE)
        return false;
    struct member_ref callee = pool_member(&flow->file->pool, (unsigned)insn->operand);
    struct slice result = method_type_parse(flow->arena, callee.descriptor).result;
    return result.at[0] == 'L' && slice_equals(field_type_class(result), callee.owner);
}

static bool is_named(struct slice name, const char *const *names)
{
    while (*names && !slice_equals(name, slice_of(*names)))
        names++;
    return *names != NULL;
}

/* Whether it gives an element of an array or a collection, or takes a step towards one. */
static enum pick pick_of(const struct flow *flow, const struct insn *insn)
{
    static const char *const STEPS[] = {"iterator", "descendingIterator", "entrySet", "keySet", "values", "subList",
                                        "getKey",   "getValue",           NULL};
    if (insn->op != OP_INVOKEVIRTUAL && insn->op != OP_INVOKEINTERFACE)
        return insn->op == OP_AALOAD ? PICK_ELEMENT : insn->op == OP_CHECKCAST ? PICK_STEP : PICK_NOTHING;
    struct slice name = pool_member(&flow->file->pool, (unsigned)insn->operand).name;
    return slice_equals(name, SLICE("next")) ? PICK_ELEMENT : is_named(name, STEPS) ? PICK_STEP : PICK_NOTHING;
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
    if (insn->op == OP_ASTORE) {
        const struct temporary *stored = temporary_of(temporaries, state_stack(flow, state)[state->depth - 1]);
        return stored && (!stored->may_be_spilled || names_its_local(temporaries, index));
    }
    if (insn->op < OP_INVOKEVIRTUAL || insn->op > OP_INVOKEDYNAMIC)
        return insn->op == OP_PUTFIELD || insn->op == OP_PUTSTATIC || insn->op == OP_AASTORE;
    return flow_callee_signature(flow, insn)->slots;
}

static void add_ingredient(struct arena *arena, struct temporary *whole, struct value value, uint32_t index)
{
    if (type_tag(value.type) == TYPE_OBJECT)
        whole->ingredients =
            arena_copy(arena, &(struct ingredient){value, index, whole->ingredients}, 1, sizeof(struct ingredient));
}

static void note_element(struct temporaries *temporaries, struct temporary *array, struct value element, uint32_t index)
{
    unsigned depth = 1 + depth_of(temporary_of(temporaries, element), index);
    array->depth = depth < array->depth ? depth : array->depth;
    if (array->escape > index)
        add_ingredient(temporaries->flow->arena, array, element, index);
}

static void note(struct temporaries *temporaries, const struct state *state, uint32_t index)
{
    struct flow *flow = temporaries->flow;
    const struct pool *pool = &flow->file->pool;
    const struct insn *insn = &flow->insns[index];
    const struct value *top = state_stack(flow, state) + state->depth;
    struct temporary *own = &temporaries->made_by[index];
    if (makes_array(insn) || makes_object(flow, insn))
        *own = (struct temporary){
            .object = own,
            .escape = UINT32_MAX,
            .depth = insn->op == OP_MULTIANEWARRAY ? (unsigned)insn->extra : MOST_DIMENSIONS + 1,
            .may_be_spilled =
                makes_array(insn) || (insn->op == OP_NEW && is_builder(pool_class(pool, (unsigned)insn->operand))),
        };
    if (insn->op == OP_AASTORE && temporary_of(temporaries, top[-3]) && top[-1].type != TYPE_NULL)
        note_element(temporaries, temporary_of(temporaries, top[-3]), top[-1], index);
    unsigned escaping = count_escaping(temporaries, state, index);
    for (const struct value *value = top - escaping; value < top; value++) {
        struct temporary *temporary = temporary_of(temporaries, *value);
        if (temporary && temporary->escape > index)
            temporary->escape = index;
        if (insn->op == OP_INVOKEDYNAMIC && makes_lambda(flow, insn))
            add_ingredient(flow->arena, own, *value, index);
    }
    if (pick_of(flow, insn) != PICK_NOTHING)
        own->container = insn->op == OP_AALOAD ? top[-2] : *(top - escaping - 1);
    if (is_chained(flow, insn))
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

/* The instruction that made an object, or null. */
static const struct insn *maker_of(const struct flow *flow, struct value value)
{
    bool is_known = type_tag(value.type) == TYPE_OBJECT && value.id >= ID_INSN && value.id < ID_MERGE;
    return is_known ? &flow->insns[value.id - ID_INSN] : NULL;
}

unsigned temporary_depth(struct temporaries *temporaries, struct value value, uint32_t index)
{
    const struct flow *flow = temporaries->flow;
    const struct insn *maker = maker_of(flow, value);
    if (!maker || !(makes_array(maker) || makes_object(flow, maker) || is_chained(flow, maker)))
        return 0;
    if (!temporaries->made_by)
        find_all(temporaries);
    return depth_of(temporary_of(temporaries, value), index + 1);
}

enum pick step_to_container(struct temporaries *temporaries, struct value *value)
{
    const struct flow *flow = temporaries->flow;
    if (!maker_of(flow, *value))
        return PICK_NOTHING;
    uint32_t maker = value->id - ID_INSN;
    enum pick pick = pick_of(flow, &flow->insns[maker]);
    if (pick == PICK_NOTHING)
        return pick;
    if (!temporaries->made_by)
        find_all(temporaries);
    *value = temporaries->made_by[maker].container;
    return pick;
}

const struct ingredient *ingredients_of(struct temporaries *temporaries, struct value value)
{
    const struct insn *maker = maker_of(temporaries->flow, value);
    if (!maker || (maker->op != OP_ANEWARRAY && maker->op != OP_INVOKEDYNAMIC))
        return NULL;
    if (!temporaries->made_by)
        find_all(temporaries);
    return temporaries->made_by[value.id - ID_INSN].ingredients;
}
