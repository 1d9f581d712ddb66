/* The instruction set, expanded from opcodes.def. */
#ifndef WEFT_ANALYSIS_CLASSFILE_OPCODES_H
#define WEFT_ANALYSIS_CLASSFILE_OPCODES_H

#include <stdbool.h>
#include <stdint.h>

enum opcode {
#define OP(name, code, operands, pops, pushes, control) OP_##name = (code),
#include "analysis/classfile/opcodes.def"
#undef OP
    OPCODE_COUNT
};

/* What follows the opcode. */
enum operands {
    OPERANDS_NONE,
    OPERANDS_BYTE,       /* s1 */
    OPERANDS_SHORT,      /* s2 */
    OPERANDS_CONSTANT8,  /* u1 pool index */
    OPERANDS_CONSTANT,   /* u2 pool index */
    OPERANDS_CALL,       /* u2 pool index, u1 argument slots, 0 */
    OPERANDS_DIMENSIONS, /* u2 pool index, u1 dimensions */
    OPERANDS_LOCAL,      /* u1 slot */
    OPERANDS_INCREMENT,  /* u1 slot, s1 amount */
    OPERANDS_TARGET,     /* s2 distance */
    OPERANDS_FAR_TARGET, /* s4 distance */
    OPERANDS_SWITCH,     /* padding, then a table */
    OPERANDS_WIDE,       /* a LOCAL or INCREMENT instruction with two-byte operands */
};

/* Where control goes. THROWS is NEXT for an instruction that can throw in a correct program. */
enum control {
    CONTROL_NEXT,
    CONTROL_THROWS,
    CONTROL_BRANCH,
    CONTROL_JUMP,
    CONTROL_SWITCH,
    CONTROL_RETURN,
    CONTROL_THROW,
};

struct opcode_info {
    char pops[4], pushes[2];
    uint8_t operands, control;
};

extern const struct opcode_info OPCODES[OPCODE_COUNT];

static inline bool opcode_falls_through(enum opcode op)
{
    return OPCODES[op].control <= CONTROL_BRANCH;
}

static inline bool opcode_has_target(enum opcode op)
{
    return OPCODES[op].control == CONTROL_BRANCH || OPCODES[op].control == CONTROL_JUMP;
}

/* Any invoke but invokedynamic. */
static inline bool opcode_is_call(enum opcode op)
{
    return op >= OP_INVOKEVIRTUAL && op <= OP_INVOKEINTERFACE;
}

/* These three expect the forms that insn_read() gives, with the slot as an operand. */
static inline bool opcode_is_load(enum opcode op)
{
    return op >= OP_ILOAD && op <= OP_ALOAD;
}

static inline bool opcode_is_store(enum opcode op)
{
    return op >= OP_ISTORE && op <= OP_ASTORE;
}

static inline unsigned opcode_local_slots(enum opcode op)
{
    return op == OP_LLOAD || op == OP_DLOAD || op == OP_LSTORE || op == OP_DSTORE ? 2 : 1;
}

#endif
