/* Finds each value that today's code needs among those that a save holds, by name. All of it may unwind. */
#ifndef WEFT_WEAVER_CARRY_VALUES_H
#define WEFT_WEAVER_CARRY_VALUES_H

#include "weaver/carry/check.h"

/* For two pauses, or for what two lambdas capture. It gives the first fault, or the first after the new value that
 * `after` names. */
struct fault values_fit(const struct check *check, const struct lineage *lineage, const struct mark *old,
                        const struct mark *new, struct slice after);

/* For two pauses: whether the static tables that both know have the same initialisers. */
struct fault tables_fit(const struct mark *old, const struct mark *new);

/* Whether each constant at a new pause is so without a new assignment, which a save has not run. */
struct fault constants_fit(const struct alignment *alignment, const struct mark *new);

/* The old value that a new one is. False if the save has none. */
bool value_source(const struct mark *old, const struct held *wanted, struct held *source);

#endif
