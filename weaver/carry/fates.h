/* Decides what becomes of each recorded pause, lambda and anonymous class.
 *
 * A mark goes where the same one of the next version that has it has gone, and only then is it compared with today's
 * code. So small edits may add up, a text may be used again, and a line that maps one version's pause serves the older
 * ones. */
#ifndef WEFT_WEAVER_CARRY_FATES_H
#define WEFT_WEAVER_CARRY_FATES_H

#include "weaver/carry/check.h"

/* Gives every lineage that is not ignored its pasts and their fates. May unwind. */
void fates_decide(struct check *check);

#endif
