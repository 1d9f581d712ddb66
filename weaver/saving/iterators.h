/* Finds the iterators of for-each loops. The JDK's cannot be saved or copied, but where only hasNext() and next() are
 * ever called on one, the runtime may put another in its place. */
#ifndef WEFT_WEAVER_SAVING_ITERATORS_H
#define WEFT_WEAVER_SAVING_ITERATORS_H

#include "flow/flow.h"

enum iterator_use {
    ITERATOR_NONE = 1,        /* the method did not get the value from iterator() or the like */
    ITERATOR_LOOP,            /* it meets only hasNext() and next() */
    ITERATOR_COLLECTION_LOOP, /* and it came from a Collection, so it has an end */
    ITERATOR_OTHER,           /* something else is done with it */
};

/* One serves one method. Start it with only the flow set. */
struct iterator_finder {
    struct flow *flow;
    uint8_t *uses;       /* by the instruction that made the value; 0 until it is known */
    uint32_t *walked_by; /* by block: the last such instruction whose value reached it, plus one */
    uint32_t *pending;   /* blocks */
};

/* May unwind. */
enum iterator_use iterator_use_of(struct iterator_finder *finder, struct value value);

#endif
