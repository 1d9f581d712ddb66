#include "weaver/describe/holdings.h"

#include "analysis/classfile/descriptor.h"
#include "analysis/classfile/wording.h"
#include "weaver/describe/phrases.h"
#include "weaver/record/words.h"

/* The most instructions between the start of a for-each loop and the store of its variable. */
enum { LOOP_HEAD_SIZE = 16 };

static struct value value_of(const struct pause_facts *pause, const struct variable *variable)
{
    return pause->site->state.slots[variable->slot];
}

static const struct insn *maker_of(const struct flow *flow, struct value value)
{
    return value.id >= ID_INSN && value.id < ID_MERGE ? &flow->insns[value.id - ID_INSN] : NULL;
}

static bool is_constant(const struct variable *variable)
{
    return variable->origin == ORIGIN_NUMBER || variable->origin == ORIGIN_STRING || variable->origin == ORIGIN_CLASS;
}

static bool is_saved(const struct variable *variable)
{
    return variable->origin != ORIGIN_THIS && (variable->name != 0 || !is_constant(variable));
}

/* For a loop, `element` gets the class that it casts its elements to, if any. */
static struct slice role_of_local(const struct pause_facts *pause, unsigned slot, struct slice *element)
{
    const struct flow *flow = pause->flow;
    uint32_t store = pause->site->insn;
    flow_spend(pause->flow, store + flow->handlers.count + pause->prints->declared.count * LOOP_HEAD_SIZE, 0);
    while (store > 0 && !(opcode_is_store(flow->insns[store].op) && flow->insns[store].operand == (int32_t)slot))
        store--;
    for (size_t i = 0; i < flow->handlers.count; i++)
        if (flow->handlers.items[i].target == store)
            return SLICE("thrown");
    bool has_test = false;
    for (const struct insn *insn = &flow->insns[store + 1];
         insn + 1 < flow->insns + flow->insn_count && insn < &flow->insns[store] + LOOP_HEAD_SIZE; insn++) {
        const struct local_variable *declared =
            opcode_is_store(insn->op)
                ? local_variable_at(&pause->prints->declared, (unsigned)insn->operand, insn[1].offset)
                : NULL;
        has_test |= opcode_has_target(insn->op);
        if (insn->op == OP_CHECKCAST)
            *element = pool_class(&flow->file->pool, (unsigned)insn->operand);
        if (declared && has_test && pause->prints->events[insn - flow->insns].size == 0)
            return pool_utf8(&flow->file->pool, declared->name);
        if ((pause->prints->events[insn - flow->insns].size > 0 && !opcode_has_target(insn->op)) ||
            (opcode_is_store(insn->op) && has_test))
            break;
    }
    return SLICE("result");
}

static void add_shape(struct buffer *out, struct slice print)
{
    bool is_in_quotes = false;
    for (size_t at = 0; at < print.size; at++) {
        char character = print.at[at];
        is_in_quotes ^= character == '"';
        if (!is_in_quotes && !strchr("\" :@=0123456789", character))
            buffer_u1(out, (uint8_t)character);
    }
}

static struct slice name_of(const struct pause_facts *pause, const struct variable *variable)
{
    const struct flow *flow = pause->flow;
    struct buffer name = {.arena = flow->arena};
    if (variable->name != 0) {
        words_add_name(&name, pool_utf8(&flow->file->pool, variable->name));
        return buffer_slice(&name);
    }
    buffer_u1(&name, '(');
    if (variable->slot < flow->code.max_locals)
        words_add_name(&name, role_of_local(pause, variable->slot, &(struct slice){0}));
    else if (variable->slot == site_receiver_slot(flow, pause->site))
        buffer_append(&name, SLICE("receiver"));
    else if (pause->prints->stack[pause->site->insn])
        add_shape(&name, pause->prints->stack[pause->site->insn][variable->slot - flow->code.max_locals]);
    buffer_u1(&name, ')');
    return buffer_slice(&name);
}

/* Where paths meet, a compiler gives a variable its declared type. Its value is still what it was made as. */
static vtype known_type(const struct pause_facts *pause, struct value value)
{
    const struct flow *flow = pause->flow;
    vtype made = maker_of(flow, value)                            ? pause->prints->made[value.id - ID_INSN]
                 : value.id >= ID_PARAMETER && value.id < ID_INSN ? flow->initial.slots[value.id - ID_PARAMETER].type
                                                                  : value.type;
    return type_tag(made) == TYPE_OBJECT ? made : value.type;
}

static void add_class(const struct flow *flow, vtype type, struct buffer *out)
{
    words_add_type(out, type_tag(type) == TYPE_OBJECT ? without_class_numbers(flow->arena, type_name(flow->types, type))
                                                      : SLICE("null"));
}

/* A saved loop goes on as it began, and a saved collection has the elements that it had. */
static void add_contents(const struct pause_facts *pause, const struct variable *variable, struct buffer *out)
{
    static const char *const VIEWS[] = {"", "descending-", "keys-", "values-", "entries-", ""};
    const struct flow *flow = pause->flow;
    const struct loop *loop = plan_loop_of(pause->plan, value_of(pause, variable));
    const struct local_variable *generic =
        local_variable_at(&pause->generics, variable->slot, flow->insns[pause->site->insn].offset);
    struct slice signature = generic && variable->name != 0 ? pool_utf8(&flow->file->pool, generic->type) : SLICE("");
    struct slice element = SLICE("Object");
    words_take_until(&signature, '<');
    if (loop && variable->name == 0 && variable->slot < flow->code.max_locals) {
        role_of_local(pause, variable->slot, &element);
        buffer_format(out, "/%s%s", VIEWS[loop->view], phrase_class(flow->arena, element));
    } else if (signature.size > strlen(">;")) {
        buffer_u1(out, '/');
        for (struct slice rest = slice_cut(signature, 0, signature.size - strlen(">;")); rest.size > 0;) {
            words_add_type(out, words_take_until(&rest, '<'));
            buffer_append(out, rest.size > 0 ? SLICE("(") : SLICE(""));
        }
    }
}

static void add_type(const struct pause_facts *pause, const struct variable *variable, struct buffer *out)
{
    struct value value = value_of(pause, variable);
    if (variable->kind != FIELD_OBJECT) {
        buffer_u1(out, (uint8_t)VARIABLE_TYPES[variable->type]);
        return;
    }
    add_class(pause->flow, known_type(pause, value), out);
    if (known_type(pause, value) != value.type) {
        buffer_u1(out, '<');
        add_class(pause->flow, value.type, out);
    }
    add_contents(pause, variable, out);
}

/* The runtime saves these as they are, wherever they came from. */
static bool is_value(struct slice descriptor)
{
    return slice_starts_with(descriptor, SLICE("Ljava/time/")) || slice_starts_with(descriptor, SLICE("Ljava/math/")) ||
           slice_equals(descriptor, SLICE("Ljava/lang/Integer;")) ||
           slice_equals(descriptor, SLICE("Ljava/lang/Long;"));
}

static void add_statics(const struct pause_facts *pause, struct buffer *out)
{
    const struct indexes *statics = &pause->tabled->statics;
    for (size_t i = 0; i < statics->count; i++) {
        const struct reference *reference = &pause->weaver->tables->references.all.items[statics->items[i]];
        if (is_switch_map(reference->name) ||
            is_value(pool_member(pause->weaver->pool, (unsigned)reference->insn.operand).descriptor))
            continue;
        buffer_append(out, SLICE(" static="));
        words_add_name(out, reference->name);
    }
}

void holdings_describe(const struct pause_facts *pause, struct buffer *out)
{
    struct flow *flow = pause->flow;
    const struct variable *variables = pause->tabled->variables;
    size_t count = pause->tabled->variable_count;
    struct slice *stems = ARENA_NEW(flow->arena, struct slice, count);
    struct slice *names = ARENA_NEW(flow->arena, struct slice, count);
    flow_spend(flow, count * count, 0);
    add_statics(pause, out);
    for (size_t i = 0; i < count; i++) {
        if (!is_saved(&variables[i]))
            continue;
        names[i] = stems[i] = name_of(pause, &variables[i]);
        unsigned namesakes = 1;
        struct slice same = is_constant(&variables[i]) ? SLICE("const") : SLICE("");
        for (size_t j = 0; j < i; j++) {
            namesakes += slice_equals(stems[j], stems[i]);
            if (same.size == 0 && value_of(pause, &variables[j]).id == value_of(pause, &variables[i]).id)
                same = names[j];
        }
        if (namesakes > 1)
            names[i] = slice_of(arena_format(flow->arena, "%.*s%u", SLICE_ARGS(stems[i]), namesakes));
        buffer_format(out, " %.*s:", SLICE_ARGS(names[i]));
        add_type(pause, &variables[i], out);
        unsigned slot = variables[i].slot;
        buffer_format(out, "@%u%s", slot < flow->code.max_locals ? 2 * slot : 2 * (slot - flow->code.max_locals) + 1,
                      same.size > 0 ? "=" : "");
        buffer_append(out, same);
    }
}

/* What a method is given, or takes from a static field or its elements, may be saved as the name of that field. */
bool holdings_find_misfit(const struct pause_facts *pause, size_t position, struct misfit *misfit)
{
    struct flow *flow = pause->flow;
    const struct variable *variable = &pause->tabled->variables[position];
    struct value value = value_of(pause, variable);
    const struct insn *maker = maker_of(flow, value);
    if (variable->name == 0 || variable->origin != ORIGIN_UNKNOWN || type_tag(value.type) != TYPE_OBJECT ||
        (maker && maker->op == OP_GETSTATIC))
        return false;
    struct slice type = type_name(flow->types, known_type(pause, value));
    const struct lambda *lambda = maker ? lambda_made_by(pause->weaver->survey, maker) : NULL;
    const struct class_node *node = type.at[0] == '[' ? NULL : hierarchy_find(flow->hierarchy, type);
    if (!node || !node->summary || class_is_serializable(flow->hierarchy, type) || node->missing)
        return false;
    bool is_final = node->summary->access & ACC_FINAL;
    bool is_exact = lambda                         ? !lambda->factory.is_serializable
                    : maker && maker->op == OP_NEW ? true
                    : slice_starts_with(type, SLICE("java/"))
                        ? is_final || (slice_starts_with(type, SLICE("java/util/stream/")) &&
                                       slice_ends_with(type, SLICE("Stream")))
                        : is_final && maker && pause->tabled->statics.count == 0;
    *misfit = (struct misfit){wording_text(flow->job, pool_utf8(&flow->file->pool, variable->name)),
                              wording_full_class(flow->job, type)};
    return is_exact;
}
