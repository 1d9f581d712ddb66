/* Finds the objects that an unfinished expression has made and that nothing else can reach, as the array in
 * asList(a(), b()), the builder in Java 8's "x" + a() + b(), and the joiner in new StringJoiner(",").add(a()).
 * A clone needs its own. It also finds what such an array, or a lambda, was made from, and what a loop's
 * element was taken from. */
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

/* An element that an array's initialiser stores, or a value that a lambda captures. */
struct ingredient {
    struct value value;
    uint32_t insn; /* that puts it in */
    const struct ingredient *next;
};

/* 0 unless the value is such an object at this instruction. Otherwise 1, plus the levels of elements within it that the
 * same expression made. May unwind. */
unsigned temporary_depth(struct temporaries *temporaries, struct value value, uint32_t index);

enum pick { PICK_NOTHING, PICK_STEP, PICK_ELEMENT };

/* If the value is an element of an array, an iterator or an entry, or is a view, an iterator or a cast, replaces it by
 * what it was taken from. May unwind. */
enum pick step_to_container(struct temporaries *temporaries, struct value *value);

/* Null if there are none. May unwind. */
const struct ingredient *ingredients_of(struct temporaries *temporaries, struct value value);

#endif
