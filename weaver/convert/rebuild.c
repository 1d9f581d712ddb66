#include "weaver/convert/rebuild.h"

#include "analysis/classfile/debug_tables.h"
#include "weaver/assemble/reassemble.h"

static unsigned new_offset(const struct assembler *out, const struct flow *flow, unsigned offset)
{
    while (offset < flow->code.bytes.size && flow->insn_at[offset] == 0)
        offset++;
    return label_offset(out, offset < flow->code.bytes.size ? flow->insn_at[offset] - 1 : (label)flow->insn_count);
}

/* Kilim keeps no other attribute of the code that speaks of offsets. */
static struct attributes move_variables(const struct assembler *out, const struct flow *flow)
{
    struct attributes tables = {0};
    for (size_t i = 0; i < flow->code.attributes.count; i++) {
        struct attribute table = flow->code.attributes.items[i];
        struct slice name = pool_utf8(out->pool, table.name);
        if (!slice_equals(name, SLICE("LocalVariableTable")) && !slice_equals(name, SLICE("LocalVariableTypeTable")))
            continue;
        struct local_variables old = local_variables_read(&table, flow->arena);
        struct local_variables moved = {0};
        for (size_t j = 0; j < old.count; j++) {
            struct local_variable variable = old.items[j];
            variable.start = new_offset(out, flow, variable.start);
            variable.end = new_offset(out, flow, variable.end);
            if (variable.start < variable.end && variable.slot < out->max_locals)
                *LIST_ADD(flow->arena, moved) = variable;
        }
        table.bytes = local_variables_write(&moved, flow->arena);
        *LIST_ADD(flow->arena, tables) = table;
    }
    return tables;
}

static struct frame frame_of(const struct flow *flow, const struct state *state, unsigned offset)
{
    unsigned local_count = flow->code.max_locals;
    vtype *types = ARENA_NEW(flow->arena, vtype, local_count + state->depth);
    for (unsigned slot = 0; slot < local_count + state->depth; slot++) {
        vtype type = state->slots[slot].type;
        bool is_new = type_tag(type) == TYPE_UNINITIALISED;
        types[slot] = is_new ? type_make(TYPE_UNINITIALISED, flow->insns[type_number(type)].offset) : type;
    }
    while (local_count > 0 && types[local_count - 1] == TYPE_TOP &&
           (local_count == 1 || type_slots(types[local_count - 2]) == 1))
        local_count--;
    return (struct frame){offset, local_count, state->depth, types, types + flow->code.max_locals};
}

static bool *find_jump_targets(const struct flow *flow)
{
    bool *is_target = ARENA_NEW(flow->arena, bool, flow->block_count);
    for (const struct block *block = flow->blocks; block < flow->blocks + flow->block_count; block++) {
        bool falls = opcode_falls_through(flow->insns[block->end - 1].op);
        for (size_t i = 0; i + falls < block->successors.count; i++)
            is_target[block->successors.items[i]] = true;
    }
    for (size_t i = 0; i < flow->handlers.count; i++)
        is_target[flow->block_of[flow->handlers.items[i].target]] = true;
    return is_target;
}

/* Analyses the method as if its class were too old for frames, and adds what that finds to `tables`. */
static void infer_frames(struct unweaver *unweaver, const struct member *method, struct attributes *tables)
{
    struct class_file frameless = *unweaver->file;
    frameless.major_version = VERSION_FRAMES - 1;
    struct flow flow;
    flow_analyse(&flow, unweaver->hierarchy, &unweaver->types, &frameless, method);
    const bool *is_target = find_jump_targets(&flow);
    LIST(struct frame) frames = {0};
    for (size_t i = 0; i < flow.block_count; i++) {
        const struct block *block = &flow.blocks[i];
        if (!block->entry.slots)
            flow_fail(&flow, "jumps into the code that Kilim added, so it cannot be converted");
        if (is_target[i])
            *LIST_ADD(flow.arena, frames) = frame_of(&flow, &block->entry, flow.insns[block->first].offset);
    }
    struct frame initial = frame_of(&flow, &flow.initial, 0);
    if (frames.count > 0)
        attributes_add(tables, &unweaver->file->pool, SLICE("StackMapTable"),
                       stack_map_write(&unweaver->types, flow.arena, &initial, frames.items, frames.count));
}

void rebuild_code(struct unweaver *unweaver, const struct flow *flow, struct member *method)
{
    struct assembler out;
    assembler_init(&out, &unweaver->types);
    out.max_stack = flow->code.max_stack;
    out.max_locals = flow->code.max_locals;
    do {
        assembler_restart(&out);
        labels_new(&out, flow->insn_count + 1);
        emit_flow(&out, flow);
    } while (!assembler_resolve(&out));

    struct attribute *code = attributes_find(&method->attributes, out.pool, SLICE("Code"));
    struct attributes tables = move_variables(&out, flow);
    code->bytes = assembler_finish(&out, method, TYPE_TOP, &tables);
    if (unweaver->file->major_version > VERSION_FRAMES) {
        infer_frames(unweaver, method, &tables);
        code->bytes = assembler_finish(&out, method, TYPE_TOP, &tables);
    }
}
