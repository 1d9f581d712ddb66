/* Finds where a pause is in a newer version. It must have the same callee and the same way out of any try statement,
 * and no event that both versions have may have changed sides of it. All of it may unwind. */
#ifndef WEFT_WEAVER_CARRY_PLACES_H
#define WEFT_WEAVER_CARRY_PLACES_H

#include "weaver/carry/alignment.h"
#include "weaver/carry/check.h"

/* The fault's target is the place, even if the kind is FAULT_NONE. */
struct fault place_find(const struct alignment *alignment, const struct mark *pause);

/* The same for a given event of the new version. */
struct fault place_at(const struct alignment *alignment, const struct mark *pause, uint32_t event);

bool have_same_callee(const struct mark *a, const struct mark *b);

/* Whether two pauses are on the same kind of way out, whatever constants those return. */
bool have_like_exits(const struct mark *a, const struct mark *b);

#endif
