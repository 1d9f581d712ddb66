/* Answers from the lines that people have added to a record. Nothing here unwinds. */
#ifndef WEFT_WEAVER_CARRY_ORDERS_H
#define WEFT_WEAVER_CARRY_ORDERS_H

#include "weaver/carry/check.h"

/* "prepare" for the body of a lambda in that method. Any other name stays. */
struct slice enclosing_name(struct slice name);

static inline bool is_compilers_name(struct slice name)
{
    return enclosing_name(name).at != name.at;
}

bool orders_ignore(const struct chapter *chapter, struct slice name);

/* Whether an order of this kind has the version, or one pause of it if `pause` is not null. */
bool orders_have_version(const struct chapter *chapter, enum order_kind kind, struct slice name,
                         const struct version *version, const struct mark *pause);

bool orders_retire_lambda(const struct chapter *chapter, struct slice name);

/* The new name of a method or a lambda, or nothing. */
struct slice orders_new_name(const struct chapter *chapter, struct slice name);

/* Whether an order about variables is for the method, under any name that it has had. */
bool order_is_for(const struct order *order, const struct lineage *lineage);

/* Whether a line says that carryOver() sees to it, or the class's own carryOver() names it. */
bool orders_leave_variable(const struct check *check, const struct lineage *lineage, struct slice variable);
bool orders_leave_pause(const struct check *check, const struct past *past, const struct mark *pause);

#endif
