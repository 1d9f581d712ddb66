#include "analysis/classfile/code.h"

const struct opcode_info OPCODES[OPCODE_COUNT] = {
#define OP(name, code, operands, pops, pushes, control) {pops, pushes, OPERANDS_##operands, CONTROL_##control},
#include "analysis/classfile/opcodes.def"
#undef OP
};

bool code_read(struct code *code, const struct class_file *file, const struct member *method, struct arena *arena)
{
    const struct attribute *attribute = attributes_find(&method->attributes, &file->pool, SLICE("Code"));
    if (!attribute)
        return false;
    struct reader reader = attribute_reader(attribute, file->job);
    code->max_stack = read_u2(&reader);
    code->max_locals = read_u2(&reader);
    code->bytes = read_slice(&reader, read_u4(&reader));
    if (code->bytes.size == 0 || code->bytes.size > MAX_CODE_SIZE)
        job_fail(file->job, "a method's code is %zu bytes long, which is illegal", code->bytes.size);
    code->handlers = read_slice(&reader, (size_t)read_u2(&reader) * 8);
    attributes_read(&code->attributes, &reader, arena);
    return true;
}

static void skip_switch(struct reader *reader, struct insn *insn)
{
    reader_take(reader, -reader->at & 3);
    insn->operand = (int32_t)reader->at;
    read_u4(reader);
    int64_t first = (int32_t)read_u4(reader);
    int64_t words = insn->op == OP_TABLESWITCH ? (int32_t)read_u4(reader) - first + 1 : first * 2;
    if (words < 0 || words > MAX_CODE_SIZE)
        job_fail(reader->job, "the switch at offset %u has an illegal size", insn->offset);
    reader_take(reader, (size_t)words * 4);
}

static void read_wide(struct reader *reader, struct insn *insn)
{
    insn->op = (uint8_t)read_u1(reader);
    insn->operand = (int32_t)read_u2(reader);
    if (insn->op == OP_IINC)
        insn->extra = (int16_t)read_u2(reader);
    else if (insn->op >= OPCODE_COUNT || OPCODES[insn->op].operands != OPERANDS_LOCAL)
        job_fail(reader->job, "the instruction at offset %u has no wide form", insn->offset);
}

/* For iload_0 and its kind, where each type has four opcodes. */
static void unfold_slot(struct insn *insn, enum opcode first_short, enum opcode first_long)
{
    insn->operand = (int32_t)((insn->op - first_short) % 4);
    insn->op = (uint8_t)(first_long + (insn->op - first_short) / 4);
}

struct insn insn_read(struct reader *reader)
{
    struct insn insn = {.offset = (uint16_t)reader->at};
    insn.op = (uint8_t)read_u1(reader);
    if (insn.op >= OPCODE_COUNT)
        job_fail(reader->job, "unknown opcode %u at offset %u", insn.op, insn.offset);
    switch ((enum operands)OPCODES[insn.op].operands) {
    case OPERANDS_NONE:
        if (insn.op >= OP_ILOAD_0 && insn.op <= OP_ALOAD_3)
            unfold_slot(&insn, OP_ILOAD_0, OP_ILOAD);
        else if (insn.op >= OP_ISTORE_0 && insn.op <= OP_ASTORE_3)
            unfold_slot(&insn, OP_ISTORE_0, OP_ISTORE);
        break;
    case OPERANDS_BYTE:
        insn.operand = (int32_t)(read_u1(reader) ^ 0x80) - 0x80;
        break;
    case OPERANDS_SHORT:
        insn.operand = (int16_t)read_u2(reader);
        break;
    case OPERANDS_CONSTANT8:
    case OPERANDS_LOCAL:
        insn.operand = (int32_t)read_u1(reader);
        break;
    case OPERANDS_CONSTANT:
        insn.op = insn.op == OP_LDC_W ? OP_LDC : insn.op;
        insn.operand = (int32_t)read_u2(reader);
        break;
    case OPERANDS_CALL:
        insn.operand = (int32_t)read_u2(reader);
        insn.extra = (int16_t)(read_u2(reader) >> 8);
        break;
    case OPERANDS_DIMENSIONS:
        insn.operand = (int32_t)read_u2(reader);
        insn.extra = (int16_t)read_u1(reader);
        break;
    case OPERANDS_INCREMENT:
        insn.operand = (int32_t)read_u1(reader);
        insn.extra = (int16_t)((int)(read_u1(reader) ^ 0x80) - 0x80);
        break;
    case OPERANDS_TARGET:
        insn.operand = insn.offset + (int16_t)read_u2(reader);
        break;
    case OPERANDS_FAR_TARGET:
        insn.op = insn.op == OP_GOTO_W ? OP_GOTO : OP_JSR;
        insn.operand = (int32_t)(insn.offset + read_u4(reader));
        break;
    case OPERANDS_SWITCH:
        skip_switch(reader, &insn);
        break;
    case OPERANDS_WIDE:
        read_wide(reader, &insn);
        break;
    }
    return insn;
}

unsigned code_line_at(const struct code *code, const struct pool *pool, unsigned offset)
{
    unsigned line = 0;
    unsigned best = 0;
    for (size_t i = 0; i < code->attributes.count; i++) {
        if (!slice_equals(pool_utf8(pool, code->attributes.items[i].name), SLICE("LineNumberTable")))
            continue;
        struct reader reader = attribute_reader(&code->attributes.items[i], pool->job);
        for (unsigned count = read_u2(&reader); count > 0; count--) {
            const uint8_t *entry = reader_take(&reader, 4);
            if (load_u2(entry) == offset)
                return load_u2(entry + 2);
            if (load_u2(entry) < offset && load_u2(entry) >= best) {
                best = load_u2(entry);
                line = load_u2(entry + 2);
            }
        }
    }
    return line;
}
