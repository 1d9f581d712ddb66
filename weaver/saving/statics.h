/* Finds the static fields that a pausing call's values may have come from. The runtime compares the objects, so a field
 * too many does no harm: where paths meet, as in (c ? A : B).add(ask()), each of them is followed. */
#ifndef WEFT_WEAVER_SAVING_STATICS_H
#define WEFT_WEAVER_SAVING_STATICS_H

#include "weaver/plan/plan.h"
#include "weaver/saving/references.h"
#include "weaver/saving/table_bits.h"
#include "weaver/saving/temporaries.h"

/* Null if the method reads no static field. */
struct static_finder *static_finder_new(struct references *references, struct temporaries *temporaries,
                                        const struct plan *plan);

/* Writes (1, 4 * reference + levels)..., 0 for each field that a variable, a loop's source, an argument or an
 * ingredient of one may be from, or lie among the elements of, so many levels down. May unwind. */
void statics_write(struct static_finder *finder, const struct site *site, struct table_bits *out);

/* The references that were written last, in the method arena. */
struct indexes statics_written(const struct static_finder *finder);

#endif
