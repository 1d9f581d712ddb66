/* What the two halves of prints.h share: print_code.c walks the code, and print_members.c has what names a member or a
 * class. A function that prints an instruction takes its operands, and returns what it pushes. All of it may unwind. */
#ifndef WEFT_WEAVER_DESCRIBE_PRINTER_H
#define WEFT_WEAVER_DESCRIBE_PRINTER_H

#include "weaver/describe/phrases.h"
#include "weaver/describe/prints.h"

struct printer {
    struct class_weaver *weaver;
    struct flow *flow;
    struct arena *arena;
    struct prints prints;
    unsigned nesting;
    struct slice *others;     /* by instruction: what a lambda's print shows beside its events */
    bool *is_getter;          /* by instruction */
    struct phrase ***entries; /* by block: the operand stack on entry */
    struct phrase **stack;    /* by slot; both of a long's have it */
    struct slice hidden;      /* the last object that went into a variable of the compiler's */
    unsigned depth;
    uint32_t index;
};

#define SAY(printer, first, ...) phrase_new((printer)->arena, PHRASE_OTHER, (first), __VA_ARGS__)

static inline struct phrase *pop(struct printer *printer, char type)
{
    printer->depth -= type == 'J' || type == 'D' ? 2 : 1;
    return printer->stack[printer->depth];
}

static inline void add_event(struct printer *printer, struct phrase *phrase)
{
    printer->prints.events[printer->index] = slice_of(phrase_text(phrase));
}

void print_code(struct printer *printer);

struct phrase *print_field_access(struct printer *printer, const struct insn *insn);
struct phrase *print_invoke(struct printer *printer, const struct insn *insn);
struct phrase *print_dynamic(struct printer *printer, const struct insn *insn);
struct phrase *print_new(struct printer *printer, const struct insn *insn);

#endif
