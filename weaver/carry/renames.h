/* Follows methods and variables to the names that they have today. All of it may unwind. */
#ifndef WEFT_WEAVER_CARRY_RENAMES_H
#define WEFT_WEAVER_CARRY_RENAMES_H

#include "weaver/carry/check.h"

/* Makes the lineages, and finds what each method has become, but for the lambdas whose bodies have changed. A method
 * that has gone is the one that a line says, or one that has had the same code, or the only new one of its name. */
void renames_follow_methods(struct check *check);

/* Makes `lineage` go on as the recorded or present method with this word, if there is one. */
void renames_link(const struct check *check, struct lineage *lineage, struct slice word);

/* The version as it would read if it had today's names. `today` is what it will be compared with. */
struct version renames_apply(struct check *check, const struct lineage *lineage, const struct version *version,
                             const struct version *today);

/* Whether the class of a pause's callee still declares it. */
bool callee_exists(const struct check *check, struct slice word);

#endif
