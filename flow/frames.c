/* Takes the compiler's frames from the StackMapTable, with offsets replaced by instruction indexes. */
#include "analysis/classfile/stack_map.h"
#include "flow/passes.h"

/* The same types, in which an uninitialised one holds the index of its new. Most frames have none to change. */
static const vtype *with_indexes(struct flow *flow, const vtype *types, unsigned count)
{
    vtype *copy = NULL;
    for (unsigned i = 0; i < count; i++) {
        if (type_tag(types[i]) != TYPE_UNINITIALISED)
            continue;
        uint32_t index = flow_insn_at(flow, type_number(types[i]));
        if (index == flow->insn_count || flow->insns[index].op != OP_NEW)
            flow_fail(flow, "has a malformed type in a stack map frame");
        copy = copy ? copy : arena_copy(flow->arena, types, count, sizeof *types);
        copy[i] = type_make(TYPE_UNINITIALISED, index);
    }
    return copy ? copy : types;
}

static bool has_jumps(const struct flow *flow)
{
    for (size_t i = 0; i + 1 < flow->insn_count; i++)
        if (OPCODES[flow->insns[i].op].control > CONTROL_THROWS)
            return true;
    return flow->handlers.count > 0 || OPCODES[flow->insns[flow->insn_count - 1].op].control < CONTROL_RETURN;
}

static const struct attribute *find_table(const struct flow *flow)
{
    return attributes_find(&flow->code.attributes, &flow->file->pool, SLICE("StackMapTable"));
}

bool flow_has_frames(const struct flow *flow)
{
    unsigned version = flow->file->major_version;
    return version > VERSION_FRAMES ||
           (version == VERSION_FRAMES && !flow->has_subroutines && (find_table(flow) || !has_jumps(flow)));
}

void flow_read_frames(struct flow *flow)
{
    const struct attribute *table = find_table(flow);
    flow->has_frames = flow_has_frames(flow);
    if (!flow->has_frames || !table)
        return;

    vtype *parameters = ARENA_NEW(flow->arena, vtype, flow->parameter_slots);
    for (unsigned slot = 0; slot < flow->parameter_slots; slot++)
        parameters[slot] = flow->initial.slots[slot].type;
    struct stack_map_reader reader = {
        .types = flow->types,
        .arena = flow->arena,
        .in = attribute_reader(table, flow->job),
        .max_locals = flow->code.max_locals,
        .max_stack = flow->code.max_stack,
        .frame = {.locals = parameters, .local_count = flow->parameter_slots},
    };
    while (stack_map_next(&reader)) {
        const struct frame *read = &reader.frame;
        flow_spend(flow, 0, read->local_count);
        struct declared_frame frame = {flow_insn_at(flow, read->offset),
                                       with_indexes(flow, read->locals, read->local_count),
                                       with_indexes(flow, read->stack, read->depth), read->local_count, read->depth};
        if (frame.insn == flow->insn_count)
            flow_fail(flow, "has a stack map frame past the end of its code");
        *LIST_ADD(flow->arena, flow->frames) = frame;
    }
    if (reader.fault)
        flow_fail(flow, "has %s", reader.fault);
}
