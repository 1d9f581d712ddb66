/* Finds the arrays and string builders that an unfinished expression is still filling, as in asList(a(), b()) and in
 * Java 8's "x" + a() + b(). Nothing else can reach them, so a clone needs its own. */
#ifndef WEFT_WEAVER_SAVING_TEMPORARIES_H
#define WEFT_WEAVER_SAVING_TEMPORARIES_H

#include "analysis/classfile/debug_tables.h"
#include "flow/flow.h"

/* One serves one method. Start it with only the first two set. */
struct temporaries {
    struct flow *flow;
    const struct local_variables *declared;
    struct temporary *made_by; /* by instruction; null until it is needed */
};

/* 0 unless the value is such an object at this instruction. Otherwise 1, plus the levels of arrays within it that the
 * same expression made. May unwind. */
unsigned temporary_depth(struct temporaries *temporaries, struct value value, uint32_t index);

#endif
