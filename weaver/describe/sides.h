/* Says on which side of a pause each of a method's events lies. Most follow it if they come later in the source, so
 * the record has only the exceptions and the loops:
 *
 *     skips=7-8     these come later, but cannot follow it in this turn of its loops, as in an else branch
 *     loop=2-4      these are in a loop with it. There is one for each loop, the outermost first
 *
 * Events count from 1. All of it may unwind. */
#ifndef WEFT_WEAVER_DESCRIBE_SIDES_H
#define WEFT_WEAVER_DESCRIBE_SIDES_H

#include "flow/flow.h"

/* `numbers` has each instruction's event, or 0. The result is in the method arena. */
struct sides *sides_new(struct flow *flow, const uint32_t *numbers, uint32_t event_count);

/* Appends the words for the pause at this instruction, each after a space. True if it is in a loop. */
bool sides_describe(struct sides *sides, uint32_t pause, struct buffer *out);

#endif
