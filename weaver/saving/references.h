/* What a class's table refers to outside itself: static fields, classes and generated state classes. A shrinker may
 * rename those, and a module may hide them. So the table has their numbers, and the class gets a method for them:
 *
 *     private static Object $frames(int number)     the field's value, the class, or a new state
 *
 * Every function here may unwind. */
#ifndef WEFT_WEAVER_SAVING_REFERENCES_H
#define WEFT_WEAVER_SAVING_REFERENCES_H

#include "analysis/survey/survey.h"
#include "flow/flow.h"
#include "weaver/state/state_use.h"

struct reference {
    struct insn insn;        /* what pushes it */
    struct slice name;       /* a static field's, after its class and a dot; or empty */
    struct state_use *state; /* if the instruction is a new */
};

/* Those of one class, in the class arena. Start it with only the survey set. */
struct references {
    struct survey *survey;
    LIST(struct reference) all;
};

enum { NO_REFERENCE = -1 };

/* The static field that the value was read from, or NO_REFERENCE if it was not, or if a copy of it is as good. */
int reference_to_static(struct references *references, const struct flow *flow, struct value value);

/* Takes a class, a dot and a field. */
bool references_have_static(const struct references *references, struct slice name);

/* Adds the static field at this pool index, for the saves of an earlier release. */
void references_keep_static(struct references *references, unsigned field);

unsigned reference_to_class(struct references *references, struct insn ldc);
unsigned reference_to_state(struct references *references, struct state_use *state);

/* Adds the method, if there are any. */
void references_attach(const struct references *references, struct type_table *types);

#endif
