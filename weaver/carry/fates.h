/* Decides what becomes of each recorded pause, lambda and anonymous class.
 *
 * A version is compared with today's code. Unless that has the very same mark in a place that fits, the mark is
 * followed through the later versions: so small edits may add up, and a line that maps one version's pause serves the
 * older ones too. */
#ifndef WEFT_WEAVER_CARRY_FATES_H
#define WEFT_WEAVER_CARRY_FATES_H

#include "weaver/carry/check.h"

/* Gives every lineage that is not ignored its pasts and their fates. May unwind. */
void fates_decide(struct check *check);

#endif
