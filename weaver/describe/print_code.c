/* Walks a method's code with a stack of phrases, and prints what names no member. */
#include "weaver/describe/printer.h"

static const struct local_variable *variable_at(struct printer *printer, const struct insn *insn)
{
    flow_spend(printer->flow, printer->prints.declared.count, 0);
    return local_variable_at(&printer->prints.declared, (unsigned)insn->operand, insn->offset);
}

static const char *name_of(struct printer *printer, const struct local_variable *variable)
{
    return variable ? phrase_name(printer->arena, pool_utf8(printer->weaver->pool, variable->name)) : "_";
}

static void print_store(struct printer *printer, const struct insn *insn)
{
    const struct local_variable *variable = variable_at(printer, insn);
    const char *name = name_of(printer, variable);
    const char *value = insn->op == OP_IINC ? arena_format(printer->arena, "%s + %d", name, insn->extra)
                                            : phrase_text(pop(printer, OPCODES[insn->op].pops[0]));
    if (variable)
        add_event(printer, SAY(printer, 0, "%s = %s", name, value));
    else
        printer->others[printer->index] = slice_of(value);
    if (!variable && insn->op == OP_ASTORE)
        printer->hidden = slice_of(value);
}

static const char *operator_of(enum opcode op)
{
    static const char *const ARITHMETIC[] = {"+", "-", "*", "/", "%"};
    static const char *const BITWISE[] = {"<<", ">>", ">>>", "&", "|", "^"};
    return op >= OP_IADD && op <= OP_DREM   ? ARITHMETIC[(op - OP_IADD) / 4]
           : op >= OP_ISHL && op <= OP_LXOR ? BITWISE[(op - OP_ISHL) / 2]
                                            : "~";
}

/* A test has no sense, since the compiler turns it round as it likes. One on the compiler's own variables stands for a
 * for-each loop, for a switch on a string or on patterns, or for nothing in the source. */
static void print_test(struct printer *printer, const struct insn *insn, struct phrase *tested)
{
    const char *text = phrase_text(tested);
    bool is_switch = OPCODES[insn->op].control == CONTROL_SWITCH;
    struct slice hidden = printer->hidden.size > 0 ? printer->hidden : SLICE("_");
    if (slice_ends_with(hidden, SLICE(".iterator()")))
        hidden.size -= strlen(".iterator()");
    if (strcmp(text, "_.hasNext()") == 0 || strcmp(text, "_ ~ _") == 0)
        add_event(printer, SAY(printer, 0, "for %.*s", SLICE_ARGS(hidden)));
    else if (is_switch && (strcmp(text, "_") == 0 || strstr(text, "Switch(_, _)")))
        add_event(printer, SAY(printer, 0, "switch %.*s", SLICE_ARGS(hidden)));
    else if (text[0] != '_' || (text[1] != '\0' && text[1] != '.' && text[1] != ' '))
        add_event(printer, SAY(printer, 0, "%s %s", is_switch ? "switch" : "if", text));
}

static void print_array_store(struct printer *printer, struct phrase **taken)
{
    struct phrase *array = taken[0];
    const char *element = phrase_text(taken[2]);
    if (array->kind != PHRASE_ARRAY) {
        add_event(printer, SAY(printer, 0, "%s[%s] = %s", phrase_text(array), phrase_text(taken[1]), element));
        return;
    }
    array->text.size--;
    buffer_format(&array->text, "%s%s]", array->text.size > 1 ? ", " : "", element);
}

/* Any instruction whose row in opcodes.def says what it takes. */
static struct phrase *print_operation(struct printer *printer, const struct insn *insn)
{
    const struct opcode_info *info = &OPCODES[insn->op];
    struct phrase *none = SAY(printer, printer->index, "%s", "");
    struct phrase *taken[] = {none, none, none};
    size_t count = strlen(info->pops);
    for (size_t i = count; i-- > 0;)
        taken[i] = pop(printer, info->pops[i]);
    struct phrase *result = taken[0];
    if (insn->op >= OP_IASTORE && insn->op <= OP_SASTORE)
        print_array_store(printer, taken);
    else if (insn->op >= OP_IALOAD && insn->op <= OP_SALOAD)
        result = result->kind == PHRASE_SWITCH_MAP
                     ? taken[1]
                     : SAY(printer, result->first, "%s[%s]", phrase_text(result), phrase_text(taken[1]));
    else if (insn->op == OP_NEWARRAY || insn->op == OP_ANEWARRAY)
        result = phrase_new(printer->arena, PHRASE_ARRAY, result->first, "[]");
    else if (insn->op == OP_ARRAYLENGTH)
        result = SAY(printer, result->first, "%s.length", phrase_text(result));
    else if (insn->op == OP_INSTANCEOF)
        result = SAY(printer, result->first, "%s instanceof %s", phrase_text(result),
                     phrase_class(printer->arena, pool_class(printer->weaver->pool, (unsigned)insn->operand)));
    else if (insn->op >= OP_INEG && insn->op <= OP_DNEG)
        result = SAY(printer, result->first, "-%s", phrase_text(result));
    else if (count == 2)
        result =
            SAY(printer, result->first, "%s %s %s", phrase_text(result), operator_of(insn->op), phrase_text(taken[1]));
    if (insn->op == OP_GOTO && printer->depth > 0 && printer->nesting == 0)
        add_event(printer, SAY(printer, 0, "yield %s", phrase_text(printer->stack[printer->depth - 1])));
    else if (count > 0 && (info->control == CONTROL_BRANCH || info->control == CONTROL_SWITCH))
        print_test(printer, insn, result);
    else if (count > 0 && info->control == CONTROL_RETURN && printer->nesting == 0 &&
             strcmp(phrase_text(result), "_") != 0)
        add_event(printer, SAY(printer, 0, "return %s", phrase_text(result)));
    else if (count > 0 && info->control >= CONTROL_RETURN)
        printer->others[printer->index] = slice_of(phrase_text(result));
    return result;
}

static void shuffle(struct printer *printer, enum opcode op)
{
    struct phrase **top = printer->stack + printer->depth;
    if (op == OP_SWAP) {
        struct phrase *lower = top[-2];
        top[-2] = top[-1];
        top[-1] = lower;
    } else if (op >= OP_DUP) {
        size_t count = (size_t)(op - OP_DUP) / 3 + 1;
        size_t moved = count + (size_t)(op - OP_DUP) % 3;
        memmove((void *)(top - moved + count), (void *)(top - moved), moved * sizeof *top);
        memmove((void *)(top - moved), (void *)top, count * sizeof *top);
        printer->depth += (unsigned)count;
    } else {
        printer->depth -= op == OP_POP ? 1 : 2;
    }
}

/* Takes its operands, and returns what it would push. `after` is the state that it leaves. */
static struct phrase *print_insn(struct printer *printer, const struct insn *insn, const struct state *after)
{
    enum opcode op = insn->op;
    if (op >= OP_ACONST_NULL && op <= OP_LDC2_W)
        return phrase_of_constant(printer->flow, printer->index);
    if (opcode_is_load(op))
        return insn->operand == 0 && after->slots[0].id == ID_THIS
                   ? phrase_new(printer->arena, PHRASE_THIS, printer->index, "this")
                   : SAY(printer, printer->index, "%s", name_of(printer, variable_at(printer, insn)));
    if (op >= OP_GETSTATIC && op <= OP_PUTFIELD)
        return print_field_access(printer, insn);
    if (opcode_is_store(op) || op == OP_IINC)
        print_store(printer, insn);
    else if (op >= OP_POP && op <= OP_SWAP)
        shuffle(printer, op);
    else if (op == OP_MULTIANEWARRAY)
        printer->depth -= (unsigned)insn->extra;
    else if (op != OP_JSR)
        return opcode_is_call(op)       ? print_invoke(printer, insn)
               : op == OP_INVOKEDYNAMIC ? print_dynamic(printer, insn)
               : op == OP_NEW           ? print_new(printer, insn)
                                        : print_operation(printer, insn);
    return SAY(printer, printer->index, "_");
}

/* Where the arms of a conditional expression meet, a value is one or the other. */
static void hand_on(struct printer *printer, uint32_t successor)
{
    struct phrase **entry = printer->entries[successor];
    if (printer->depth == 0 || printer->flow->blocks[successor].entry.depth != printer->depth)
        return;
    if (!entry)
        printer->entries[successor] =
            (struct phrase **)arena_copy(printer->arena, (void *)printer->stack, printer->depth, sizeof *entry);
    for (unsigned slot = 0; entry && slot < printer->depth; slot++)
        if (entry[slot] != printer->stack[slot])
            entry[slot] = SAY(printer, entry[slot]->first, "%s | %s", phrase_text(entry[slot]),
                              phrase_text(printer->stack[slot]));
}

static void print_block(struct printer *printer, const struct block *block, struct state *state)
{
    struct flow *flow = printer->flow;
    struct phrase **entry = printer->entries[block - flow->blocks];
    state_copy(flow, state, &block->entry);
    for (printer->depth = 0; printer->depth < state->depth; printer->depth++)
        printer->stack[printer->depth] = entry ? entry[printer->depth] : SAY(printer, block->first, "_");
    for (printer->index = block->first; printer->index < block->end; printer->index++) {
        const struct insn *insn = &flow->insns[printer->index];
        state_step(flow, state, printer->index);
        struct phrase *result = print_insn(printer, insn, state);
        if (printer->depth < state->depth)
            printer->prints.made[printer->index] = insn->op == OP_NEW
                                                       ? type_of_class_constant(flow->types, (unsigned)insn->operand)
                                                       : state_stack(flow, state)[printer->depth].type;
        while (printer->depth < state->depth)
            printer->stack[printer->depth++] = result;
    }
    for (size_t i = 0; i < block->successors.count; i++)
        hand_on(printer, block->successors.items[i]);
}

void print_code(struct printer *printer)
{
    struct flow *flow = printer->flow;
    struct arena *arena = printer->arena;
    printer->prints = (struct prints){
        ARENA_NEW(arena, struct slice, flow->insn_count), ARENA_NEW(arena, struct slice *, flow->insn_count),
        ARENA_NEW(arena, vtype, flow->insn_count), code_local_variables(&flow->code, &flow->file->pool, arena)};
    printer->others = ARENA_NEW(arena, struct slice, flow->insn_count);
    printer->is_getter = ARENA_NEW(arena, bool, flow->insn_count);
    printer->entries = ARENA_NEW(arena, struct phrase **, flow->block_count);
    printer->stack = ARENA_NEW(arena, struct phrase *, flow->code.max_stack + 1);
    struct state state = state_new(flow);
    for (size_t i = 0; i < flow->block_count; i++)
        if (flow->blocks[i].entry.slots)
            print_block(printer, &flow->blocks[i], &state);
}

struct prints prints_make(struct class_weaver *weaver, struct flow *flow)
{
    struct printer printer = {weaver, flow, .arena = flow->arena};
    print_code(&printer);
    return printer.prints;
}
