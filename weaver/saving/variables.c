#include "weaver/saving/variables.h"

#include "analysis/hierarchy/convention.h"

struct variable_writer variable_writer_new(struct table_bits *out, struct recent *values, struct references *references,
                                           struct flow *flow, const struct plan *plan)
{
    unsigned slots = flow->code.max_locals + flow->code.max_stack;
    struct local_variables *declared = ARENA_NEW(flow->arena, struct local_variables, 1);
    *declared = code_local_variables(&flow->code, &flow->file->pool, flow->arena);
    struct temporaries *temporaries = ARENA_NEW(flow->arena, struct temporaries, 1);
    *temporaries = (struct temporaries){flow, declared, NULL};
    return (struct variable_writer){
        .out = out,
        .values = values,
        .references = references,
        .flow = flow,
        .plan = plan,
        .temporaries = temporaries,
        .statics = static_finder_new(references, temporaries, plan),
        .declared = *declared,
        .declared_by_slot = ARENA_NEW(flow->arena, const struct local_variable *, flow->code.max_locals),
        .last = arena_alloc_raw(flow->arena, slots, sizeof(struct variable)),
        .next = arena_alloc_raw(flow->arena, slots, sizeof(struct variable)),
    };
}

static void find_declared_variables(struct variable_writer *writer, unsigned offset)
{
    unsigned max_locals = writer->flow->code.max_locals;
    if (writer->declared.count == 0)
        return;
    memset((void *)writer->declared_by_slot, 0, max_locals * sizeof(const struct local_variable *));
    flow_spend(writer->flow, writer->declared.count, 0);
    for (size_t i = 0; i < writer->declared.count; i++) {
        const struct local_variable *declared = &writer->declared.items[i];
        if (declared->slot < max_locals && declared->start <= offset && offset < declared->end)
            writer->declared_by_slot[declared->slot] = declared;
    }
}

static unsigned type_position(const struct pool *pool, vtype type, const struct local_variable *declared)
{
    if (type == TYPE_INT && declared) {
        struct slice descriptor = pool_utf8(pool, declared->type);
        const char *found = descriptor.size == 1 ? strchr(VARIABLE_TYPES + FIELD_KINDS, descriptor.at[0]) : NULL;
        if (found && *found)
            return (unsigned)(found - VARIABLE_TYPES);
    }
    return field_kind_of(type);
}

static bool is_own_iterator(const struct flow *flow, struct value value)
{
    if (type_tag(value.type) != TYPE_OBJECT || value.id < ID_INSN ||
        !slice_ends_with(type_name(flow->types, value.type), SLICE("Iterator")))
        return false;
    const struct insn *call = value.id < ID_MERGE ? &flow->insns[value.id - ID_INSN] : NULL;
    return !call || (opcode_is_call(call->op) &&
                     slice_ends_with(pool_member(&flow->file->pool, (unsigned)call->operand).name, SLICE("terator")));
}

static enum value_origin origin_of(struct variable_writer *writer, struct value value, const struct insn *constant)
{
    if (value.id == ID_THIS)
        return ORIGIN_THIS;
    if (constant) {
        unsigned tag = constant->op < OP_LDC ? 0 : pool_tag(&writer->flow->file->pool, (unsigned)constant->operand);
        return tag == CONSTANT_STRING ? ORIGIN_STRING : tag == CONSTANT_CLASS ? ORIGIN_CLASS : ORIGIN_NUMBER;
    }
    if (value.type == TYPE_NULL || type_tag(value.type) == TYPE_UNINITIALISED)
        return ORIGIN_NUMBER;
    return plan_loop_of(writer->plan, value)      ? ORIGIN_LOOP
           : is_own_iterator(writer->flow, value) ? ORIGIN_ITERATOR
                                                  : ORIGIN_UNKNOWN;
}

/* False if the runtime need not know the slot. */
static bool describe(struct variable_writer *writer, const struct site *site, unsigned slot, struct variable *variable)
{
    const struct flow *flow = writer->flow;
    const struct recipe *recipe = &site->recipes[slot];
    const struct local_variable *declared = slot < flow->code.max_locals ? writer->declared_by_slot[slot] : NULL;
    if (recipe->source == SOURCE_NOTHING || (recipe->source != SOURCE_FIELD && !declared))
        return false;
    struct value value = site->state.slots[slot];
    *variable = (struct variable){
        .slot = slot,
        .type = type_position(&flow->file->pool, value.type, declared),
        .name = declared ? declared->name : 0,
        .constant = value_constant(flow, value),
        .is_in_field = recipe->source == SOURCE_FIELD,
        .is_new = true,
        .kind = field_kind_of(value.type),
        .field = recipe->field,
    };
    for (enum field_kind kind = 0; kind < variable->kind; kind++)
        variable->field -= site->shape.counts[kind];
    variable->origin = origin_of(writer, value, variable->constant);
    if (variable->origin != ORIGIN_UNKNOWN || variable->kind != FIELD_OBJECT)
        return true;
    struct slice class = type_name(flow->types, value.type);
    bool is_receiver = slot == flow->code.max_locals + site->waiting; /* which the callee names */
    variable->detail = is_receiver ? 0 : temporary_depth(writer->temporaries, value, site->insn);
    if (variable->detail > 0)
        variable->origin = ORIGIN_TEMPORARY;
    else if (!slice_starts_with(class, SLICE("[")) && !slice_equals(class, SLICE(OBJECT)))
        variable->detail = 1 + text_digest(class, SLICE(""), CLASS_DIGEST_BITS);
    return true;
}

/* Everything but the slot and the field. An operand is a pool index or a short. */
static uint64_t value_key(const struct variable *variable)
{
    const struct insn *constant = variable->constant;
    uint64_t detail = constant ? (uint64_t)constant->op << 16 | (uint16_t)constant->operand : variable->detail;
    return detail << 32 | variable->name << 16 | variable->type << 8 | variable->origin << 1 | variable->is_in_field;
}

/* A float or a double gives its bits. */
static int64_t number_of(const struct pool *pool, const struct insn *insn)
{
    static const int64_t SMALL[] = {0, -1, 0, 1, 2, 3, 4, 5, 0, 1, 0, 0x3f800000, 0x40000000, 0, 0x3ff0000000000000};
    if (!insn)
        return 0;
    if (insn->op < OP_LDC)
        return insn->op < OP_BIPUSH ? SMALL[insn->op - OP_ACONST_NULL] : insn->operand;
    enum constant_tag tag = pool_tag(pool, (unsigned)insn->operand);
    const uint8_t *entry = pool_entry(pool, (unsigned)insn->operand, tag ? tag : CONSTANT_INTEGER);
    if (tag == CONSTANT_LONG || tag == CONSTANT_DOUBLE)
        return (int64_t)((uint64_t)load_u4(entry) << 32 | load_u4(entry + 4));
    return (int32_t)load_u4(entry);
}

static void write_number(struct table_bits *out, int64_t number)
{
    bool is_small = number >= INT32_MIN / 2 && number <= INT32_MAX / 2;
    bits_add(out, is_small, 1);
    if (is_small) {
        bits_add_signed(out, (int32_t)number);
    } else {
        bits_add(out, (uint64_t)number, 32);
        bits_add(out, (uint64_t)number >> 32, 32);
    }
}

static void write_value(struct variable_writer *writer, const struct variable *variable)
{
    struct table_bits *out = writer->out;
    const struct pool *pool = &writer->flow->file->pool;
    bits_add_number(out, variable->type);
    bits_add(out, variable->is_in_field, 1);
    bits_add(out, variable->name != 0, 1);
    if (variable->name != 0)
        bits_add_text(out, pool_utf8(pool, variable->name));
    bits_add_number(out, variable->origin);
    if (variable->origin == ORIGIN_NUMBER) {
        write_number(out, number_of(pool, variable->constant));
    } else if (variable->origin == ORIGIN_STRING) {
        bits_add_text(out, pool_text(pool, (unsigned)variable->constant->operand, CONSTANT_STRING));
    } else if (variable->origin == ORIGIN_CLASS) {
        bits_add_number(out, reference_to_class(writer->references, *variable->constant));
    } else if (variable->origin == ORIGIN_TEMPORARY) {
        bits_add_number(out, variable->detail - 1);
    } else if (variable->origin == ORIGIN_UNKNOWN && variable->kind == FIELD_OBJECT) {
        bits_add(out, variable->detail != 0, 1);
        bits_add(out, variable->detail - 1, variable->detail != 0 ? CLASS_DIGEST_BITS : 0);
    }
}

/* Marks the variables that stay, in both lists, and returns how many they are. */
static size_t match_last(struct variable_writer *writer, size_t count)
{
    size_t staying = 0;
    struct variable *next = writer->next;
    for (struct variable *last = writer->last; last < writer->last + writer->last_count; last++) {
        while (next < writer->next + count && next->slot < last->slot)
            next++;
        bool stays = next < writer->next + count && next->slot == last->slot && value_key(next) == value_key(last);
        last->is_new = !stays;
        if (stays)
            next->is_new = false;
        staying += stays;
    }
    return staying;
}

static void write_changes(struct variable_writer *writer, size_t count)
{
    struct table_bits *out = writer->out;
    unsigned max_locals = writer->flow->code.max_locals;
    size_t staying = match_last(writer, count);
    if (writer->last_count > 0)
        bits_add(out, staying == writer->last_count, 1);
    for (size_t i = 0; staying < writer->last_count && i < writer->last_count; i++)
        bits_add(out, !writer->last[i].is_new, 1);
    bits_add_number(out, (uint32_t)(count - staying));
    for (const struct variable *variable = writer->next; variable < writer->next + count; variable++) {
        if (!variable->is_new)
            continue;
        bits_add(out, variable->slot >= max_locals, 1);
        bits_add_number(out, variable->slot - (variable->slot >= max_locals ? max_locals : 0));
        if (bits_add_mention(out, writer->values, value_key(variable)))
            write_value(writer, variable);
    }
}

/* True if there is no step. They are written if `out` is not null. */
static bool write_field_steps(struct table_bits *out, const struct variable *variables, size_t count)
{
    unsigned expected[FIELD_KINDS] = {0};
    bool is_regular = true;
    for (const struct variable *variable = variables; variable < variables + count; variable++) {
        if (!variable->is_in_field)
            continue;
        int32_t step = (int32_t)variable->field - (int32_t)expected[variable->kind];
        if (out)
            bits_add_signed(out, step);
        if (step >= 0)
            expected[variable->kind] = variable->field + 1;
        is_regular &= step == 0;
    }
    return is_regular;
}

void variables_write(struct variable_writer *writer, const struct site *site)
{
    struct variable *variables = writer->next;
    unsigned slot_count = site_receiver_slot(writer->flow, site) + site->has_receiver;
    size_t count = 0;
    bool has_field = false;
    find_declared_variables(writer, writer->flow->insns[site->insn].offset);
    for (unsigned slot = 0; slot < slot_count; slot++)
        if (describe(writer, site, slot, &variables[count]))
            has_field |= variables[count++].is_in_field;
    write_changes(writer, count);
    bool is_regular = write_field_steps(NULL, variables, count);
    if (has_field)
        bits_add(writer->out, is_regular, 1);
    if (!is_regular)
        write_field_steps(writer->out, variables, count);
    statics_write(writer->statics, site, writer->out);
    writer->next = writer->last;
    writer->last = variables;
    writer->last_count = count;
}
