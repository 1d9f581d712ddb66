/* A method's Code attribute (JVMS 4.7.3), and its instructions one at a time. Malformed code unwinds. */
#ifndef WEFT_ANALYSIS_CLASSFILE_CODE_H
#define WEFT_ANALYSIS_CLASSFILE_CODE_H

#include "analysis/classfile/class_file.h"
#include "analysis/classfile/opcodes.h"

enum { MAX_CODE_SIZE = 65535 };

struct code {
    unsigned max_stack, max_locals;
    struct slice bytes;
    struct slice handlers; /* eight bytes each */
    struct attributes attributes;
};

/* An instruction with its short and wide forms folded: iload_0 and "wide iload 0" are both OP_ILOAD with operand 0,
 * goto_w is OP_GOTO, jsr_w is OP_JSR and ldc_w is OP_LDC. */
struct insn {
    uint8_t op;
    bool starts_line;
    uint16_t offset; /* in the code that was read */
    uint16_t line;   /* 0 if unknown */
    int16_t extra;   /* iinc's amount, a call's argument slots, an array's dimensions */
    int32_t operand; /* a number, a pool index, a slot, a target's offset, or where a switch's table starts */
};

/* False if the method has no code. The attribute list goes in `arena`. */
bool code_read(struct code *code, const struct class_file *file, const struct member *method, struct arena *arena);

static inline struct reader code_reader(const struct code *code, struct job *job)
{
    return (struct reader){.job = job, .what = "a method's code", .bytes = code->bytes};
}

/* Reads the instruction at the reader's position. It leaves the line unknown. */
struct insn insn_read(struct reader *reader);

/* The source line of the instruction at `offset`, or 0. */
unsigned code_line_at(const struct code *code, const struct pool *pool, unsigned offset);

#endif
