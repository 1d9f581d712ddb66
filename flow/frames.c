/* Reads the compiler's StackMapTable (JVMS 4.7.4), expanding each frame in full. */
#include "flow/flow.h"
#include "flow/frame_kinds.h"

struct frame_reader {
    struct flow *flow;
    struct reader in;
    vtype *locals;
    unsigned local_count;
};

static vtype read_type(struct frame_reader *reader)
{
    struct flow *flow = reader->flow;
    unsigned tag = read_u1(&reader->in);
    if (tag == TYPE_OBJECT)
        return type_of_class_constant(flow->types, read_u2(&reader->in));
    if (tag < TYPE_OBJECT)
        return tag;
    uint32_t index = tag == TYPE_UNINITIALISED ? flow_insn_at(flow, read_u2(&reader->in)) : UINT32_MAX;
    if (index >= flow->insn_count || flow->insns[index].op != OP_NEW)
        flow_fail(flow, "has a malformed type in a stack map frame");
    return type_make(TYPE_UNINITIALISED, index);
}

/* Appends `count` types to `slots`, and returns the new number of slots. */
static unsigned read_types(struct frame_reader *reader, unsigned count, vtype *slots, unsigned used, unsigned room)
{
    for (; count > 0; count--) {
        vtype type = read_type(reader);
        if (used + type_slots(type) > room)
            flow_fail(reader->flow, "has a stack map frame that is larger than the method allows");
        slots[used++] = type;
        if (type_slots(type) == 2)
            slots[used++] = TYPE_TOP;
    }
    return used;
}

static void read_locals(struct frame_reader *reader, unsigned kept, unsigned count)
{
    struct flow *flow = reader->flow;
    unsigned room = kept + count * 2 < flow->code.max_locals ? kept + count * 2 : flow->code.max_locals;
    flow_spend(flow, 0, room);
    vtype *locals = arena_alloc_raw(flow->arena, room, sizeof *locals);
    memcpy(locals, reader->locals, kept * sizeof *locals);
    reader->locals = locals;
    reader->local_count = read_types(reader, count, locals, kept, room);
}

static void chop_locals(struct frame_reader *reader, unsigned count)
{
    for (; count > 0; count--) {
        unsigned left = reader->local_count;
        if (left == 0)
            flow_fail(reader->flow, "has a stack map frame that drops locals that are not there");
        reader->local_count -= left >= 2 ? type_slots(reader->locals[left - 2]) : 1;
    }
}

/* Returns the offset's distance from the last frame's. */
static unsigned read_frame(struct frame_reader *reader, struct declared_frame *frame)
{
    struct flow *flow = reader->flow;
    unsigned kind = read_u1(&reader->in);
    if (kind >= FRAME_RESERVED && kind < FRAME_ONE_ITEM_EXTENDED)
        flow_fail(flow, "has a stack map frame of the unknown kind %u", kind);
    unsigned delta = kind < FRAME_RESERVED ? kind % FRAME_ONE_ITEM : read_u2(&reader->in);
    unsigned stack_count = kind >= FRAME_ONE_ITEM && kind <= FRAME_ONE_ITEM_EXTENDED;
    if (kind == FRAME_FULL) {
        read_locals(reader, 0, read_u2(&reader->in));
        stack_count = read_u2(&reader->in);
    } else if (kind > FRAME_SAME_EXTENDED) {
        read_locals(reader, reader->local_count, kind - FRAME_SAME_EXTENDED);
    } else if (kind > FRAME_ONE_ITEM_EXTENDED) {
        chop_locals(reader, FRAME_SAME_EXTENDED - kind);
    }
    vtype *stack = arena_alloc_raw(flow->arena, (size_t)stack_count * 2, sizeof *stack);
    frame->depth = read_types(reader, stack_count, stack, 0, flow->code.max_stack);
    frame->stack = stack;
    frame->locals = reader->locals;
    frame->local_count = reader->local_count;
    return delta;
}

static bool has_jumps(const struct flow *flow)
{
    for (size_t i = 0; i + 1 < flow->insn_count; i++)
        if (OPCODES[flow->insns[i].op].control > CONTROL_THROWS)
            return true;
    return flow->handlers.count > 0 || OPCODES[flow->insns[flow->insn_count - 1].op].control < CONTROL_RETURN;
}

void flow_read_frames(struct flow *flow)
{
    const struct attribute *table = attributes_find(&flow->code.attributes, &flow->file->pool, SLICE("StackMapTable"));
    unsigned version = flow->file->major_version;
    flow->has_frames = version > VERSION_FRAMES ||
                       (version == VERSION_FRAMES && !flow->has_subroutines && (table || !has_jumps(flow)));
    if (!flow->has_frames || !table)
        return;

    struct frame_reader reader = {flow, attribute_reader(table, flow->job),
                                  ARENA_NEW(flow->arena, vtype, flow->parameter_slots), flow->parameter_slots};
    for (unsigned slot = 0; slot < flow->parameter_slots; slot++)
        reader.locals[slot] = flow->initial.slots[slot].type;
    int64_t offset = -1;
    for (unsigned count = read_u2(&reader.in); count > 0; count--) {
        struct declared_frame frame;
        offset += read_frame(&reader, &frame) + 1;
        frame.insn = flow_insn_at(flow, offset);
        if (frame.insn == flow->insn_count)
            flow_fail(flow, "has a stack map frame past the end of its code");
        *LIST_ADD(flow->arena, flow->frames) = frame;
    }
}
