/* What each instruction does to the types and values in a state. */
#include "flow/flow.h"

static const struct value NOTHING = {TYPE_TOP, ID_NONE};

struct state state_new(struct flow *flow)
{
    struct state state = {.slots = ARENA_NEW(flow->arena, struct value, flow->code.max_locals + flow->code.max_stack)};
    unsigned slot = 0;
    if (!flow->is_static) {
        bool is_constructor = slice_equals(pool_utf8(&flow->file->pool, flow->method->name), SLICE("<init>")) &&
                              flow->file->super_class != 0;
        vtype type = type_of_class_constant(flow->types, flow->file->this_class);
        state.slots[slot++] = (struct value){is_constructor ? TYPE_UNINITIALISED_THIS : type, ID_THIS};
    }
    for (unsigned i = 0; i < flow->signature->count; slot += type_slots(flow->signature->parameters[i++]))
        state.slots[slot] = (struct value){flow->signature->parameters[i], ID_PARAMETER + slot};
    return state;
}

void state_copy(const struct flow *flow, struct state *to, const struct state *from)
{
    memcpy(to->slots, from->slots, (flow->code.max_locals + from->depth) * sizeof *to->slots);
    to->depth = from->depth;
}

struct state state_snapshot(struct flow *flow, const struct state *from)
{
    size_t count = flow->code.max_locals + from->depth;
    flow_spend(flow, 0, count);
    return (struct state){.slots = arena_copy(flow->arena, from->slots, count, sizeof *from->slots),
                          .depth = from->depth};
}

const struct signature *flow_callee_signature(struct flow *flow, const struct insn *insn)
{
    return signature_of(flow->types, pool_member_descriptor(&flow->file->pool, (unsigned)insn->operand));
}

const struct insn *value_constant(const struct flow *flow, struct value value)
{
    if (value.id < ID_INSN || value.id >= ID_MERGE)
        return NULL;
    const struct insn *insn = &flow->insns[value.id - ID_INSN];
    if (insn->op < OP_ACONST_NULL || insn->op > OP_LDC2_W)
        return NULL;
    bool is_simple = insn->op < OP_LDC || pool_tag(&flow->file->pool, (unsigned)insn->operand) <= CONSTANT_STRING;
    return is_simple ? insn : NULL;
}

/* Removes slots from the stack, and returns the deepest of them. */
static struct value *pop(const struct flow *flow, struct state *state, unsigned slots)
{
    if (slots > state->depth)
        flow_fail(flow, "takes more from its operand stack than is there");
    state->depth -= slots;
    return state_stack(flow, state) + state->depth;
}

static struct value *grow(const struct flow *flow, struct state *state, unsigned slots)
{
    if (state->depth + slots > flow->code.max_stack)
        flow_fail(flow, "overflows its operand stack");
    state->depth += slots;
    return state_stack(flow, state) + (state->depth - slots);
}

static void push(const struct flow *flow, struct state *state, struct value value)
{
    struct value *slots = grow(flow, state, type_slots(value.type));
    slots[type_slots(value.type) - 1] = NOTHING;
    slots[0] = value;
}

static void set_local(struct state *state, unsigned slot, struct value value)
{
    state->changed_start = slot > 0 ? slot - 1 : 0;
    state->changed_end = slot + type_slots(value.type);
    if (slot > 0 && type_slots(state->slots[slot - 1].type) == 2)
        state->slots[slot - 1] = NOTHING;
    state->slots[state->changed_end - 1] = NOTHING;
    state->slots[slot] = value;
}

static vtype letter_type(char letter)
{
    switch (letter) {
    case 'I':
        return TYPE_INT;
    case 'J':
        return TYPE_LONG;
    case 'F':
        return TYPE_FLOAT;
    case 'D':
        return TYPE_DOUBLE;
    default:
        return TYPE_NULL;
    }
}

/* The value of a load or store, checked against the letter in the instruction's row. */
static struct value expect(const struct flow *flow, const struct insn *insn, struct value value, char letter)
{
    if (letter == 'A' ? !type_is_reference(value.type) : value.type != letter_type(letter))
        flow_fail(flow, "does not verify: the value at offset %u has the wrong type", insn->offset);
    return value;
}

/* Copies the top `count` slots to a place `under` slots further down. */
static void duplicate(const struct flow *flow, struct state *state, unsigned count, unsigned under)
{
    pop(flow, state, count + under);
    struct value *slots = grow(flow, state, count * 2 + under);
    memmove(slots + count, slots, (count + under) * sizeof *slots);
    memmove(slots, slots + count + under, count * sizeof *slots);
}

static vtype constant_type(struct flow *flow, unsigned index)
{
    switch (pool_tag(&flow->file->pool, index)) {
    case CONSTANT_INTEGER:
        return TYPE_INT;
    case CONSTANT_FLOAT:
        return TYPE_FLOAT;
    case CONSTANT_LONG:
        return TYPE_LONG;
    case CONSTANT_DOUBLE:
        return TYPE_DOUBLE;
    case CONSTANT_STRING:
        return type_of_class(flow->types, SLICE("java/lang/String"));
    case CONSTANT_CLASS:
        return type_of_class(flow->types, SLICE("java/lang/Class"));
    case CONSTANT_METHOD_TYPE:
        return type_of_class(flow->types, SLICE("java/lang/invoke/MethodType"));
    case CONSTANT_METHOD_HANDLE:
        return type_of_class(flow->types, SLICE("java/lang/invoke/MethodHandle"));
    default:
        pool_entry(&flow->file->pool, index, CONSTANT_DYNAMIC);
        return type_of_descriptor(flow->types, pool_member_descriptor(&flow->file->pool, index));
    }
}

static vtype primitive_array_type(struct flow *flow, int32_t code)
{
    static const char NAMES[] = "[Z[C[F[D[B[S[I[J";
    if (code < 4 || code > 11)
        flow_fail(flow, "creates an array of the unknown type %d", code);
    return type_of_class(flow->types, (struct slice){NAMES + (size_t)(code - 4) * 2, 2});
}

/* A constructor has run: every copy of its object gets the class's type. */
static void initialise(struct flow *flow, struct state *state, vtype before)
{
    unsigned class =
        before == TYPE_UNINITIALISED_THIS ? flow->file->this_class : (unsigned)flow->insns[type_number(before)].operand;
    vtype after = type_of_class_constant(flow->types, class);
    flow_spend(flow, flow->code.max_locals + state->depth, 0);
    for (unsigned slot = 0; slot < flow->code.max_locals + state->depth; slot++) {
        if (state->slots[slot].type != before)
            continue;
        state->slots[slot].type = after;
        if (slot < flow->code.max_locals)
            state->changed_end = slot + 1;
    }
}

static vtype step_invoke(struct flow *flow, struct state *state, const struct insn *insn)
{
    const struct signature *signature = flow_callee_signature(flow, insn);
    pop(flow, state, signature->slots);
    if (insn->op != OP_INVOKESTATIC && insn->op != OP_INVOKEDYNAMIC) {
        vtype receiver = pop(flow, state, 1)->type;
        if (receiver == TYPE_UNINITIALISED_THIS || type_tag(receiver) == TYPE_UNINITIALISED)
            initialise(flow, state, receiver);
    }
    return signature->result;
}

static vtype step_field(struct flow *flow, struct state *state, const struct insn *insn)
{
    vtype type = type_of_descriptor(flow->types, pool_member_descriptor(&flow->file->pool, (unsigned)insn->operand));
    bool is_put = insn->op == OP_PUTSTATIC || insn->op == OP_PUTFIELD;
    pop(flow, state, (is_put ? type_slots(type) : 0) + (insn->op >= OP_GETFIELD));
    return is_put ? TYPE_TOP : type;
}

/* Takes the instruction's operands, and returns the type of the new value that it pushes, or TYPE_TOP. */
static vtype step(struct flow *flow, struct state *state, uint32_t index)
{
    const struct insn *insn = &flow->insns[index];
    const struct opcode_info *info = &OPCODES[insn->op];
    unsigned operand = (unsigned)insn->operand;
    if (opcode_is_load(insn->op)) {
        push(flow, state, expect(flow, insn, state->slots[operand], info->pushes[0]));
        return TYPE_TOP;
    }
    if (opcode_is_store(insn->op)) {
        set_local(state, operand, expect(flow, insn, *pop(flow, state, opcode_local_slots(insn->op)), info->pops[0]));
        return TYPE_TOP;
    }
    if (insn->op >= OP_GETSTATIC && insn->op <= OP_INVOKEDYNAMIC)
        return insn->op <= OP_PUTFIELD ? step_field(flow, state, insn) : step_invoke(flow, state, insn);
    if (insn->op >= OP_DUP && insn->op <= OP_DUP2_X2) {
        duplicate(flow, state, (unsigned)(insn->op - OP_DUP) / 3 + 1, (unsigned)(insn->op - OP_DUP) % 3);
        return TYPE_TOP;
    }
    unsigned slots = 0;
    for (const char *letter = info->pops; *letter && *letter != '?'; letter++)
        slots += *letter == 'J' || *letter == 'D' ? 2 : 1;
    const struct value *taken = pop(flow, state, slots);
    switch (insn->op) {
    case OP_IINC:
        expect(flow, insn, state->slots[operand], 'I');
        set_local(state, operand, (struct value){TYPE_INT, ID_INSN + index});
        return TYPE_TOP;
    case OP_POP:
    case OP_POP2:
        pop(flow, state, insn->op == OP_POP ? 1 : 2);
        return TYPE_TOP;
    case OP_SWAP: {
        struct value *pair = pop(flow, state, 2);
        struct value lower = pair[0];
        pair[0] = pair[1];
        pair[1] = lower;
        state->depth += 2;
        return TYPE_TOP;
    }
    case OP_LDC:
    case OP_LDC2_W:
        return constant_type(flow, operand);
    case OP_AALOAD: {
        vtype element = type_element(flow->types, taken->type);
        return expect(flow, insn, (struct value){element, ID_NONE}, 'A').type;
    }
    case OP_NEW:
        return type_make(TYPE_UNINITIALISED, index);
    case OP_NEWARRAY:
        return primitive_array_type(flow, insn->operand);
    case OP_ANEWARRAY:
        return type_array_of(flow->types, type_of_class_constant(flow->types, operand));
    case OP_MULTIANEWARRAY:
        pop(flow, state, (unsigned)insn->extra);
        return type_of_class_constant(flow->types, operand);
    case OP_CHECKCAST:
        return type_of_class_constant(flow->types, operand);
    default:
        return info->pushes[0] ? letter_type(info->pushes[0]) : TYPE_TOP;
    }
}

void state_step(struct flow *flow, struct state *state, uint32_t index)
{
    state->changed_start = state->changed_end = 0;
    vtype pushed = step(flow, state, index);
    if (pushed != TYPE_TOP)
        push(flow, state, (struct value){pushed, ID_INSN + index});
}
