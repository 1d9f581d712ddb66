/* A state class, where a paused method's values wait, as one class refers to it. Its shape names it: kilim/S_O2I.
 * Every function here may unwind. */
#ifndef WEFT_WEAVER_STATE_STATE_USE_H
#define WEFT_WEAVER_STATE_STATE_USE_H

#include "weaver/plan/shape.h"

struct state_use {
    struct shape shape;
    struct slice name;
    unsigned field_count, slot_count;
    unsigned class_index, save_index, *field_indexes; /* in the pool; 0 until needed */
};

/* The field that says which call the method stopped at. */
extern const struct member_ref STATE_PC;

/* A use of the class in package kilim. It keeps nothing of `shape`. */
struct state_use state_use_of(struct arena *arena, const struct shape *shape);

/* The save method takes the fiber, the call's number and each field in turn. A class with too many fields has none. */
bool state_has_save_method(const struct state_use *use);

struct member_ref state_field_ref(struct pool *pool, const struct state_use *use, unsigned field);
struct member_ref state_save_ref(struct pool *pool, const struct state_use *use);
struct member_ref state_old_save_ref(struct pool *pool, const struct state_use *use);
struct member_ref state_claim_ref(struct pool *pool, const struct state_use *use);

/* Pool indexes, made on first use. */
unsigned state_class_index(struct pool *pool, struct state_use *use);
unsigned state_field_index(struct pool *pool, struct state_use *use, unsigned field);
unsigned state_save_index(struct pool *pool, struct state_use *use);
unsigned state_claim_index(struct pool *pool, const struct state_use *use);
unsigned state_constructor_index(struct pool *pool, const struct state_use *use);

#endif
