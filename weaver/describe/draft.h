/* One method's part of a description, before it is known which of its pauses can be saved. It lives in the class arena,
 * and all of it may unwind. */
#ifndef WEFT_WEAVER_DESCRIBE_DRAFT_H
#define WEFT_WEAVER_DESCRIBE_DRAFT_H

#include "weaver/describe/holdings.h"

enum line_kind { LINE_EVENT, LINE_PAUSE, LINE_LAMBDA, LINE_ANONYMOUS };

struct draft_line {
    enum line_kind kind;
    struct slice text;  /* a lambda has its print here until its target is known */
    struct slice guard; /* an event's */
    unsigned source_line;
    unsigned operand; /* the instruction's */
    bool is_exact;    /* a pause's call is not virtual */
    bool counts;      /* it goes into the description */
    LIST(struct misfit) misfits;
};

struct draft {
    struct member method;
    size_t surveyed;
    struct code_hashes hashes;
    LIST(struct draft_line) lines;
    bool can_be_saved;
};

/* The plan is null for a method that does not pause. */
struct draft draft_make(struct class_weaver *weaver, struct flow *flow, const struct plan *plan,
                        const struct tabled_method *tabled);

/* Appends the lines that count, if there is any but an event. Needs the lambdas' targets. */
void draft_write(struct class_weaver *weaver, struct draft *draft, struct buffer *out);

#endif
