/* Says what each block of a method lies under: the last test that every way there has passed, and how it came out.
 * Equal calls in two branches, cases, catch clauses or loops are told apart by that, whatever their order.
 *
 *     /4:ne                  the test that is event 4 found its operands to differ
 *     /2:REFUND+HOLD         one of these cases of a switch
 *     /4:ne:catch-X          the same as the first, and then in a clause that catches X. It is event 0 under no test */
#ifndef WEFT_WEAVER_DESCRIBE_GUARDS_H
#define WEFT_WEAVER_DESCRIBE_GUARDS_H

#include "weaver/saving/neighbours.h"

/* By block, in the method arena. `numbers` has each instruction's event, or 0. May unwind. */
const char **guards_find(struct neighbours *neighbours, struct flow *flow, const uint32_t *numbers);

#endif
