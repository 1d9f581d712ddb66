/* The code that brings a site's values back, by its recipes. Both functions may unwind. */
#ifndef WEFT_WEAVER_EMIT_RESTORE_H
#define WEFT_WEAVER_EMIT_RESTORE_H

#include "weaver/emit/emitter.h"

/* Pushes what one slot held at the site's call. It must have a recipe. */
void emit_saved_value(struct emitter *emitter, const struct site *site, unsigned slot);

/* Fills the first `slot_count` slots from `sources`, which are the recipes' or SOURCE_NOTHING: locals in place, and
 * stack values by pushing them. `clear` is null, or is called on the state once it has been read. */
void emit_restore(struct emitter *emitter, const struct site *site, const enum source *sources, unsigned slot_count,
                  const struct member_ref *clear);

#endif
